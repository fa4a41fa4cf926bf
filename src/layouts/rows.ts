// The rows of a JSON, JSON Lines or YAML file.
import { parseJson, type Fields, type Parsed } from '../text/fields.js';
import { isMapping, tryParseJson } from '../util/schema.js';
import { decidingRepeat, findUnder, formatOf, parseWhole, repeatAmong } from './content.js';
import type { Match } from './layout.js';
import type { Part } from './parts.js';

const LONGEST_ANCHOR = 60;

/** One line of a JSON Lines file. Nothing, if it is blank. */
export function rowOfLine({ captures }: Match, text: string, line: number): Part[] {
  if (text.trim() === '') return [];
  const value = tryParseJson(text);
  const cause = isMapping(value) ? undefined : `line ${line} is not a JSON object`;
  return [
    { captures: { ...captures, n: String(line) }, fields: isMapping(value) ? value : {}, line, bodyLine: line, cause },
  ];
}

/** The top of a JSON file may be a list. Files that tools write need no repair, and are read much quicker without. */
function parseData(
  match: Match,
  path: string,
  text: string,
): Parsed<{ fields: unknown; body?: string; bodyLine?: number }> {
  if (formatOf(match.rule, path) !== 'json' || !text.trimStart().startsWith('[')) return parseWhole(match, path, text);
  const wrapped = parseJson(`{"list":${text}\n}`);
  return wrapped.ok ? { ok: true, fields: wrapped.fields.list } : wrapped;
}

/** Text that marks a row's place in its file: the opening of its first value that is written without escapes. */
const anchorOf = (fields: Fields): string | undefined =>
  Object.values(fields)
    .map((value) => (typeof value === 'string' ? /^[\w .-]{3,}/.exec(value.slice(0, LONGEST_ANCHOR))?.[0] : undefined))
    .find(Boolean);

/** Gives the line of each anchor in turn, searching forwards only. The parsers keep no positions. */
function lineFinder(text: string): (anchor?: string) => number {
  let [offset, line] = [0, 1];
  return (anchor = '') => {
    const at = text.indexOf(anchor, offset);
    if (at < 0) return line;
    line += text.slice(offset, at).split('\n').length - 1;
    offset = at + anchor.length;
    return line;
  };
}

export function rowsIn(match: Match, path: string, text: string): Parsed<{ parts: Part[] }> {
  const { rule, captures } = match;
  const format = formatOf(rule, path);
  if (format === 'jsonl')
    return { ok: true, parts: text.split('\n').flatMap((line, index) => rowOfLine(match, line, index + 1)) };

  const strict = format === 'json' ? findUnder(tryParseJson(text), rule.under) : [];
  const parsed = strict.some(({ key }) => key !== undefined) ? undefined : parseData(match, path, text);
  if (parsed?.ok === false) return parsed;
  const cause = repeatAmong(parsed?.fields, rule.under);
  if (cause !== undefined) return { ok: false, cause };
  const lineOf = lineFinder(text);
  const parts = (parsed ? findUnder(parsed.fields, rule.under) : strict).flatMap((found): Part[] => {
    const { value, key, outer } = found;
    const own = { captures: { ...captures, ...found.captures }, outer, cause: decidingRepeat(rule, value) };
    if (key === undefined)
      return isMapping(value) ? [{ ...own, fields: value, body: parsed?.body, bodyLine: parsed?.bodyLine ?? 1 }] : [];
    // Under a named key a single word is that row's status, as in `1-2-login: done`.
    const isStatus = typeof value === 'string' && found.isNamed === true;
    if (!isMapping(value) && !isStatus) return [];
    const line = lineOf(isMapping(value) ? anchorOf(value) : key);
    return [{ ...own, fields: isMapping(value) ? value : { status: value }, line, bodyLine: line }];
  });
  return { ok: true, parts };
}
