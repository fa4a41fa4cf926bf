import type { Hedge } from '../cues/cue.js';
import { isSource } from '../paths.js';
import { type Token, has, is, isFile, isMark, skip, splitAt, verbOf } from '../token.js';
import { type Clause, type Grammar, type Mention, hedgeIn, isName, runOfFiles, unwrapFiles } from './clause.js';
import { type FilePosition, listedFiles, roleAt } from './east-asian.js';

const NEW_VALUE = /^(?:v?\d[\d.]*$|最|新)/;

const isFiller = (token: Token): boolean =>
  is(token, 'file', 'blank', 'determiner', 'forward', 'your') || token.kind === 'number' || is(token, 'counter');

/** Nouns such as 总结 are verbs too, and count as such only when no other verb is at hand. */
const isVerb = (token: Token | undefined): boolean => verbOf(token) !== undefined && !is(token, 'include', 'keep');
const isSureVerb = (token: Token): boolean => isVerb(token) && !is(token, 'document');

/** The verb that governs the files from `start` to `end`, and how. */
function governingVerb(
  tokens: Token[],
  start: number,
  end: number,
): { verb: number; position: FilePosition } | undefined {
  const left = skip(tokens, start - 1, isFiller, -1);
  const right = skip(tokens, end, (token) => is(token, 'ending', 'file') || token.kind === 'aside');
  const within = is(tokens[right], 'possessive');
  const later = tokens.findIndex((token, index) => index >= end && isSureVerb(token));
  const earlier = tokens.findLastIndex((token, index) => index < start && isSureVerb(token));

  // 以 X 为文件名保存
  if (tokens[left]?.text === '以' && tokens[end]?.text === '为' && is(tokens[later], 'create', 'save'))
    return { verb: later, position: 'destination' };
  if (is(tokens[left], 'named'))
    return earlier < 0 ? { verb: left, position: 'object' } : { verb: earlier, position: 'object' };
  if (is(tokens[left], 'to') && isVerb(tokens[left - 1]))
    return within && !is(tokens[right + 1], 'ending', 'part') ? undefined : { verb: left - 1, position: 'destination' };
  if (is(tokens[left], 'in') && !within) {
    const next = skip(tokens, right, (token) => is(token, 'lead'));
    const verb = isVerb(tokens[next]) ? next : later;
    if (verb >= 0) return { verb, position: is(tokens[verb], 'remove') ? 'holder' : 'destination' };
  }
  if (is(tokens[left], 'to') && earlier >= 0 && !within && is(tokens[earlier], 'create', 'save', 'add'))
    return { verb: earlier, position: 'destination' };
  if (is(tokens[left], 'from', 'in'))
    return is(tokens[later], 'remove') || (within && is(tokens[later], 'add'))
      ? { verb: later, position: 'holder' }
      : undefined;
  if (
    is(tokens[left], 'object') ||
    (left < 0 && is(tokens[right], 'must')) ||
    (tokens[left]?.text === '对' && is(tokens[later], 'update'))
  ) {
    // 更新到 2.0 gives a new value, and 更新到商品页 a place.
    const goesElsewhere =
      /^[到至进入]$/.test(tokens[later + 1]?.text ?? '') && !NEW_VALUE.test(tokens[later + 2]?.text ?? '');
    const sent =
      is(tokens[later + 1], 'to') && !is(tokens[later], 'move') && (goesElsewhere || !is(tokens[later], 'update'));
    return later < 0 || sent || is(tokens[later], 'add')
      ? undefined
      : { verb: later, position: within ? 'holder' : 'object' };
  }
  // A noun may stand between the verb and its file: 创建用户模型 user.py.
  const made =
    is(tokens[earlier], 'create', 'implement') &&
    (is(tokens[start - 1], 'file') || isSource(tokens[start]?.text ?? ''));
  // So may a description of a new one: 撰写一份简短的 a.md.
  const described =
    is(tokens[earlier], 'create') &&
    tokens[earlier + 1]?.text === '一份' &&
    is(tokens[start - 1], 'possessive') &&
    !within;
  const apposed = made || described || is(tokens[left], 'document', 'program', 'test');
  const verb = isVerb(tokens[left]) && !is(tokens[left], 'document') ? left : apposed ? earlier : -1;
  if (verb < 0 || has(tokens.slice(verb + 1, start), 'source', 'topic', 'from', 'to')) return undefined;
  if (is(tokens[right], 'to') && !is(tokens[verb], 'move', 'update')) return undefined;
  if (within && is(tokens[right + 1], 'program') && right === end && !is(tokens[verb], 'update', 'fix'))
    return undefined;
  if (within && is(tokens[verb], 'add')) return undefined;
  const modifies = within || is(tokens[right], 'document', 'test', 'program');
  return modifies && is(tokens[verb], 'add', 'implement') && right === end
    ? undefined
    : { verb, position: modifies ? 'holder' : 'object' };
}

/** The words before a verb that say who does it and whether: all but the object that 把 brings forward. */
function frameOf(tokens: Token[], verb: number): Token[] {
  const before = tokens.slice(0, verb);
  const object = before.findIndex((token) => is(token, 'object', 'source', 'in', 'topic'));
  const frame =
    object < 0
      ? before.slice(before.findLastIndex((token) => is(token, 'possessive')) + 1)
      : [...before.slice(0, object), ...before.slice(-1).filter((token) => !is(token, 'program', 'other', 'example'))];
  return frame.slice(
    Math.max(
      0,
      frame.findLastIndex(
        (token, index) => is(token, 'address') && !has(frame.slice(0, index), 'negated', 'optional', 'example'),
      ),
    ),
  );
}

