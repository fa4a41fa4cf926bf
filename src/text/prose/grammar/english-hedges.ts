import type { Hedge } from '../cues/cue.js';
import { type Token, has, is, isFile, isMark, verbOf } from '../token.js';
import { hedgeIn } from './clause.js';
import type { Segment } from './english-segments.js';

export function hasCondition(tokens: Token[]): boolean {
  const index = tokens.findIndex((token) => is(token, 'conditional') || token.text === 'when');
  if (index < 0 || has(tokens.slice(0, index), 'relative')) return false;
  return is(tokens[index], 'conditional') || !has(tokens.slice(index), 'finished');
}

/** "On save,", "For big changes," and "To reproduce," limit an order to some occasion; "For this task," does not. */
function namesOccasion(tokens: Token[]): boolean {
  if (!/^(?:on|upon|for|to)$/.test(tokens[0]?.text ?? '') || tokens.at(-1)?.kind === 'slot') return false;
  return !has(tokens, 'finished', 'your', 'pronoun', 'document') && !tokens.some(isFile) && tokens[1]?.text !== 'the';
}

/** The hedge that a segment with no order of its own puts on the order next to it. */
export function hedgeOfPhrase({ tokens, continues }: Segment, fronted: boolean): Hedge | undefined {
  if (hasCondition(tokens) || (fronted && namesOccasion(tokens))) return 'conditional';
  if (fronted && is(tokens.at(-1), 'negated') && has(tokens, 'address', 'your', 'lead')) return 'negated';
  if (fronted && tokens.length === 1 && /^(?:do not|don't|never)$/.test(tokens[0]?.text ?? '')) return 'negated';
  return continues ? undefined : hedgeIn(tokens.slice(0, 1), ['example', 'optional', 'alternative']);
}

/** Whether an order says what somebody else must do, so that a later "and write…" is theirs. */
export function delegatesRest({ tokens, order }: Segment): boolean {
  const rest = tokens.slice(order + 1);
  if (is(tokens[order], 'delegate') || has(rest, 'modal')) return true;
  const infinitive = rest.findLastIndex((token, index) => token.text === 'to' && verbOf(rest[index + 1]) !== undefined);
  if (infinitive < 0) return false;
  if (rest[infinitive - 1]?.text === 'how' || is(tokens[order], 'advise')) return true;
  return !is(tokens[order], 'inspect') && has(rest.slice(0, infinitive), 'program');
}

/** Whether a segment has its own subject, to which a later "and write…" belongs. */
export function hasOwnSubject({ tokens }: Segment, first: boolean): boolean {
  const [head] = tokens;
  if (is(head, 'when', 'opener', 'conditional', 'source', 'in', 'topic', 'detail', 'from', 'to', 'address', 'your'))
    return false;
  if (has(tokens, 'modal')) return true;
  const subject = is(head, 'determiner', 'other', 'pronoun', 'described', 'program', 'relative') || isFile(head);
  return first && (subject || /[^e]ed$/.test(head?.text ?? ''));
}

/** Whether a hedge that has run on through "and" and "or" stops before this order. */
export function endsBefore({ joints, tokens, order }: Segment, hedge: Hedge, previousVerb?: Token): boolean {
  const opening = tokens.slice(0, Math.max(order, 0));
  if (has([...joints, ...opening], 'but', 'address') || joints.some((joint) => isMark(joint, ';—-'))) return true;
  const pause = joints.length > 1 || joints.some((joint) => joint.text === 'then');
  if (hedge === 'negated') return pause && !has(joints, 'or');
  return (
    hedge === 'described' && (tokens[order + 1]?.text === 'your' || (pause && is(previousVerb, 'inspect', 'convert')))
  );
}
