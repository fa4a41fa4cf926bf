import type { Receipt } from '../../model/receipt.js';
import { SECOND } from '../../util/time.js';
import type { Unit } from '../../model/unit.js';
import { compare, fold } from '../../util/words.js';

const PROMPTS = ['UserPromptSubmit', 'BeforeAgent'];
/** Questions that are asked in the middle of a turn. */
const INTERRUPTIONS = ['Notification', 'PermissionRequest', 'PreToolUse', 'BeforeTool'];
/** A hook that is configured twice reports the end of one turn twice, within this time. */
const ECHO = 5 * SECOND;

const endsTurn = ({ kind, event }: Receipt): boolean => kind !== 'activity' && !INTERRUPTIONS.includes(event);

/** A stated time may be a bare date or a wrong clock's, so only the brief as it now stands shows that work had begun. */
const startedBy = ({ dispatchedAt = -Infinity, brief }: Unit): number => Math.max(dispatchedAt, brief.time);

/** A brief with a status is edited as the work goes on, so its time says nothing of how early that began. */
const notBefore = ({ dispatchedAt, brief, status }: Unit): number =>
  dispatchedAt ?? (status === undefined ? brief.time : -Infinity);

function endOf(unit: Unit): number | undefined {
  const since = Math.max(unit.dispatchedAt ?? -Infinity, unit.roundAt ?? -Infinity);
  return unit.statusReports.find(
    ({ latest, attempt = Infinity, source }) =>
      source === 'status' || source === 'move' || (latest >= since && attempt >= unit.attempt),
  )?.at;
}

/** When an agent held a unit. */
export interface Span {
  notBefore?: number;
  startedBy: number;
  /** Left out while it is still held. */
  end?: number;
  started: boolean;
}

export function spanOf(unit: Unit): Span {
  const from = notBefore(unit);
  return {
    notBefore: from > -Infinity ? from : undefined,
    startedBy: startedBy(unit),
    end: endOf(unit),
    started: unit.started,
  };
}

export interface Sibling {
  key: string;
  span: Span;
}

/** When the turn that `stop` ended began, at the earliest: the end of the turn before. */
function turnBegan(stop: Receipt, earlier: readonly Receipt[], stopGrace: number): number {
  const ofSession = earlier.filter(({ session }) => session === stop.session);
  // A stop with no prompt since the last one continues the same turn, as when another hook has refused to let it end.
  const prompt = ofSession.findLast(({ event }) => PROMPTS.includes(event));
  const previous = earlier.findLast((receipt) => endsTurn(receipt) && receipt.at <= (prompt?.at ?? stop.at - ECHO));
  return previous?.at ?? ofSession.find(({ event }) => PROMPTS.includes(event))?.at ?? stop.at - stopGrace;
}

/**
 * The last receipt that speaks of the unit, among those that name it or only its agent, oldest first.
 */
export function lastWordOn(
  unit: Unit,
  receipts: readonly Receipt[],
  siblingsOf: (agent: string) => Sibling[],
  stopGrace: number,
): Receipt | undefined {
  if (receipts.length === 0) return undefined;
  let siblings: Sibling[] | undefined;
  const isOwn = ({ subagent }: Receipt): boolean => subagent === undefined || fold(subagent) === fold(unit.agent ?? '');
  const heard = receipts.filter((receipt) => receipt.kind === 'activity' || (receipt.kind !== 'end' && isOwn(receipt)));

  // On a later attempt, only the record can tell whether what was said is of this one.
  const isInHand = (at: number): boolean =>
    unit.started && startedBy(unit) <= at && (endOf(unit) === undefined || unit.attempt > 1);
  /** Whether the agent held some other unit between the two times. */
  const heldAnother = (from: number, to: number, counts: (other: Sibling) => boolean = () => true): boolean =>
    (siblings ??= siblingsOf(unit.agent ?? '')).some((other) => {
      const { notBefore = -Infinity, end, started } = other.span;
      return other.key !== unit.key && notBefore <= to && (end === undefined ? started : end >= from) && counts(other);
    });
  const isAhead = ({ key, span }: Sibling): boolean => (span.startedBy - startedBy(unit) || compare(key, unit.key)) < 0;

  const belongs = (receipt: Receipt, index: number): boolean => {
    const { at, kind } = receipt;
    if (at < (unit.roundAt ?? -Infinity)) return false;
    if (receipt.unit !== undefined) return true;
    if (!isInHand(at)) return false;
    // An agent that waits, for a person or for its own jobs, waits with all that it holds.
    if (kind === 'question' || kind === 'pending') return true;
    // One error is one alert, on the unit at the head of the queue.
    if (kind !== 'stop') return !heldAnother(at, at, isAhead);
    // A unit that ended during the turn explains the stop, which is then no claim on the one queued behind it.
    return !heldAnother(turnBegan(receipt, heard.slice(0, index), stopGrace), at);
  };

  const last = heard.findLastIndex(belongs);
  if (last < 0) return undefined;
  // Whatever the agent has turned to since, it is at work again.
  return heard.slice(last).findLast(({ kind }) => kind === 'activity') ?? heard[last];
}
