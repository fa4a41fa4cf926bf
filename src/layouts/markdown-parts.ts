// The task lines and the sections of a Markdown file, each as a brief.
import { readTaskLines } from '../text/checklist.js';
import { readHeadings } from '../text/lines.js';
import { memoize } from '../util/memoize.js';
import { bodyOf, qualifies, withLabels } from './content.js';
import type { Match } from './layout.js';
import type { Part } from './parts.js';

const ANY = '*';
const WORDS_IN_A_SLUG = 8;
const HASH = String.raw`(?=[a-f]*\d)[\da-f]{7,40}`;
const ENDING_HASHES = new RegExp(
  String.raw`(?:^|\s)(?:[-–—] )?[[(\x60]{0,2}(?:(?:checkpoint|commits?|sha):? ?)?\x60?(${HASH}(?:,? ${HASH}){0,9})[\])\x60]{0,2}\.?$`,
  'i',
);
const NESTED_BOX = /^(\s*(?:[-*+]|\d+[.)]) )\[.?\]\*? ?/;

const opening = memoize(
  (id) =>
    new RegExp(
      `^(?:\\*\\s)?[[*_]*(${id})(?![\\p{L}\\p{N}])[\\]*_:.]*\\s*(?:\\[[\\w -]{1,12}\\](?!\\()\\s*){0,6}`,
      'iu',
    ),
);

/** The id that a text opens with, its named groups, and the text after it. */
function readOpening(text: string, ids: readonly string[]): { captures: Part['captures']; rest: string } | undefined {
  for (const id of ids) {
    const found = id === ANY ? null : opening(id).exec(text);
    if (found?.[1]) return { captures: { task: found[1], ...found.groups }, rest: text.slice(found[0].length) };
  }
  return undefined;
}

/** Names titles by their opening words, which a remark added on finishing does not change. A repeat gets a number. */
function slugMaker(): (title: string) => string {
  const counts = new Map<string, number>();
  return (title) => {
    const words = title.replace(/(?<=\S)\s+(?:[([—]|\*\*).*/s, '').match(/[\p{L}\p{N}]+/gu) ?? ['task'];
    const slug = words.slice(0, WORDS_IN_A_SLUG).join('-').toLowerCase();
    const nth = (counts.get(slug) ?? 0) + 1;
    counts.set(slug, nth);
    return nth > 1 ? `${slug}-${nth}` : slug;
  };
}

const indentOf = (line = ''): number => line.search(/\S/);

/** The end of the lines that are indented under the one at `start`. */
function endOfItem(lines: string[], start: number): number {
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const indent = indentOf(lines[at]);
    if (indent >= 0 && indent <= indentOf(lines[start])) break;
    if (indent >= 0) end = at + 1;
  }
  return end;
}

/** The bullets under a task line, with their line numbers kept and without the ticks that finishing adds. */
function detailsOf(lines: string[]): string[] {
  const first = lines.findIndex((line) => /^\s*(?:$|(?:[-*+]|\d+[.)])\s)/.test(line));
  // Lines before the first bullet continue the title.
  const own = lines.map((line, at) => (first < 0 || at < first ? '' : line));
  const margin = own.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  return own.map((line) => line.slice(margin).replace(NESTED_BOX, '$1'));
}

/** A layout may give a mark its own meaning, under `statuses`. */
function statusOfBox({ layout }: Match, done: boolean, mark?: string): string {
  if (mark === undefined) return done ? 'done' : 'to do';
  if (layout.statusOf(mark)) return mark;
  return mark === '[-]' ? 'to do' : 'in progress';
}

export function tasksIn(match: Match, whole: Part, raw: string): Part[] {
  if (!qualifies(match, whole.fields)) return [];
  const { tasks: ids = [], details, orAnyBox } = match.rule;
  const { body, bodyLine } = bodyOf(match, whole, raw);
  const lines = body.split('\n');
  let covered = 0;
  const boxes = readTaskLines(body, bodyLine);
  const takesAny = ids.includes(ANY) || (orAnyBox === true && !boxes.some(({ text }) => readOpening(text, ids)));
  const tasks = boxes.flatMap((box) => {
    const start = box.line - bodyLine;
    const isTopmost = takesAny && start >= covered && box.text !== '';
    const opened = readOpening(box.text, ids) ?? (isTopmost ? { captures: {}, rest: box.text } : undefined);
    if (!opened) return [];
    const end = endOfItem(lines, start);
    covered = Math.max(covered, end);
    return { box, opened, start, end };
  });

  const isSlugUsed = takesAny || JSON.stringify(match.layout.spec).includes('<slug>');
  const slugOf = isSlugUsed ? slugMaker() : () => '';
  return tasks.map(({ box: { done, mark, line }, opened: { captures, rest }, start, end }, nth) => {
    const next = tasks[nth + 1]?.start ?? Infinity;
    const hashes = details ? ENDING_HASHES.exec(rest) : null;
    const written = rest.slice(0, hashes?.index);
    // In `**Task: Add it**`, the marks that open went with the id.
    const title = details && written.split('**').length % 2 === 0 ? written.replace('**', '').trim() : written;
    const slug = slugOf(title);
    const below = details ? detailsOf(lines.slice(start + 1, Math.min(end, next))) : [];
    return {
      captures: { ...whole.captures, slug, task: slug, ...captures },
      fields: { title, status: statusOfBox(match, done, mark), commits: hashes?.[1]?.split(/,? /) },
      body: [title, ...below].join('\n').trimEnd(),
      line,
      bodyLine: line,
      outer: [whole.fields],
      isParent: Boolean(details) && next < end,
    };
  });
}

/** A section is finished when every box in it is ticked. Steps are often left half ticked, so it never counts as started. */
export function sectionsIn(match: Match, whole: Part, raw: string): Part[] {
  if (!qualifies(match, whole.fields)) return [];
  const { body, bodyLine } = bodyOf(match, whole, raw);
  const lines = body.split('\n');
  const ids = match.rule.headings ?? [];
  const headings = readHeadings(body, 0).map((heading) => ({ ...heading, opened: readOpening(heading.text, ids) }));
  const slugOf = slugMaker();
  return headings.flatMap(({ opened, level, line }, nth) => {
    if (!opened) return [];
    const next = headings.find((other, at) => at > nth && (other.level <= level || other.opened));
    const text = lines.slice(line + 1, next?.line).join('\n');
    const boxes = readTaskLines(text, 0);
    const status = boxes.length > 0 && boxes.every(({ done }) => done) ? 'done' : 'to do';
    const title = opened.rest.replace(/^[-–—\s]+/, '');
    return {
      captures: { ...whole.captures, slug: slugOf(title), ...opened.captures },
      fields: withLabels(match.rule, { title, status }, text),
      body: text.trimEnd(),
      line: bodyLine + line,
      bodyLine: bodyLine + line + 1,
      outer: [whole.fields],
      isParent: next !== undefined && next.level > level,
    };
  });
}
