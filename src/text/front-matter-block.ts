/** Where the front matter lies in a text, as offsets. `close` is absent when the closing fence never comes. */
interface FrontMatterBlock {
  start: number;
  close?: { start: number; end: number };
}

const OPENING = /^\s*?(?<![^\n])---[ \t]*(?:(?<=[ \t])#[^\n]*)?\n/;
const CLOSING = /(?<=\n)(?:-{3,}|\.\.\.)[ \t]*(?:\n|$)/g;
const KEY_LINE =
  /^\s*(?:\{\s*"?)?(["']?[\p{L}\p{N}_$][\p{L}\p{N}_./-]{0,60}(?: [\p{L}\p{N}_-]{1,30}){0,2}["']?) ?[:：](?!\/\/)(.*)/u;
const OTHER_YAML_LINE = /^(?:\s|#|- |[\]}]|$)/;
const LINES_CHECKED = 200;
const COLUMNS_CHECKED = 300;

/** Tells front matter from a document that opens with a `---` rule, without parsing any YAML. */
export function findFrontMatter(text: string): FrontMatterBlock | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  const lines = text
    .slice(start, closing?.index)
    .split('\n', LINES_CHECKED)
    .map((line) => line.slice(0, COLUMNS_CHECKED));
  if (!closing) return opensWithKeys(lines) ? { start } : undefined;
  const isFrontMatter = opensWithKeys(lines) || holdsOnlyKeys(lines);
  return isFrontMatter ? { start, close: { start: closing.index, end: CLOSING.lastIndex } } : undefined;
}

/** The text after any front matter. */
export const withoutFrontMatter = (text: string): string => text.slice(findFrontMatter(text)?.close?.end ?? 0);

const isContent = (line: string): boolean => !/^\s*(?:#|$|\{\s*$)/.test(line);

/** "Note: read this first." is prose; a lower-case key, a bare value or a second key is not. */
function opensWithKeys(lines: string[]): boolean {
  const first = lines.findIndex(isContent);
  const [, key, value = ''] = KEY_LINE.exec(lines[first] ?? '') ?? [];
  if (key === undefined) return false;
  if (/^["']?[a-z_][\w.-]*["']?$/.test(key)) return true;
  const underHeading = lines.slice(0, first).some((line) => line.startsWith('#'));
  return !underHeading && (/^[\w@-]+$/.test(value.trim()) || KEY_LINE.test(lines[first + 1] ?? ''));
}

function holdsOnlyKeys(lines: string[]): boolean {
  const first = lines.find(isContent);
  if (first !== undefined && !KEY_LINE.test(first)) return false;
  return lines.every((line) => OTHER_YAML_LINE.test(line) || KEY_LINE.test(line));
}
