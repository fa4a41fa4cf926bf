import type { AskedFiles } from '../deliverables.js';
import type { Clause } from '../grammar/clause.js';
import { isDocument } from '../paths.js';
import { type Token, has, is, isMark, skip, verbOf } from '../token.js';
import type { Passage } from '../walk.js';
import type { Length } from './lengths.js';
import type { ShapeTarget, ShapeTargets } from './targets.js';

export interface LengthContext {
  deliverables: AskedFiles;
  targets: ShapeTargets;
  passage: Passage;
  /** The sentence before, if it is in the same block. */
  previous?: Passage;
}

const isPath = (token: Token): boolean => token.kind === 'path' || token.kind === 'place';
const isNoun = (token: Token): boolean => isPath(token) || is(token, 'document', 'whole', 'part', 'program', 'section');

/** "The 5,000-word guide", "the first 100 lines" and "原文有 5000 字" measure something that is already there. */
function measuresInput(tokens: Token[], { start, end }: Length): boolean {
  const [before, next] = [tokens[start - 1], tokens[end]];
  if (before?.text === 'between') return false;
  if (/^(?:the|this|that|these|its|first|last|top|by|existing|current|第|前|这篇|篇|有|元の)$/.test(before?.text ?? ''))
    return before?.text !== '篇' || tokens[start - 2]?.text === '这';
  if (
    is(before, 'topic', 'from', 'source') &&
    !is(tokens[start - 2], 'document', 'length', 'whole', 'file') &&
    tokens[start - 2]?.kind !== 'path'
  )
    return true;
  if (before?.text === 'a' && is(tokens[start - 2], 'topic', 'from', 'source')) return true;
  return (is(next, 'copula', 'described') && next?.text !== 'です' && next?.text !== 'とする') || next?.text === 'ある';
}

/** Whether the nearest noun is a part of the whole: "with a 50-word abstract", "标题不超过 20 字". */
function measuresPart(tokens: Token[], { start, end }: Length, asksForFile: boolean): boolean {
  const ahead = tokens
    .slice(
      end,
      skip(tokens, end, (token) => !isNoun(token) && !is(token, 'to', 'in', 'topic', 'and') && token.kind !== 'mark') +
        1,
    )
    .slice(0, 4)
    .find(isNoun);
  const noun = ahead && !isPath(ahead) ? ahead : tokens.slice(0, start).findLast(isNoun);
  if (!noun || isPath(noun)) return false;
  const first = tokens.find(isNoun);
  if (asksForFile && noun === first) return false;
  const added = asksForFile && noun === ahead && has(tokens.slice(0, start), 'detail', 'include');
  return added || (is(noun, 'part', 'program', 'section') && !is(noun, 'whole'));
}

/** A length in the clause that asks for the file: "Write 800 words to X". */
function ownerInOrder(
  clause: Clause,
  tokens: Token[],
  length: Length,
  { deliverables, targets }: LengthContext,
): ShapeTarget {
  const files = targets.filesOf(clause);
  if (['add', 'implement', 'fix', 'remove', 'move'].includes(clause.verb ?? '')) return undefined;
  if (clause.verb === 'update' && !(length.bounded || is(tokens[length.start - 1], 'to'))) return undefined;
  if (
    clause.verb === 'update' &&
    tokens.slice(0, length.start).some((token) => is(token, 'in', 'possessive') && !is(token, 'atMost'))
  )
    return undefined;
  if (has(tokens.slice(0, length.start), 'relative', 'program') && !files.every(({ path }) => isDocument(path)))
    return undefined;
  if (files.length === 1) return files[0];
  // With several files, each length must stand in one file's own phrase.
  const joints = tokens.flatMap((token, index) => (is(token, 'and') || isMark(token, ',、') ? [index] : []));
  const from = joints.findLast((index) => index < length.start) ?? -1;
  const own = tokens.slice(
    from + 1,
    joints.find((index) => index >= length.end),
  );
  const named = own.flatMap((token) => deliverables.named(token) ?? []);
  const shared = tokens.some(
    (token, index) => isPath(token) && is(tokens[index + 1], 'and') && tokens[index + 2]?.kind === 'path',
  );
  return named.length === 1 && !shared ? named[0] : 'unclear';
}

