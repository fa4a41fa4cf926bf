import type { Intent } from '../../../model/requirements.js';
import type { Hedge, Verb } from '../cues/cue.js';
import { type Token, is, isFile, isMark, skip, verbOf } from '../token.js';

/** What the agent is to do with a file. `unsure` means that it may be the output or the input. */
export type PathRole = Intent | 'remove' | 'unsure';

export interface Mention {
  token: Token;
  role: PathRole;
  hedge?: Hedge;
}

export interface Clause {
  tokens: Token[];
  /** Absent when the clause gives no order that the reader knows. */
  verb?: Verb;
  hedge?: Hedge;
  /** The files that it has the agent act on. Inputs are not among them. */
  mentions: Mention[];
}

/** `listed` is the role that a label or lead-in gives to a file named with no verb. */
export type Grammar = (tokens: Token[], listed: PathRole | undefined) => Clause[];

const HEDGES: Hedge[] = ['example', 'negated', 'conditional', 'optional', 'alternative', 'described'];

export function hedgeIn(tokens: Token[], among: Hedge[] = HEDGES): Hedge | undefined {
  return among.find((hedge) => tokens.some((token) => is(token, hedge)));
}

export const isName = (token: Token | undefined): boolean => isFile(token) || token?.kind === 'place';

/** The files named one after another from `start` ("a.md, b.md and c.md"), and the index after the last. */
export function runOfFiles(tokens: Token[], start: number): { files: Token[]; end: number; alternative: boolean } {
  const files: Token[] = [];
  let end = start;
  let alternative = false;
  for (let index = start; isName(tokens[index]);) {
    files.push(...tokens.slice(index, index + 1));
    alternative ||= tokens.slice(end, index).some((token) => is(token, 'or') || isMark(token, '/'));
    end = index + 1;
    const joint = skip(tokens, end, (token) => token.kind === 'aside');
    if (!is(tokens[joint], 'and', 'or') && !isMark(tokens[joint], ',、/・')) break;
    index = skip(tokens, joint, (token) => is(token, 'and', 'or', 'determiner', 'new') || isMark(token, ',、/・'));
  }
  return { files, end, alternative };
}

/** A file in parentheses names the noun before it: "a report (docs/a.md)". */
export const unwrapFiles = (tokens: Token[]): Token[] =>
  tokens.flatMap((token, index) => {
    const inner = token.inner ?? [];
    const start = skip(inner, 0, (word) => is(word, 'in', 'to', 'named', 'file'));
    const named = isFile(inner[start]) && runOfFiles(inner, start).end === inner.length;
    return named && !isFile(tokens[index - 1]) ? inner : token;
  });

/** The hedge in a remark after a file: "(optional)", "(or b.md)", "— do not edit". */
export function hedgeOfRemark(remark: Token[]): Hedge | undefined {
  const opening = remark.slice(0, /^[\u3000-\uffff]/.test(remark[0]?.text ?? '') ? 8 : 2);
  if (is(remark[0], 'or')) return 'alternative';
  if (is(remark[0], 'waived')) return 'negated';
  if (is(remark[0], 'when') && !remark.some((token) => is(token, 'finished'))) return 'conditional';
  const hedge = hedgeIn(opening, ['conditional', 'optional', 'described']);
  if (hedge || remark.length > 6) return hedge;
  const forbids =
    remark.length <= 2 || remark.some((token) => verbOf(token) === 'update' || verbOf(token) === 'create');
  return hedgeIn(remark, forbids ? ['negated', 'conditional', 'optional'] : ['conditional', 'optional']);
}

/** The verb that is all of a remark or a table cell: "(delete)", "Modify". */
export function roleOfAction(tokens: Token[]): PathRole | undefined {
  const [action, ...rest] = tokens.filter((token) => !is(token, 'ending') && (!is(token, 'file') || is(token, 'new')));
  if (rest.length > 0) return undefined;
  if (is(action, 'remove')) return 'remove';
  if (is(action, 'update', 'fix') || (is(action, 'add') && !/^(?:add|新增|追加)$/.test(action?.text ?? '')))
    return 'update';
  return is(action, 'create', 'new', 'add') ? 'write' : undefined;
}
