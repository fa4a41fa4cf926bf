import { type Cue, VERBS, type Verb } from './cues/cue.js';

/**
 * - `path`: the name of one file.
 * - `place`: a folder, pattern or address, which is never a deliverable.
 * - `literal`: code or a quotation, whose words ask for nothing.
 * - `aside`: something in parentheses.
 * - `slot`: stands in a lead-in for the items of the list that follows.
 */
type Kind = 'word' | 'number' | 'mark' | 'path' | 'place' | 'literal' | 'aside' | 'slot' | 'newline';

export interface Token {
  kind: Kind;
  /** A word in lower case, a mark in its ASCII form, a path without its line number. */
  text: string;
  raw: string;
  line: number;
  /** Whether white space comes before it. */
  spaced: boolean;
  cues: ReadonlySet<Cue>;
  inner?: Token[];
}

const NO_CUES: ReadonlySet<Cue> = new Set();

export function makeToken(kind: Kind, text: string, line: number, raw = text, spaced = false): Token {
  return { kind, text, raw, line, spaced, cues: NO_CUES };
}

export const is = (token: Token | undefined, ...cues: Cue[]): boolean =>
  token !== undefined && token.cues.size > 0 && cues.some((cue) => token.cues.has(cue));

export const has = (tokens: Token[], ...cues: Cue[]): boolean => tokens.some((token) => is(token, ...cues));

export const isMark = (token: Token | undefined, marks: string): boolean =>
  token?.kind === 'mark' && marks.includes(token.text);

export const isFile = (token: Token | undefined): boolean => token?.kind === 'path' || token?.kind === 'slot';

export const verbOf = (token: Token | undefined): Verb | undefined =>
  token?.cues.size ? VERBS.find((verb) => token.cues.has(verb)) : undefined;

/** The index of the first token from `start` on that is not to be skipped. */
export function skip(tokens: Token[], start: number, skipped: (token: Token) => boolean, step: 1 | -1 = 1): number {
  let index = start;
  for (let token = tokens[index]; token && skipped(token); token = tokens[index]) index += step;
  return index;
}

/** The runs of tokens between separators, without the empty ones. */
export function splitAt(tokens: Token[], separates: (token: Token, index: number) => boolean): Token[][] {
  const runs: Token[][] = [[]];
  tokens.forEach((token, index) => {
    if (separates(token, index)) runs.push([]);
    else runs.at(-1)?.push(token);
  });
  return runs.filter((run) => run.length > 0);
}

export const spell = (tokens: Token[]): string =>
  tokens.map((token, index) => (index > 0 && token.spaced ? ' ' : '') + token.raw).join('');
