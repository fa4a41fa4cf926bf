import { type Bounds, LENGTH_UNITS, type LengthRule } from '../../../model/requirements.js';
import { type Token, has, is, isMark, skip } from '../token.js';
import { type Amount, amountAt, endsInScale } from './numbers.js';

/** A length as written, before it is assigned to a file. */
export interface Length {
  rule: LengthRule;
  start: number;
  end: number;
  /** Whether it is a range or has a word such as "under" or "about". */
  bounded: boolean;
}

const ALLOWANCE = 0.2;
const isQualifier = (token: Token): boolean => is(token, 'atMost', 'atLeast', 'about');
const isLink = (token: Token): boolean => isMark(token, ':.') || /^(?:a|of|is|be|to|在|为|是|は|で)$/.test(token.text);
const unitOf = (token: Token | undefined): LengthRule['unit'] | undefined =>
  LENGTH_UNITS.find((unit) => is(token, unit));

/** "Word count: 800" and 字数：800 name their unit first. */
function unitOfLabel(tokens: Token[], before: number): LengthRule['unit'] | undefined {
  const label =
    tokens.slice(Math.max(0, before - 5), before).findLast((token) => is(token, 'length', 'words'))?.text ?? '';
  return label.startsWith('word') ? 'words' : label.endsWith('字数') ? 'chars' : undefined;
}

function secondAmount(tokens: Token[], first: Amount): Amount | undefined {
  const dash = unitOf(tokens[first.end]) && !is(tokens[first.end + 1], 'and') ? first.end + 1 : first.end;
  return is(tokens[dash], 'range') || isMark(tokens[dash], '—') ? amountAt(tokens, dash + 1) : undefined;
}

function boundsOf(low: number, high: number | undefined, before: Token[], after: Token[], negated: boolean): Bounds {
  if (high !== undefined)
    return has(before, 'atMost') && !has(before, 'range') && before.at(-1)?.text !== 'within'
      ? { max: high }
      : has(before, 'atLeast')
        ? { min: low }
        : { min: low, max: high };
  const slack = has(before, 'about') || has(after, 'orSo') ? Math.round(low * ALLOWANCE) : 0;
  if (has(before, 'atMost') || has(after, 'orLess')) return negated ? { min: low - slack } : { max: low + slack };
  if (has(before, 'atLeast') || has(after, 'orMore')) return negated ? { max: low + slack } : { min: low - slack };
  return { min: Math.round(low * (1 - ALLOWANCE)), max: Math.round(low * (1 + ALLOWANCE)) };
}

/** Every amount of words, characters or lines in a clause. */
export function lengthsIn(tokens: Token[]): Length[] {
  const lengths: Length[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const first = amountAt(tokens, index);
    if (!first) continue;
    const second = secondAmount(tokens, first);
    const at = skip(
      tokens,
      (second ?? first).end,
      (token) => isMark(token, '-+') || token.text === 'english' || token.text === '中文' || token.text === '个',
    );
    const named = unitOf(tokens[at]);
    const bare = tokens[at]?.kind !== 'word' || is(tokens[at], 'orLess', 'orMore', 'orSo');
    const unit = named ?? (bare ? unitOfLabel(tokens, index) : undefined);
    const line = tokens[index]?.line;
    const lead = skip(tokens, index - 1, (token) => isQualifier(token) || isLink(token), -1) + 1;
    const start = lengths.at(-1)?.end ?? 0;
    const before = tokens.slice(Math.max(lead, start), index).filter(isQualifier);
    // "Limit it to 400 words" is a cap, with the word that says so some way back.
    const cap =
      /^(?:to|at)$/.test(tokens[index - 1]?.text ?? '') && !second
        ? tokens.slice(start, index).find(({ text }) => /^(?:limit|cap|keep|restrict)$/.test(text))
        : undefined;
    const from = before[0] ? tokens.indexOf(before[0]) : index;
    index = (second ?? first).end - 1;
    if (!unit || Number.isNaN(first.value + (second?.value ?? 0))) continue;

    const end = named ? at + 1 : at;
    const trailing =
      isMark(tokens[end], ',') && end + 2 === tokens.length && is(tokens[end + 1], 'orLess', 'orMore') ? end + 1 : end;
    const next = tokens[trailing];
    // The "max" of "800 words, max 1,000 words" belongs to the next amount; that of "500 words max" to the last.
    const closes =
      is(next, 'orLess', 'orMore', 'orSo') && !(isQualifier(next as Token) && amountAt(tokens, trailing + 1));
    const after = [...tokens.slice(index + 1, at), ...(closes && next ? [next] : [])];
    const scale = second && endsInScale(tokens, second);
    // "Two to three hundred" and "1-2k" share their scale.
    const low = scale && first.value < 10 && !endsInScale(tokens, first) ? first.value * scale : first.value;
    const negated = has(tokens.slice(Math.max(start, from - 5), from), 'negated');
    const bounded = second !== undefined || before.length > 0 || has(after, 'orLess', 'orMore', 'orSo');
    const rule = {
      unit,
      ...(cap && before.length === 0 ? { max: low } : boundsOf(low, second?.value, before, after, negated)),
      line,
    };
    if (!negated || rule.min === undefined || rule.max === undefined)
      lengths.push({ rule, start: from, end: closes ? trailing + 1 : trailing, bounded });
  }
  return lengths;
}
