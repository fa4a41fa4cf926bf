import type { Verb } from '../cues/cue.js';
import { isDocument, isSource, isTest, sameName, wordsOf, wordsOfName } from '../paths.js';
import { type Token, has, is, isFile, isMark } from '../token.js';
import type { PathRole } from './clause.js';

/** How far the clause has gone from the verb's own object: "a report | for Ann | on X | using Y | that Z | if…". */
export type Distance = 'object' | 'detail' | 'topic' | 'source' | 'purpose' | 'gone';

/** The words around a file, as seen from the verb. */
export interface Approach {
  verb: Verb;
  verbWord?: Token;
  /** The verb's own object: "a short report". */
  object: Token[];
  distance: Distance;
  /** The preposition that leads to the file, if one does. */
  via?: Token;
  /** Everything from the verb to that preposition. */
  before: Token[];
  after?: Token;
  /** The first few words after the file. */
  rest: Token[];
  /** What a preposition right after the file leads to. */
  onward?: Token;
  /** Whether the object already has its file. */
  found: boolean;
  /** Whether it is called "a new file". */
  isNew: boolean;
}

/** A file with such a name holds findings already. */
const RECORDS = /^(?:audit|review|note|log|transcript|old|previous|input|raw)$/;

/** "A handoff report … in handoff.md": the name repeats what is asked for. */
function echoes(file: Token, object: Token[]): boolean {
  const asked = new Set(
    object.flatMap((token) => (token.kind === 'word' || token.kind === 'literal' ? wordsOf(token.raw) : [])),
  );
  return wordsOfName(file.text).some((word) => asked.has(word));
}

/** "Use X for your notes", "Use X as the output file". */
const takesOutput = ([link, owner, noun]: Token[]): boolean =>
  /^(?:for|as)$/.test(link?.text ?? '') &&
  (noun?.text === 'output' || (owner?.text === 'your' && is(noun, 'reply', 'outcome', 'whole')));

function directRole(file: Token, approach: Approach): PathRole | undefined {
  const { verb, verbWord, object, distance, before, after, rest, onward, found } = approach;
  if (distance !== 'object' || found || before.some(isFile)) return undefined;
  // "Write a report:" may go on to list what the report is about.
  if (file.kind === 'slot' && object.length > 0 && !has(object, 'forward') && !is(object.at(-1), 'file'))
    return undefined;
  const last = object.at(-1);
  if (
    file.kind === 'path' &&
    /^[A-Z]/.test(file.raw) &&
    object.length > 0 &&
    /^[A-Z][a-z]/.test(last?.raw ?? '') &&
    last?.cues.size === 0
  )
    return 'unsure';
  const plain = object.every(
    (token) =>
      is(token, 'determiner', 'file', 'forward', 'your', 'new') || token.kind === 'number' || token.kind === 'mark',
  );
  const passesOn = onward?.kind === 'path' && !sameName(onward.text, file.text);
  switch (verb) {
    case 'create':
      return passesOn && !is(after, 'from') ? undefined : 'write';
    case 'keep':
      return object.length === 0 && takesOutput(rest) && !has(rest, 'source', 'inputLabel') ? 'write' : undefined;
    case 'save':
      if (is(verbWord, 'supply') && object.length === 0 && isDocument(file.text))
        return !after || is(after, 'detail', 'finished', 'when') ? 'write' : undefined;
      return !is(after, 'to', 'in') && is(last, 'new', 'document') && echoes(file, object) ? 'write' : undefined;
    case 'update':
      return plain || is(last, 'document', 'part') || isMark(last, ',') ? 'update' : undefined;
    case 'add':
      return is(after, 'to') || after?.text === 'as' || passesOn ? undefined : has(object, 'new') ? 'write' : 'update';
    case 'implement':
    case 'fix':
      return (verb === 'fix' ? plain && !isTest(file.text) : !isDocument(file.text) && file.kind !== 'slot')
        ? 'update'
        : undefined;
    case 'remove':
      return is(after, 'from', 'in') &&
        (passesOn || onward?.kind === 'word') &&
        !/^(?:repo|disk|project|git|tree|codebase)/.test(onward.text)
        ? undefined
        : 'remove';
    case 'move':
      return 'remove';
    default:
      return undefined;
  }
}