function hedgeOf(tokens: Token[], verb: number): Hedge | undefined {
  const frame = frameOf(tokens, verb);
  const past = tokens.slice(verb + 1).some(({ text }) => text === '了' || text === '过');
  const subject = frame.slice(0, frame.findIndex(isSureVerb) < 0 ? undefined : frame.findIndex(isSureVerb));
  const program =
    has(subject, 'program') &&
    has(tokens.slice(0, verb), 'object', 'must', 'runtime') &&
    !is(tokens[verb + 1], 'ending');
  // "请 Bob 写…" asks somebody else.
  const named =
    /^[A-Z]/.test(frame.find((token) => !is(token, 'lead', 'address'))?.raw ?? '') &&
    !isFile(frame[0]) &&
    frame.length < 4 &&
    (has(frame, 'address') || has(tokens, 'object'));
  return (
    hedgeIn(frame) ??
    (past || program || named || has(subject, 'other') || has(frame, 'delegate') ? 'described' : undefined)
  );
}

function mentionsIn(tokens: Token[]): Mention[] {
  const mentions: Mention[] = [];
  for (let index = 0; index < tokens.length; index++) {
    if (!isName(tokens[index])) continue;
    const { files, end, alternative } = runOfFiles(tokens, index);
    const found = governingVerb(tokens, index, end);
    index = end - 1;
    if (!found) continue;
    const verb = verbOf(tokens[found.verb]) ?? 'create';
    const hedge = alternative ? 'alternative' : hedgeOf(tokens, found.verb);
    for (const token of files) {
      const role = roleAt(found.position, verb, token, tokens);
      if (role) mentions.push({ token, role, hedge });
    }
  }
  return mentions;
}

function segmentsOf(tokens: Token[]): Token[][] {
  const cut = (token: Token, index: number): boolean => {
    const [before, next] = [tokens[index - 1], tokens[index + 1]];
    if (isName(before) && isName(next)) return false;
    return (
      isMark(token, ',;') ||
      (is(token, 'opener') && index > 0) ||
      (is(token, 'and') && /^(?:并|并且|然后|接着)$/.test(token.text))
    );
  };
  return splitAt(tokens, cut);
}

/** What follows "write a script," or "the script reads X," is what the script does. */
function delegatesRest(tokens: Token[], verb: number, rest: Token[]): boolean {
  const subject = tokens.slice(0, Math.max(verb, 0));
  if (is(tokens[verb], 'delegate')) return true;
  if (has(subject, 'program', 'other', 'delegate') && !has(subject, 'object', 'source', 'address', 'topic', 'to'))
    return true;
  const builds =
    is(tokens[verb], 'create', 'implement', 'add') &&
    has(tokens.slice(verb), 'program') &&
    !tokens.some((token) => token.kind === 'path');
  // A bare "保存到 X" after it says where the script itself goes.
  return builds && has(rest, 'object', 'inspect', 'runtime', 'document');
}

/** The hedge that a clause puts on itself and on the rest of the sentence. */
function hedgeOnward(tokens: Token[]): Hedge | undefined {
  if (has(tokens, 'conditional') || (has(tokens, 'when') && !has(tokens, 'finished'))) return 'conditional';
  return hedgeIn(tokens.slice(0, 1), ['example']) ?? hedgeIn(tokens, ['alternative']);
}

/** "结果保存在 X，请先阅读" tells where to find something. */
const pointsBack = (previous: Token[], tokens: Token[]): boolean =>
  is(tokens.at(-1), 'inspect') && previous.some(({ text }) => text === '在') && !has(previous, 'address', 'object');

export const chinese: Grammar = (sentence, listed) => {
  const segments = segmentsOf(sentence);
  const clauses: Clause[] = [];
  let carried: Hedge | undefined;
  segments.forEach((tokens, position) => {
    const verb = tokens.findIndex((token) => verbOf(token) !== undefined && !is(token, 'document'));
    const previous = clauses.at(-1);
    if (carried === 'described' && has(tokens.slice(0, 2), 'address', 'but')) carried = undefined;
    carried = hedgeOnward(tokens) ?? carried;
    const or = tokens.findIndex((token, at) => is(token, 'or') && (at === 0 || isName(tokens[at - 1])));
    if (previous && or === 0) previous.hedge ??= 'alternative';
    if (previous && pointsBack(previous.tokens, tokens)) previous.hedge ??= 'described';

    const ordered = mentionsIn(unwrapFiles(tokens));
    const mentions = listed && !previous && ordered.length === 0 ? listedFiles(tokens, listed) : ordered;
    const own = mentions.length === 0 ? hedgeOf(tokens, verb < 0 ? tokens.length : verb) : undefined;
    clauses.push({ tokens, verb: verbOf(tokens[verb]), hedge: carried ?? (or >= 0 ? 'alternative' : own), mentions });
    if (delegatesRest(tokens, verb, segments.slice(position + 1).flat())) carried ??= 'described';
  });
  return clauses;
};
