import { memoize } from '../util/memoize.js';
import { scanLines, type MarkdownLine } from './lines.js';
import { boldTitle } from './markup.js';
import { titleWords, withoutNumbering } from './titles.js';

interface Box {
  text: string;
  done: boolean;
  /** The box as written, if it is neither empty nor ticked: `[~]`, `[/]` or `[-]`. */
  mark?: string;
  line: number;
}

const BOX = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+\[([ xX✓✔]?)\](?![([])/;
/** A task's box may also say that it is in progress, or set aside. */
const TASK_BOX = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+\[([ xX✓✔~/-]?)\](?![([])/;
const NEW_BLOCK = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])(?:[ \t]|$)|\||$)/;

const LABEL_LEVEL = 7;

/** Every checkbox item outside code and comments, with its wrapped lines joined. */
export function readTaskLines(body: string, firstLine: number): Box[] {
  return boxesIn(scanLines(body, firstLine), TASK_BOX);
}

/** The checkboxes between the `markers` comments or, without those, under the first of `headings`. */
export function readChecklist(
  body: string,
  firstLine: number,
  where: { headings: string[]; markers?: [string, string] },
): Box[] {
  if (!/\[[ xX✓✔]?\]/.test(body)) return [];
  const lines = [...scanLines(body, firstLine)];
  const wanted = new Set(where.headings.map(nameOf));
  const listed = (where.markers && between(lines, where.markers)) ?? under(lines, wanted);
  return boxesIn(withoutDefinitionOfDone(listed)).map(({ text, done, line }) => ({
    text: text.replace(/^#\d+\s+/, ''),
    done,
    line,
  }));
}

function boxesIn(lines: Iterable<MarkdownLine>, box = BOX): Box[] {
  const boxes: Box[] = [];
  let open: Box | undefined;
  for (const { kind, text, number } of lines) {
    const match = kind === 'text' ? box.exec(text) : null;
    if (match) {
      open = { text: text.slice(match[0].length).trim(), done: /[xX✓✔]/.test(match[1] ?? ''), line: number };
      if (/[~/-]/.test(match[1] ?? '')) open.mark = `[${match[1] ?? ''}]`;
      boxes.push(open);
    } else if (open && kind === 'text' && !NEW_BLOCK.test(text) && !/^(?:\*\*|__)/.test(text)) {
      open.text += `${open.text && ' '}${text.replace(/^[\s>]+/, '').trimEnd()}`;
    } else {
      open = undefined;
    }
  }
  return boxes;
}

const markerOf = ({ kind, raw }: MarkdownLine): string | undefined =>
  kind === 'blank' && raw !== '' ? /^\s*<!--([^<>]*)-->\s*$/.exec(raw)?.[1]?.trim().toUpperCase() : undefined;

/** Every marked block, since a merge can leave two. */
function between(lines: MarkdownLine[], [begin, end]: [string, string]): MarkdownLine[] | undefined {
  const blocks: MarkdownLine[][] = [];
  let from = -1;
  lines.forEach((line, at) => {
    const marker = markerOf(line);
    if (marker === begin.toUpperCase()) from = at;
    else if (marker === end.toUpperCase() && from >= 0) {
      blocks.push(lines.slice(from, at));
      from = -1;
    }
  });
  return blocks.length > 0 ? blocks.flat() : undefined;
}

const nameOf = memoize((title) => titleWords(withoutNumbering(title).replace(/\([^()]*\)/g, '')).join(' '));

/** A heading, or a label that stands for one: a bold line, or a few words and a colon. */
function titleOf({ kind, text, level }: MarkdownLine): { name: string; level: number } | undefined {
  if (kind === 'heading') return { name: nameOf(text), level };
  const label = kind === 'text' ? (boldTitle(text) ?? /^(\p{L}[^:：]{0,40})[:：]\s*$/u.exec(text)?.[1]) : undefined;
  return label === undefined ? undefined : { name: nameOf(label), level: LABEL_LEVEL };
}

function under(lines: MarkdownLine[], wanted: Set<string>): MarkdownLine[] {
  let start: { at: number; level: number } | undefined;
  let hasBoxes = false;
  for (const [at, line] of lines.entries()) {
    const title = titleOf(line);
    hasBoxes ||= start !== undefined && BOX.test(line.text);
    // Labels have no levels, so one that comes before any box heads a group of the criteria.
    if (!title || (start && title.level === LABEL_LEVEL && !hasBoxes)) continue;
    if (start && title.level <= start.level) return lines.slice(start.at + 1, at);
    if (!start && wanted.has(title.name)) start = { at, level: title.level };
  }
  return start ? lines.slice(start.at + 1) : [];
}

function* withoutDefinitionOfDone(lines: MarkdownLine[]): Generator<MarkdownLine> {
  const names = ['Definition of Done', 'DoD'].map(nameOf);
  let marked = false;
  let level = 0;
  for (const line of lines) {
    const marker = markerOf(line);
    if (marker === 'DOD:BEGIN' || marker === 'DOD:END') marked = marker === 'DOD:BEGIN';
    const title = titleOf(line);
    if (title && (level === 0 || title.level <= level)) level = names.includes(title.name) ? title.level : 0;
    yield marked || level > 0 ? { ...line, kind: 'blank' } : line;
  }
}
