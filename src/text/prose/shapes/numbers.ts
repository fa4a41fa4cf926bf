import type { Token } from '../token.js';

export interface Amount {
  value: number;
  /** The index after its last token. */
  end: number;
}

const counted = (names: string[], first: number, step = 1): [string, number][] =>
  names.map((name, index) => [name, first + index * step]);

const DIGITS = new Map([
  ...counted('one two three four five six seven eight nine ten'.split(' '), 1),
  ...counted('eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' '), 11),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety'.split(' '), 20, 10),
  ...counted('〇一二三四五六七八九'.split(''), 0),
  ...Object.entries({ 零: 0, 两: 2, 兩: 2 }),
]);
const SCALES = new Map(
  Object.entries({ hundred: 100, thousand: 1000, k: 1000, 十: 10, 百: 100, 千: 1000, 万: 10_000, 萬: 10_000 }),
);
const LONGEST = 10;

function partsOf(token: Token | undefined): string[] | undefined {
  if (token?.kind === 'number') return [token.text];
  const parts = token?.kind === 'word' ? token.text.split('-') : [];
  return parts.length > 0 && parts.every((part) => DIGITS.has(part) || SCALES.has(part)) ? parts : undefined;
}

function valueOf(parts: string[]): number | undefined {
  const wide = parts.every((part) => part >= '\u3000');
  // 二〇〇〇 is written digit by digit.
  if (wide && parts.length > 2 && parts.every((part) => DIGITS.has(part)))
    return Number(parts.map((part) => DIGITS.get(part)).join(''));
  let [total, pending, lastScale] = [0, 0, 0];
  for (const part of parts) {
    const scale = SCALES.get(part);
    const digit = DIGITS.get(part) ?? Number(part);
    if (scale === undefined) {
      // Two digits in a row are a guess (两三百) or two numbers, but for "twenty five".
      if (pending > 0 && (wide || pending % 10 !== 0 || digit > 9)) return undefined;
      pending += digit;
    } else {
      total = scale > lastScale && total > 0 ? (total + pending) * scale : total + (pending || 1) * scale;
      [pending, lastScale] = [0, scale];
    }
  }
  // 一千五 is short for 一千五百.
  const short = wide && SCALES.has(parts.at(-2) ?? '');
  return total + (short ? (pending * lastScale) / 10 : pending);
}

/** The number that starts at `start`, in figures or in words. Its value is NaN if the words make no one number. */
export function amountAt(tokens: Token[], start: number): Amount | undefined {
  const parts: string[] = [];
  let end = start;
  while (end - start < LONGEST) {
    const token = tokens[end];
    if (token?.kind === 'number' && parts.length > 0 && (parts.at(-1) ?? '') < '\u3000') break;
    const joins = token?.text === 'and' && SCALES.has(parts.at(-1) ?? '') && isSmall(tokens, end + 1);
    const more = joins ? [] : partsOf(token);
    if (!more) break;
    parts.push(...more);
    end++;
  }
  return parts.length > 0 ? { value: valueOf(parts) ?? NaN, end } : undefined;
}

/** The "fifty" of "two hundred and fifty", but not the "three" of "two hundred and three hundred". */
const isSmall = (tokens: Token[], index: number): boolean =>
  tokens[index]?.kind === 'word' && partsOf(tokens[index]) !== undefined && !SCALES.has(tokens[index + 1]?.text ?? '');

export const endsInScale = (tokens: Token[], { end }: Amount): number | undefined =>
  SCALES.get(tokens[end - 1]?.text ?? '');
