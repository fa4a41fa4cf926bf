import type { Quoted } from '../../model/statements.js';
import { unspacedNames } from '../prose/unspaced.js';
import { PATH_LIKE, URL_LIKE, hasWideText, pathOf, trimRun } from './paths.js';

/**
 * Text in which each term stands as one private-use character, whose range gives the term's kind.
 * Patterns can then match the words around a path without matching the words in it.
 */
export interface Masked {
  text: string;
  terms: Required<Quoted>[];
}

const MOST_TERMS = 0x400;
const FIRST_OF = { file: 0xe000, place: 0xe400, code: 0xe800, aside: 0xec00, quotation: 0xf000 };
type TermKind = keyof typeof FIRST_OF;

export const FILE = '[\\uE000-\\uE3FF]';
/** A file, folder or glob. */
export const PATH = '[\\uE000-\\uE7FF]';
export const CODE = '[\\uE800-\\uEBFF]';
/** Something in parentheses. */
export const ASIDE = '[\\uEC00-\\uEFFF]';
export const TERM = '[\\uE000-\\uF3FF]';

/** One or more terms with commas or "and" between them. */
export const runOf = (term: string): string =>
  `${term}(?:(?: ?${ASIDE})?(?:,? (?:and|&|\\+) (?:the )?| ?(?:[,、/和与與及と]|以及|および) ?)${term}){0,30}`;

const INLINE = new RegExp(
  [
    '``?([^`\\n]{1,1000})``?',
    String.raw`\[([^[\]\n]{1,300})\]\([^()\n]{1,400}\)`,
    String.raw`["“「]([^"“”「」\n]{1,400})["”」]`,
    String.raw`(~~[^~\n]{1,1000}~~|${URL_LIKE}(?<![.,]))`,
    String.raw`\b(?<![.$/-])([A-Za-z_][\w.]{0,80}\(\)|(?:[a-z]{2,30}[A-Z][a-z]\w*|[\da-f]{7,40})(?![\w/-]|\.\w))`,
    String.raw`(${PATH_LIKE})(:L?\d[\d:L–-]*)?`,
    String.raw`\*{1,3}|\b__|__\b`,
  ].join('|'),
  'g',
);
const PARENTHESES = /\(([^()]{0,400})\)/g;
const ANY_TERM = new RegExp(TERM, 'g');
const WIDE_MARKS: Record<string, string> = {
  '，': ',',
  '：': ':',
  '；': ';',
  '（': '(',
  '）': ')',
  '？': '?',
  '’': "'",
  '\t': ' ',
};
/** Outside code, `Backlog.md` is as likely a product as a file, and `read/write` is two words. */
const PRODUCT_LIKE = /^[A-Z][a-z]+\.(?:md|js)$/;
const PLAINLY_A_PLACE = /[/*]$|\*|^(?:\.{0,2}\/|(?:src|lib|tests?|docs|packages|apps?|vendor|scripts|\.\w+)\/)/;

function withNamesAsCode(text: string): string {
  if (!hasWideText(text)) return text;
  let marked = '';
  let from = 0;
  for (const [start, end] of unspacedNames(text)) {
    if (text[end] === '`') continue;
    marked += `${text.slice(from, start)}\`${text.slice(start, end)}\``;
    from = end;
  }
  return marked + text.slice(from);
}

/** Masks inline Markdown. Line breaks stay. */
export function mask(source: string, firstLine: number): Masked {
  const terms: Masked['terms'] = [];
  const plain = withNamesAsCode(
    source.replace(ANY_TERM, ' ').replace(/[，：；（）？’\t]/g, (mark) => WIDE_MARKS[mark] ?? mark),
  );
  let line = firstLine;
  let lineEnd = plain.indexOf('\n');
  const add = (kind: TermKind, text: string): string =>
    terms.length < MOST_TERMS ? String.fromCharCode(FIRST_OF[kind] + terms.push({ text, line }) - 1) : '…';
  const addNamed = (written: string, otherwise: TermKind): string => {
    const path = pathOf(written);
    return add(path?.kind ?? otherwise, path?.text ?? written);
  };
  const addRun = (run: string, position = ''): string => {
    const name = trimRun(run);
    const path = pathOf(name);
    const isPath = path && (path.kind === 'file' ? !PRODUCT_LIKE.test(name) : PLAINLY_A_PLACE.test(name));
    return isPath
      ? add(path.kind, path.text) + (/\.\**$/.test(run.slice(run.indexOf(name) + name.length)) ? '.' : '')
      : run.replaceAll('*', '') + position;
  };
  let text = '';
  let from = 0;
  for (const match of plain.matchAll(INLINE)) {
    const [whole, code, link, quotation, hidden, identifier, run, position] = match;
    for (; lineEnd >= 0 && lineEnd < match.index; line++) lineEnd = plain.indexOf('\n', lineEnd + 1);
    text += plain.slice(from, match.index);
    from = match.index + whole.length;
    const enclosed = link ?? quotation;
    if (code) text += addNamed(code.trim(), 'code');
    else if (enclosed) text += addNamed(enclosed.replaceAll('`', ''), 'quotation');
    else if (hidden) text += add('quotation', '');
    else if (identifier) text += add('code', identifier);
    else if (run) text += addRun(run, position);
  }
  text = (text + plain.slice(from)).replace(PARENTHESES, (whole, inner: string) =>
    inner === 's' ? 's' : add('aside', inner.replaceAll('\n', ' ')) + whole.replace(/[^\n]+/g, ''),
  );
  return { text, terms };
}

/** The terms of one kind that stand in a part of some masked text. */
export function termsIn(part: string | undefined, { terms }: Masked, ...kinds: TermKind[]): Required<Quoted>[] {
  return (part?.match(ANY_TERM) ?? []).flatMap((character) => {
    const code = character.charCodeAt(0);
    const index = code % MOST_TERMS;
    return kinds.some((kind) => FIRST_OF[kind] === code - index) ? (terms[index] ?? []) : [];
  });
}

const ANY_ASIDE = new RegExp(ASIDE, 'g');

/** Masked text with what stood in parentheses put back. */
export const withAsides = (part: string, masked: Masked): string =>
  part.replace(ANY_ASIDE, (aside) => `(${termsIn(aside, masked, 'aside')[0]?.text ?? ''})`);

/** Masked text with every term put back. */
export const unmasked = (part: string, masked: Masked): string =>
  withAsides(part, masked).replace(ANY_TERM, (term) => masked.terms[term.charCodeAt(0) % MOST_TERMS]?.text ?? '');
