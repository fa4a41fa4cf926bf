import { memoize } from './memoize.js';

/** In Unicode's composed form. */
export const composed = (text: string): string => (/[\u0300-\uffff]/.test(text) ? text.normalize('NFC') : text);

/** The form in which names, ids and paths are compared. */
export const fold = (name: string): string => composed(name).toLowerCase();

/** The form in which keys are compared, so that `finished_at` is `finishedAt`. */
export const foldKey = memoize((key) => key.toLowerCase().replace(/[\s_-]/g, ''));

export const formatNumber = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(n)} ${n === 1 ? noun : plural}`;

/** "a, b, c and 4 more". */
export function listSome(names: readonly string[], most = 3): string {
  const rest = names.length - most;
  return rest > 0 ? `${names.slice(0, most).join(', ')} and ${formatNumber(rest)} more` : names.join(', ');
}

/** Collapses each run of white space to one space. Single spaces are not matched, which is much faster. */
export const singleSpaced = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ');

export const withLf = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

/** Text as it is parsed: LF line ends, and no byte-order mark. */
export const normalText = (raw: string): string => withLf(raw.replace(/^\uFEFF/, ''));

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export function truncate(text: string, most = 300): string {
  const line = singleSpaced(text.slice(0, most * 4)).trim();
  return line.length > most
    ? `${Array.from(line)
        .slice(0, most - 1)
        .join('')}…`
    : line;
}

/** Code-point order: the same on every machine, unlike a locale's. */
export const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