/** "A helper to format prices in src/money.ts" goes there; "a script to count the rows in data.csv" does not. */
function isDestinationAfterPurpose(file: Token, { verb, object, via, before }: Approach): boolean | undefined {
  const writes = before
    .slice(object.length)
    .some(({ text }) => /^(?:writ|sav|export|output|stor|dump|creat)/.test(text));
  if (isSource(file.text)) {
    if (echoes(file, object)) return true;
    const standsAlone = /^(?:script|tool|program|command|cli)s?$/.test(object.at(-1)?.text ?? '');
    if (writes || standsAlone || verb === 'update' || verb === 'fix') return false;
    return is(via, 'in') && !/ed$/.test(before.at(-1)?.text ?? '') ? true : undefined;
  }
  if (writes || has(before, 'program')) return false;
  return echoes(file, object) || (is(via, 'to') && has(object, 'document') && isDocument(file.text));
}

/** Whether "in X" says where the work goes, rather than where its subject is to be found. */
function isDestination(file: Token, approach: Approach): boolean | undefined {
  const { verb, object, distance, via, before } = approach;
  const path = file.text;
  const pointed = is(via, 'to', 'named') || via?.text === 'as';
  const inCode = isSource(path);
  if (isFile(before.at(-1)) && distance !== 'purpose') return true;
  if (inCode && !pointed && has(object, 'test')) return isTest(path) || (distance === 'object' ? true : undefined);
  if (
    inCode &&
    !pointed &&
    is(object.at(-1), 'document') &&
    (distance !== 'object' || verb === 'save') &&
    !echoes(file, object)
  )
    return false;
  // "A reply to mail/42.txt" answers that file, and "for each TODO in notes.md" goes through it.
  if (verb === 'create' && pointed && object[0]?.text === 'a' && is(before.at(-1), 'reply') && !echoes(file, object))
    return undefined;
  if (!pointed && !inCode && distance !== 'object' && has(before.slice(-3), 'each', 'given') && !echoes(file, object))
    return undefined;
  if (distance === 'object') return true;
  if (via?.text === 'as' && before.some(({ text }) => text === 'same')) return false;
  if (distance === 'purpose') return isDestinationAfterPurpose(file, approach);
  if (is(object.at(-1), 'program') && !inCode && file.kind !== 'slot') return false;
  if (/(?:ed|^found|^shown|^given|^seen|^made|template|format)$/.test(before.at(-1)?.text ?? '') && !pointed)
    return false;
  if (distance === 'detail' || echoes(file, object)) return true;
  if (pointed) return verb === 'add' || verb === 'update' ? distance === 'topic' : true;
  if (distance === 'source') return inCode ? undefined : false;
  return inCode || has(before, 'your') || verb === 'add' || verb === 'update' ? true : undefined;
}

/** "Add the titles in X to the shop" and "Update the names with those in X" take something that X already holds. */
function takesFrom(file: Token, { verb, verbWord, object, via, before, rest: [link, next] }: Approach): boolean {
  if (via?.text !== 'in' || isSource(file.text)) return false;
  const isDefinite = (token: Token | undefined): boolean => /^(?:the|those|these|all)$/.test(token?.text ?? '');
  if (verb === 'update') return before.some(({ text }, at) => text === 'with' && isDefinite(before[at + 1]));
  const goesOn = (is(link, 'to') || (verb === 'add' && link?.text === 'with')) && is(next, 'determiner', 'your');
  return isDefinite(object[0]) && (goesOn || is(verbWord, 'apply'));
}