const isNeutral = (token: Token): boolean =>
  token.kind !== 'word' ||
  token.cues.size > 0 ||
  /^(?:exactly|strictly|please|concise|short|brief|tight|somewhere|ideally|english|[\p{sc=Hiragana}]|间|之|请|为)$/u.test(
    token.text,
  );

/** A length stated apart from the file: "Keep it under 200 words", "Length: 800 words". */
function ownerOutsideOrder(
  clause: Clause,
  tokens: Token[],
  length: Length,
  { targets, passage, previous }: LengthContext,
): ShapeTarget {
  const rest = [...tokens.slice(0, length.start), ...tokens.slice(length.end)];
  const writes =
    ['create', 'save', 'convert'].includes(clause.verb ?? '') &&
    !/^(?:send|post|list|extract|copy)$/.test(rest.find(verbOf)?.text ?? '');
  const stated = tokens
    .slice(0, length.start)
    .some(
      (token) =>
        is(token, 'copula', 'described', 'include') &&
        /^(?:is|are|was|were|has|contains|currently|already|目前|已|已经|现有)$/.test(token.text),
    );
  if (stated && !has(rest, 'length') && !has(tokens, 'atMost')) return undefined;
  if (
    clause.verb &&
    !writes &&
    clause.verb !== 'keep' &&
    clause.verb !== 'include' &&
    !(clause.verb === 'update' && is(rest[1], 'pronoun'))
  )
    return undefined;
  if (!clause.verb && !has(rest, 'must', 'length') && !rest.every(isNeutral)) return undefined;
  if (has(rest, 'inputLabel') && !has(rest, 'whole', 'length', 'reply')) return undefined;

  // "200 words on the risks" and "50 lines of proof" measure one part of a file that is already asked for.
  if (targets.anyFileYet && is(tokens[length.end], 'topic', 'detail') && !has(rest, 'reply')) return undefined;

  const subject = writes ? rest : tokens.slice(0, length.start);
  const named = targets.named(writes ? rest.filter((token) => !isPath(token)) : subject);
  if (!writes && named === false && subject.some(isPath)) return undefined;
  if (writes && rest.some((token, index) => isPath(token) && is(rest[index - 1], 'to'))) return undefined;
  if (named !== false) return named;
  if (!writes && !subject.every(isNeutral)) return undefined;
  const another =
    subject.some((token) => is(token, 'document') && !is(token, 'whole')) || (writes && !rest.every(isNeutral));
  if (another && targets.anyFileYet) return 'unclear';
  if (
    previous &&
    !has(rest, 'whole', 'length') &&
    !writes &&
    previous.clauses.every((earlier) => targets.filesOf(earlier).length === 0)
  ) {
    // "It" is whatever the sentence before spoke of.
    const earlier = previous.sentence.tokens;
    if (has(earlier, 'reply')) return 'reply';
    if (
      targets.anyFileYet &&
      (earlier.some((token) => isNoun(token) && !is(token, 'whole')) || has(earlier, 'inspect'))
    )
      return 'unclear';
  }
  return targets.implied(passage.block);
}

/** The file or reply that a length applies to. `tokens` include the clause's label and parentheses. */
export function ownerOfLength(clause: Clause, tokens: Token[], length: Length, context: LengthContext): ShapeTarget {
  const { unit, max } = length.rule;
  const asksForFile = context.targets.filesOf(clause).length > 0;
  if (has(tokens, 'each') || measuresInput(tokens, length) || measuresPart(tokens, length, asksForFile))
    return undefined;
  // "3 characters" may be people, and "10 lines" a place in a file.
  if (
    !length.bounded &&
    unit !== 'words' &&
    (unit === 'lines' ? !isMark(tokens[length.end - 2], '-') && !has(tokens, 'length', 'keep') : (max ?? 0) < 20)
  )
    return undefined;
  if (!asksForFile && clause.mentions.some(({ token }) => token.kind !== 'slot')) return undefined;
  const owner = asksForFile
    ? ownerInOrder(clause, tokens, length, context)
    : ownerOutsideOrder(clause, tokens, length, context);
  const prose = typeof owner !== 'object' || isDocument(owner.path);
  return prose || (unit === 'lines' && length.bounded) ? owner : undefined;
}
