import type { Verb } from '../cues/cue.js';
import { isDocument, isSource, isTest } from '../paths.js';
import { type Token, has, is, isFile, isMark, skip, verbOf } from '../token.js';
import { type Mention, type PathRole, runOfFiles, unwrapFiles } from './clause.js';

/** How a file relates to its verb: as the object, the destination, or the container of what is acted on. */
export type FilePosition = 'object' | 'destination' | 'holder';

const ROLES: Partial<Record<Verb, Partial<Record<FilePosition, PathRole>>>> = {
  create: { object: 'write', destination: 'write' },
  save: { destination: 'write' },
  convert: { destination: 'write' },
  update: { object: 'update', destination: 'update', holder: 'update' },
  add: { object: 'update', destination: 'update', holder: 'update' },
  implement: { object: 'update', destination: 'update', holder: 'update' },
  fix: { object: 'update', destination: 'update', holder: 'update' },
  remove: { object: 'remove', holder: 'update' },
  move: { object: 'remove', destination: 'label' },
};

export function roleAt(position: FilePosition, verb: Verb, file: Token, clause: Token[]): PathRole | undefined {
  if (verb === 'implement' && isDocument(file.text)) return undefined;
  if (verb === 'fix' && isTest(file.text)) return undefined;
  const mayLieElsewhere = has(clause, 'symptom') || (has(clause, 'defect') && !isSource(file.text));
  if (verb === 'fix' && position === 'holder' && mayLieElsewhere) return 'unsure';
  if (verb === 'add' && position === 'object' && (has(clause, 'new') || clause.some(({ text }) => text === '新增')))
    return 'write';
  const role = ROLES[verb]?.[position];
  return role === 'write' && verb !== 'create' && isSource(file.text) ? 'update' : role;
}

/** An item with no verb, under a lead-in that supplies one. */
export function listedFiles(tokens: Token[], role: PathRole): Mention[] {
  const flat = unwrapFiles(tokens);
  const start = flat.findIndex(isFile);
  const before = flat.slice(0, Math.max(start, 0));
  if (
    start < 0 ||
    has(before, 'source', 'topic', 'inputLabel', 'inspect', 'from', 'other', 'example', 'described', 'negated')
  )
    return [];
  const { files, end, alternative } = runOfFiles(flat, start);
  // "ファイル名は X としてください" only names it.
  const naming = is(flat[end], 'to') && flat.slice(end + 1).every((token) => is(token, 'ending'));
  const next = naming && flat[end + 1] ? undefined : flat[skip(flat, end, (token) => is(token, 'ending', 'file'))];
  if (has(flat.slice(end, end + 3), 'negated') && is(flat[end], 'and', 'to')) return [];
  if (
    is(next, 'possessive', 'source', 'topic', 'subject', 'object', 'from', 'described', 'to') ||
    (verbOf(next) && !is(next, 'include'))
  )
    return [];
  if (before.length > 0 && next && next.kind !== 'aside' && !isMark(next, ',、—-')) return [];
  return files.map((token) => ({ token, role, hedge: alternative ? 'alternative' : undefined }));
}
