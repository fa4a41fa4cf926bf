import type { Shape } from '../../../model/requirements.js';
import { hedgeOfRemark } from '../grammar/clause.js';
import { type Token, has, is, isMark, skip, spell, splitAt } from '../token.js';
import { amountAt } from './numbers.js';

/** The sections that one sentence asks for, before they are assigned to a file. */
export interface SectionList extends Pick<Shape, 'sections' | 'sectionCount'> {
  /** The words that lead up to the sections. */
  frame: Token[];
  /** Set when sections are listed in words that are no headings. */
  unclear: boolean;
}

const LONGEST_NAME = 6;
const LONGEST_WIDE_NAME = 14;

const isSeparator = (token: Token): boolean => isMark(token, ',、;/・|→');
const isTitle = (token: Token): boolean =>
  token.kind === 'literal' || (token.kind === 'word' && /^\p{Lu}/u.test(token.raw));

/** The heading in "**2. Risks** — what could go wrong", if it is short enough to be one. */
function nameOf(item: Token[]): string | undefined {
  const start = skip(
    item,
    0,
    (token) =>
      token.kind === 'mark' ||
      token.kind === 'number' ||
      token.kind === 'aside' ||
      is(token, 'and') ||
      /^(?:an?|the)$/.test(token.raw),
  );
  const first = item[start];
  if (first?.kind === 'literal') return first.text.replace(/^[#\s]+/, '').trim() || undefined;
  const end = skip(
    item,
    start,
    (token) => token.kind !== 'aside' && !isMark(token, ':—,') && !(isMark(token, '-') && token.spaced),
  );
  const name = spell(item.slice(start, end));
  const long = /[\u3000-\uffff]/.test(name) ? name.length > LONGEST_WIDE_NAME : name.split(' ').length > LONGEST_NAME;
  const described =
    /^(?:one|what|how|why|an?|the|your)\s/i.test(name) &&
    !/^\S+ \p{Lu}/u.test(name) &&
    (/^\p{Ll}/u.test(name) || name.split(' ').length > 3);
  return name && !long && !described && !/^(?:etc|等)/.test(name) ? name : undefined;
}

/** "A, B and C" is three names, unless a stated count makes "B and C" one. */
function itemsOfLine(tokens: Token[], count: number | undefined): Token[][] {
  const items = splitAt(
    tokens,
    (token, index) => isSeparator(token) || (token.kind === 'number' && isMark(tokens[index + 1], '.)')),
  );
  const quoted = items.flatMap((item) =>
    item.length > 1 && item.every(({ kind }) => kind === 'literal') ? item.map((token) => [token]) : [item],
  );
  const last = quoted.at(-1) ?? [];
  if (quoted.length === count || is(last[0], 'and')) return quoted;
  return [...quoted.slice(0, -1), ...splitAt(last, (token) => is(token, 'and') && token.text !== '&')];
}

function countBefore(tokens: Token[], cue: number): { count?: number; start: number } {
  for (let start = Math.max(0, cue - 4); start < cue; start++) {
    const amount = amountAt(tokens, start);
    const between = tokens.slice(amount?.end, cue);
    const adjectives = between.every(
      (token) =>
        isMark(token, '-') ||
        is(token, 'counter', 'labelFiller', 'possessive') ||
        /^(?:top-level|major|numbered|h2|markdown|distinct|short)$/.test(token.text),
    );
    if (!amount || amount.end > cue || !adjectives) continue;
    const loose =
      (is(tokens[start - 1], 'atLeast', 'atMost', 'about', 'range') && tokens[start - 1]?.text !== 'under') ||
      /^(?:第|first|last)$/.test(tokens[start - 1]?.text ?? '') ||
      is(tokens[cue + 1], 'orMore', 'orLess', 'orSo');
    return { count: loose || !(amount.value > 1) ? undefined : amount.value, start };
  }
  return { start: cue };
}

/** The names of "with Goal and Risks sections" and 包含背景、方案两个章节. */
function namesBefore(tokens: Token[], end: number): Token[] {
  const last = skip(tokens, end - 1, (token) => is(token, 'possessive', 'each') || token.text === '这', -1);
  const wide = (tokens[end]?.text ?? '') >= '\u3000' || (tokens[end + 1]?.text ?? '') >= '\u3000';
  const inList = (token: Token): boolean =>
    wide
      ? !is(token, 'include', 'subject', 'to') && !isMark(token, ',') && token.kind !== 'path'
      : isTitle(token) || isSeparator(token) || is(token, 'and') || /^an?$/.test(token.raw);
  const names = tokens.slice(
    skip(tokens, last, (token) => (inList(token) && token !== tokens[0]) || (wide && inList(token)), -1) + 1,
    last + 1,
  );
  // Once the names are quoted, the words before the first are the order's own.
  if (wide)
    names.splice(
      0,
      Math.max(
        0,
        names.findIndex(({ kind }) => kind === 'literal'),
      ),
    );
  const listed = names.some((token) => token.kind === 'literal' || (wide ? isMark(token, '、・') : isTitle(token)));
  return listed && !has(names, 'forward') ? names : [];
}

function namesAfter(tokens: Token[], cue: number): Token[] {
  const colon = tokens.findIndex((token, index) => index > cue && (isMark(token, ':—') || token.text === '分别是'));
  if (colon >= 0) return tokens.slice(colon + 1);
  const aside = tokens[cue + 1]?.inner ?? tokens[cue + 2]?.inner;
  if (aside?.some(isSeparator)) return aside;
  const start = skip(
    tokens,
    cue + 1,
    (token) => is(token, 'named', 'copula', 'subject', 'must') || token.text === 'headed',
  );
  const wide = start > cue + 1 && (tokens[start]?.text ?? '') >= '\u3000';
  const end = skip(tokens, start, (token) =>
    wide
      ? !is(token, 'copula', 'object', 'possessive', 'in')
      : isTitle(token) || isSeparator(token) || is(token, 'and'),
  );
  return tokens.slice(start, end);
}

/** `list` holds the items under the sentence, when it leads into some. */
export function sectionListOf(tokens: Token[], list: Token[][]): SectionList | undefined {
  const cue = tokens.findIndex((token) => is(token, 'section'));
  const line = tokens[cue]?.line;
  if (cue < 0) return undefined;
  const { count, start } = countBefore(tokens, cue);
  const after = namesAfter(tokens, cue);
  const before = after.length > 0 ? [] : namesBefore(tokens, start);
  const inline = after.length > 0 ? after : before;
  // "A Risks section covering:" lists what is in one section.
  const single =
    /^(?:section|heading)$/.test(tokens[cue]?.text ?? '') && count === undefined && !has(tokens, 'forward', 'length');
  const items =
    single && tokens.some((token) => isMark(token, ':'))
      ? itemsOfLine(namesBefore(tokens, start), 1)
      : inline.length > 0
        ? itemsOfLine(inline, count)
        : single
          ? []
          : list;
  if (items.length === 0 && count === undefined) return undefined;

  const required = items.filter(
    (item) =>
      !item.some((token, index) =>
        hedgeOfRemark(token.inner ?? (isMark(token, '—-:') ? item.slice(index + 1, index + 2) : [])),
      ),
  );
  const sections = required.flatMap((item) => {
    const name = nameOf(item);
    return name ? [{ name, line: item[0]?.line }] : [];
  });
  const unclear = sections.length < required.length || has(inline, 'or', 'example');
  const sectionCount = count === undefined || required.length < items.length ? undefined : { count, line };
  const named = new Set([...inline, ...tokens.slice(start, cue + 1)]);
  return {
    sections: unclear ? [] : sections,
    sectionCount,
    unclear,
    frame: tokens.filter((token) => !named.has(token)),
  };
}