/** Whether what is to be fixed only shows in the file, or is only listed there. */
const mayLieElsewhere = (file: Token, before: Token[]): boolean =>
  before.some((token) => (is(token, 'defect') ? !isSource(file.text) : is(token, 'symptom')));

function indirectRole(file: Token, approach: Approach): PathRole | undefined {
  const { verb, object, distance, via, before, after, onward, found } = approach;
  if (distance === 'gone' || (is(via, 'named') && is(object.at(-1), 'notFile'))) return undefined;
  if (found)
    return before.some((token) => token.kind === 'path' && sameName(token.text, file.text)) && verb === 'create'
      ? 'write'
      : undefined;
  if (is(via, 'from')) return verb === 'remove' && distance === 'object' ? 'update' : undefined;
  // In "turn the notes in X into Y", only Y is made.
  if (is(via, 'in') && is(after, 'to') && isFile(onward)) return undefined;
  if (takesFrom(file, approach)) return undefined;
  if (via?.text === 'via' && !(has(object, 'your') && isDocument(file.text))) return undefined;
  // "The targets in Makefile that fail" are there already.
  if (via?.text === 'in' && object[0]?.text === 'the' && after?.text === 'that' && !has(object, 'defect'))
    return undefined;
  const role = roleByVerb(file, approach);
  if (!role) return undefined;
  if (verb === 'save' && object.length === 0 && via?.text === 'to' && !isDocument(file.text) && file.kind !== 'slot')
    return 'unsure';
  const destination = isDestination(file, approach);
  if (destination !== undefined) return destination ? role : undefined;
  // "A summary of the findings in X" most likely goes there. If X is the input after all, it is at least present.
  const topic = before.slice(-1);
  const isRecord = echoes(file, topic) || wordsOfName(file.text).some((word) => RECORDS.test(word));
  return verb === 'create' && isDocument(file.text) && has(topic, 'outcome') && !isRecord ? 'label' : 'unsure';
}

function roleByVerb(file: Token, { verb, object, via, before, isNew }: Approach): PathRole | undefined {
  const pointed = is(via, 'to', 'named') || via?.text === 'as';
  switch (verb) {
    case 'create':
      return 'write';
    case 'save':
      if (has(object, 'symptom') && !has(object, 'document', 'your') && !pointed) return 'unsure';
      if (isSource(file.text))
        return has(object, 'document') || (object[0]?.text === 'the' && /s$/.test(object.at(-1)?.text ?? ''))
          ? undefined
          : 'update';
      // "Answer the questions in questions.md": a definite thing that the file is named after is already in it.
      return !pointed && object[0]?.text === 'the' && has(object, 'given') ? 'unsure' : 'write';
    case 'convert':
      if (pointed) return isSource(file.text) ? 'update' : 'write';
      if (isNew) return 'write';
      if (!isDocument(file.text)) return undefined;
      return has(before, 'your') || is(object[0], 'pronoun') || before.some(isFile) ? 'write' : undefined;
    case 'update':
      return pointed ? undefined : 'update';
    case 'add':
      return is(via, 'named') || isNew ? 'write' : via?.text === 'as' ? undefined : 'update';
    case 'implement':
      return pointed || (isDocument(file.text) && !file.text.endsWith('.html')) ? undefined : 'update';
    case 'fix':
      if (pointed || isTest(file.text) || file.text.endsWith('.log')) return undefined;
      return mayLieElsewhere(file, before) ? 'unsure' : 'update';
    case 'remove':
      return pointed ? undefined : 'update';
    case 'move':
      // A rename keeps the file's time, so the new name can only be checked for presence.
      return pointed ? (is(object[0], 'pronoun') || isFile(before[object.length]) ? 'label' : 'update') : undefined;
    default:
      return undefined;
  }
}

export const roleOf = (file: Token, approach: Approach): PathRole | undefined =>
  approach.via ? indirectRole(file, approach) : directRole(file, approach);
