import { isBare, isDocument, isSource } from './paths.js';
import { type Token, has, is } from './token.js';
import type { Passage } from './walk.js';

/** The one file of code or data that a task names as its place: "Cart model in src/cart.py", in any language. */
function placeOf({ sentence: { tokens, language }, clauses }: Passage): Token | undefined {
  const flat = tokens.flatMap((token) => token.inner ?? token);
  const [file, other] = flat.filter(
    ({ kind, text }) => kind === 'path' && !isDocument(text) && (isSource(text) || !isBare(text)),
  );
  if (!file || other || is(flat[flat.indexOf(file) - 1], 'source', 'from', 'topic', 'example')) return undefined;
  const leavesAlone = has(language === 'en' ? tokens.slice(0, 1) : tokens, 'check', 'run', 'remove', 'move');
  return leavesAlone || clauses.some(({ hedge }) => hedge && hedge !== 'described') ? undefined : file;
}

/** Reads a line of a task list. It counts as work even without a verb, and may say that it was dropped. */
export function readAsTask(passages: Passage[]): void {
  const clauses = passages.flatMap((passage) => passage.clauses);
  const words = passages.flatMap(({ sentence }) => sentence.tokens.flatMap((token) => token.inner ?? token));
  const afterFile = words.slice(words.findIndex(({ kind }) => kind === 'path') + 1);
  if (is(words[0], 'waived') || has(afterFile, 'waived')) {
    for (const clause of clauses) clause.hedge ??= 'optional';
    return;
  }
  const [first] = passages;
  const isRead = clauses.some(({ mentions }) =>
    mentions.some(({ token, role }) => token.kind === 'path' && role !== 'unsure'),
  );
  const token = first && !isRead ? placeOf(first) : undefined;
  if (token) first?.clauses.push({ tokens: [], mentions: [{ token, role: 'update' }] });
}
