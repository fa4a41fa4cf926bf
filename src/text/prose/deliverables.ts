import { type Intent, type ProseReading, type Remark, noShape } from '../../model/requirements.js';
import type { Hedge } from './cues/cue.js';
import type { Mention } from './grammar/clause.js';
import { isBare, isPattern, isSource } from './paths.js';
import { type Token, has, is } from './token.js';
import type { Passage } from './walk.js';

export type AskedFile = ProseReading['files'][number];

export interface AskedFiles {
  files: AskedFile[];
  removed: string[];
  doubts: Remark[];
  /** The deliverable that a path stands for, wherever in the brief it is written. */
  named: (token: Token) => AskedFile | undefined;
}

/** Why a hedged file is in doubt. Bans, examples and descriptions are clearly not orders, and get no remark. */
const REASONS: Partial<Record<Hedge, string>> = {
  optional: 'reads as optional',
  conditional: 'is asked for only under a condition',
  alternative: 'is one of several alternatives',
  quoted: 'is asked for inside a quotation',
  addressed: 'seems to be asked of somebody else',
};
const FIRMNESS: Intent[] = ['label', 'update', 'write'];

const keyOf = (path: string): string => path.normalize('NFC').replaceAll('\\', '/').replace(/^\.\//, '');
const nameOf = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

function reasonToDoubt({ token, role, hedge }: Mention): string | undefined {
  if (role === 'remove' || role === 'label') return undefined;
  if (token.kind === 'place') return !hedge && isPattern(token.text) ? 'is a pattern rather than one file' : undefined;
  if (hedge) return role === 'unsure' ? undefined : REASONS[hedge];
  return role === 'unsure' ? 'may or may not be a file that the agent is to write' : undefined;
}

/** "An empty file X", "X as a skeleton". */
function isToBeBlank({ token }: Mention, tokens: Token[]): boolean {
  const at = tokens.findIndex((other) => other.raw === token.raw);
  return tokens.some(
    (word, index) =>
      is(word, 'blank') &&
      (index < at
        ? at - index <= 3 && !has(tokens.slice(index, at), 'to', 'in', 'detail')
        : tokens[index - 2]?.text === 'as'),
  );
}

function mentionsOf(passages: Passage[]): Mention[] {
  const mentions: Mention[] = [];
  for (const { verb, tokens, hedge, mentions: own } of passages.flatMap(({ clauses }) => clauses)) {
    const last = mentions.at(-1);
    // "Write a.sh, run it, then delete it", or move it. In Chinese the pronoun comes first.
    const next = tokens[tokens.findIndex((token) => is(token, 'remove', 'move')) + 1];
    const undone =
      !hedge &&
      (verb === 'remove' || verb === 'move') &&
      (is(next, 'pronoun') || (verb === 'remove' && !next && has(tokens, 'pronoun')));
    if (undone && last && (tokens[0]?.line ?? 0) - last.token.line <= 2) mentions.push({ ...last, role: 'remove' });
    for (const mention of own.filter(({ token }) => token.kind !== 'slot')) {
      const role = mention.role === 'write' && isToBeBlank(mention, tokens) ? 'label' : mention.role;
      mentions.push({ ...mention, role, hedge: hedge ?? mention.hedge });
    }
  }
  return mentions;
}

/** Gathers what the clauses say of each file into one entry. */
export function deliverablesOf(passages: Passage[]): AskedFiles {
  const handsOff = passages.some(({ sentence }) => has(sentence.tokens, 'handsOff'));
  const files = new Map<string, AskedFile>();
  const removed = new Map<string, string>();
  const doubts = new Map<string, Remark>();
  for (const mention of mentionsOf(passages)) {
    const { token, role, hedge } = mention;
    const key = keyOf(token.text);
    const reason = reasonToDoubt(mention);
    if (reason && !doubts.has(key))
      doubts.set(key, { message: `${token.text} ${reason}, so it is not required.`, line: token.line });
    if (
      hedge ||
      role === 'unsure' ||
      token.kind !== 'path' ||
      (handsOff && (role === 'label' || (role === 'update' && isSource(key))))
    )
      continue;
    if (role === 'remove') {
      removed.set(key, token.text);
      files.delete(key);
      continue;
    }
    if (role === 'write') removed.delete(key);
    if (removed.has(key)) continue;
    const known = files.get(key);
    if (!known) files.set(key, { path: token.text, intent: role, line: token.line, shape: noShape() });
    else if (FIRMNESS.indexOf(role) > FIRMNESS.indexOf(known.intent))
      Object.assign(known, { intent: role, line: token.line });
  }

  // A bare name is short for the one longer path that ends in it.
  const byName = new Map<string, AskedFile | undefined>();
  for (const [key, file] of files)
    if (!isBare(key)) byName.set(nameOf(key), byName.has(nameOf(key)) ? undefined : file);
  for (const [key, file] of files) {
    const full = isBare(key) ? byName.get(key) : undefined;
    if (!full) continue;
    if (FIRMNESS.indexOf(file.intent) > FIRMNESS.indexOf(full.intent)) full.intent = file.intent;
    files.delete(key);
  }

  const find = (key: string): AskedFile | undefined => files.get(key) ?? byName.get(key);
  return {
    files: [...files.values()],
    removed: [...removed.values()],
    doubts: [...doubts].flatMap(([key, doubt]) => (find(key) ? [] : [doubt])),
    named: (token) => (token.kind === 'path' ? find(keyOf(token.text)) : undefined),
  };
}
