import { holdingOf, type HeldUnit } from '../../model/holding.js';
import type { Receipt } from '../../model/receipt.js';
import type { Unit } from '../../model/unit.js';
import { SECOND } from '../../util/time.js';
import { compare, fold } from '../../util/words.js';

const PROMPTS = ['UserPromptSubmit', 'BeforeAgent'];
/** Questions that are asked in the middle of a turn. */
const INTERRUPTIONS = ['Notification', 'PermissionRequest', 'PreToolUse', 'BeforeTool'];
/** A hook that is configured twice reports the end of one turn twice, within this time. */
const DUPLICATE_WITHIN = 5 * SECOND;

const endsTurn = ({ kind, event }: Receipt): boolean => kind !== 'activity' && !INTERRUPTIONS.includes(event);

/** When the turn that `stop` ended began, at the earliest: the end of the turn before. */
function turnBegan(stop: Receipt, earlier: readonly Receipt[], stopGrace: number): number {
  const ofSession = earlier.filter(({ session }) => session === stop.session);
  // A stop with no prompt since the last one continues the same turn, as when another hook has refused to let it end.
  const prompt = ofSession.findLast(({ event }) => PROMPTS.includes(event));
  const previous = earlier.findLast(
    (receipt) => endsTurn(receipt) && receipt.at <= (prompt?.at ?? stop.at - DUPLICATE_WITHIN),
  );
  return previous?.at ?? ofSession.find(({ event }) => PROMPTS.includes(event))?.at ?? stop.at - stopGrace;
}

/**
 * The last receipt that is about the unit, among those that name it or only its agent, oldest first.
 */
export function lastReceiptOn(
  unit: Unit,
  receipts: readonly Receipt[],
  siblingsOf: (agent: string) => HeldUnit[],
  stopGrace: number,
): Receipt | undefined {
  if (receipts.length === 0) return undefined;
  const own = holdingOf(unit);
  let siblings: HeldUnit[] | undefined;
  const isOwn = ({ subagent }: Receipt): boolean => subagent === undefined || fold(subagent) === fold(unit.agent ?? '');
  const relevant = receipts.filter(
    (receipt) => receipt.kind === 'activity' || (receipt.kind !== 'end' && isOwn(receipt)),
  );

  // On a later attempt, only the record can tell whether what was said is of this one.
  const isHeld = (at: number): boolean =>
    unit.started && own.startedBy <= at && (own.end === undefined || unit.attempt > 1);
  /** Whether the agent held some other unit between the two times. */
  const heldAnother = (from: number, to: number, counts: (other: HeldUnit) => boolean = () => true): boolean =>
    (siblings ??= siblingsOf(unit.agent ?? '')).some((other) => {
      const { notBefore = -Infinity, end, started } = other.holding;
      return other.key !== unit.key && notBefore <= to && (end === undefined ? started : end >= from) && counts(other);
    });
  const isAhead = ({ key, holding }: HeldUnit): boolean =>
    (holding.startedBy - own.startedBy || compare(key, unit.key)) < 0;

  const belongs = (receipt: Receipt, index: number): boolean => {
    const { at, kind } = receipt;
    if (at < (unit.roundAt ?? -Infinity)) return false;
    if (receipt.unit !== undefined) return true;
    if (!isHeld(at)) return false;
    // An agent that waits, for a person or for its own jobs, waits with all that it holds.
    if (kind === 'question' || kind === 'pending') return true;
    // One error is one alert, on the unit at the head of the queue.
    if (kind !== 'stop') return !heldAnother(at, at, isAhead);
    // A unit that ended during the turn explains the stop, which is then no claim on the one queued behind it.
    return !heldAnother(turnBegan(receipt, relevant.slice(0, index), stopGrace), at);
  };

  const last = relevant.findLastIndex(belongs);
  if (last < 0) return undefined;
  // Whatever the agent has turned to since, it is at work again.
  return relevant.slice(last).findLast(({ kind }) => kind === 'activity') ?? relevant[last];
}
