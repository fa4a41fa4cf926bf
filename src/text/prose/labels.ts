import type { Hedge } from './cues/cue.js';
import { type Role, hedgeIn } from './grammar/clause.js';
import { type Token, has, is, isFile, verbOf } from './token.js';

/** What a heading, label or lead-in passes on to the text under it. */
export interface Scope {
  /** The role of a file that is named there with no verb. */
  listed?: Role;
  hedge?: Hedge;
  /** The files there are to be read. */
  inputs?: boolean;
  /** The text there specifies a program, so a data file in it is what the program writes. */
  program?: boolean;
}

const LONGEST_LABEL = 6;

const wordsIn = (tokens: Token[]): Token[] =>
  tokens.filter((token) => token.kind === 'word' && !/^(?:[一二三四五六七八九十]|s)$/.test(token.text));

/** The role that a label gives, if every word of it is known: "Expected output", but not "Worker output". */
export function roleOfLabel(tokens: Token[]): Role | undefined {
  const words = wordsIn(tokens);
  const known = words.every((word) =>
    is(word, 'outputLabel', 'updateLabel', 'removeLabel', 'fileLabel', 'labelFiller'),
  );
  if (!known || tokens.some(isFile)) return undefined;
  if (has(words, 'removeLabel')) return 'remove';
  if (has(words, 'updateLabel')) return 'update';
  if (has(words, 'outputLabel')) return words.at(-1)?.text === 'format' ? undefined : 'write';
  return words.length > 0 &&
    words.every((word) => is(word, 'fileLabel') || word.text === 'path') &&
    has(words, 'fileLabel')
    ? 'label'
    : undefined;
}

/** What a label of a few words says against the text under it: "Optional", "Out of scope", "Progress". */
export function hedgeOfLabel(tokens: Token[]): Hedge | undefined {
  const words = wordsIn(tokens);
  const remarks = tokens.flatMap((token) => (token.inner && token.inner.length <= 4 ? token.inner : []));
  const remark = hedgeIn(remarks, ['optional', 'conditional', 'example']);
  if (remark || words.length === 0 || words.length > LONGEST_LABEL) return remark;
  if (words.every((word) => is(word, 'asideLabel', 'labelFiller')) && has(words, 'asideLabel')) return 'described';
  if (has(words, 'other') && words.length <= 4 && has(words, 'modal', 'described', 'delegate', 'detail'))
    return 'described';
  if (verbOf(words[0]) && words.length > 2 && !is(words[0], 'negated')) return undefined;
  return (
    hedgeIn(words.length <= 3 ? [...words.slice(0, 1), ...words.slice(-1)] : words.slice(0, 1)) ??
    (is(words.at(-1), 'described') ? 'described' : undefined)
  );
}

export const namesInputs = (tokens: Token[]): boolean => has(tokens, 'inputLabel', 'source', 'inspect', 'other');
