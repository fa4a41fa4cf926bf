import { memoize } from '../util/memoize.js';
import { visibleText } from './markup.js';

const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const TOKEN = new RegExp(`[${CJK}]+|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+[+#]*`, 'gu');
const UNSPACED = new RegExp(`^[${CJK}]`, 'u');
const NUMBERING =
  /^[^\p{L}\p{N}]*(?:\d+(?:\.\d+)*(?:[.):、]|\s)|(?:[ivx]{1,5}|[a-z])[.)]\s|第?[一二三四五六七八九十\d]+[、.)章節节])/u;
const FILLERS = new Set(['a', 'an', 'the', 'and', 'of']);
const LONGEST_TITLE = 300;

const fold = (title: string): string => visibleText(title.slice(0, LONGEST_TITLE)).normalize('NFKC').toLowerCase();

/** Singular and plural give the same stem, which need not be a word. */
const stem = (word: string): string =>
  word.length > 3
    ? word
        .replace(/ies$/, 'y')
        .replace(/(?<!s)s$/, '')
        .replace(/(?<=..)e$/, '')
    : word;

/** The words of a title, whatever their case, emphasis or number. A run of an unspaced script is one word. */
export const titleWords = memoize((title): readonly string[] => {
  const words: string[] = fold(title).match(TOKEN) ?? [];
  const significant = words.filter((word, at) => !FILLERS.has(word) || (word === 'a' && at > 0));
  return (significant.length > 0 ? significant : words).map(stem);
});

export const withoutNumbering = (title: string): string => fold(title).replace(NUMBERING, '');

/** Whether a heading has every word of a name: whole, or in an unspaced script anywhere. */
export function hasWords(heading: readonly string[], name: readonly string[]): boolean {
  const has = (word: string): boolean =>
    UNSPACED.test(word) ? heading.some((other) => other.includes(word)) : heading.includes(word);
  // "Roll-out" and "Rollout" are one name.
  return name.length > 0 && (name.every(has) || heading.join('') === name.join('') || heading.includes(name.join('')));
}
