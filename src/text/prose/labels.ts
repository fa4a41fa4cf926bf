import type { Hedge } from './cues/cue.js';
import { type PathRole, hedgeIn, roleOfAction } from './grammar/clause.js';
import { type Token, has, is, isFile, verbOf } from './token.js';

const LONGEST_LABEL = 6;

const wordsIn = (tokens: Token[]): Token[] =>
  tokens.filter((token) => token.kind === 'word' && !/^[一二三四五六七八九十s]$/.test(token.text));

/** "Files to create", "Where to write". */
function roleOfInfinitive(words: Token[]): PathRole | undefined {
  const noun = words.slice(0, -2);
  const known = noun.every((word) => is(word, 'labelFiller', 'new') || /^(?:what|where)$/.test(word.text));
  return known && words.at(-2)?.text === 'to' ? roleOfAction(words.slice(-1)) : undefined;
}

/** The role that a label gives, if every word of it is known: "Expected output", but not "Worker output". */
export function roleOfLabel(tokens: Token[]): PathRole | undefined {
  const words = wordsIn(tokens).filter((word) => !is(word, 'must'));
  if (words.length === 0 || tokens.some(isFile)) return undefined;
  if (words.length === 2 && words[0]?.text === 'your' && is(words[1], 'whole', 'reply')) return 'write';
  if (!words.every((word) => is(word, 'outputLabel', 'updateLabel', 'removeLabel', 'fileLabel', 'labelFiller')))
    return roleOfInfinitive(words);
  if (has(words, 'removeLabel')) return 'remove';
  if (has(words, 'updateLabel')) return 'update';
  if (has(words, 'outputLabel')) return words.at(-1)?.text === 'format' ? undefined : 'write';
  return is(words[0], 'fileLabel') && words.length <= 2 ? 'label' : undefined;
}

/** The hedge that a short label puts on the text under it: "Optional", "Out of scope", "Progress". */
export function hedgeOfLabel(tokens: Token[]): Hedge | undefined {
  const words = wordsIn(tokens);
  const remarks = tokens.flatMap(({ inner = [] }) => (inner.length <= 5 ? inner : []));
  const remark =
    hedgeIn(remarks, ['optional', 'conditional', 'example']) ??
    (/^(?:already|for reference|仅供参考|参考)$/.test(remarks[0]?.text ?? '') ? 'described' : undefined) ??
    (remarks[0]?.text === 'not' ? 'negated' : undefined);
  if (remark || words.length > LONGEST_LABEL) return remark;
  if (has(words, 'asideLabel') && words.every((word) => is(word, 'asideLabel', 'labelFiller'))) return 'described';
  if (
    has(words, 'other') &&
    words.length <= 4 &&
    has(words, 'modal', 'described', 'delegate', 'detail') &&
    !has(words, 'your')
  )
    return 'described';
  if (verbOf(words[0]) && words.length > 2 && !is(words[0], 'negated')) return undefined;
  const [first, last] = [words.slice(0, 1), words.slice(-1)];
  return hedgeIn(first) ?? hedgeIn(last, words.length <= 3 ? undefined : ['described']);
}

export const namesInputs = (tokens: Token[]): boolean => has(tokens, 'inputLabel', 'source', 'inspect', 'other');
