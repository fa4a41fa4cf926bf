// How the gate sees a unit: now, with no grace, and as if it were claimed.
import { RECEIPTS } from '../model/receipt.js';
import type { Unit } from '../model/unit.js';
import { MTIME_SLACK } from '../util/time.js';
import { isFromEarlierAttempt, type Attempt } from './attempt.js';

/** The attempt with a claim, and without a reply that is still to be written. */
export function asIfClaimed(attempt: Attempt, unit: Unit, now: number): Attempt {
  const { claim, deliverables, dispatchedAt = -Infinity, state } = attempt;
  const { reply } = unit;
  const hasReply = reply && !isFromEarlierAttempt(reply, unit, state) && reply.time + MTIME_SLACK >= dispatchedAt;
  return {
    ...attempt,
    isAtGate: true,
    // The work may have gone on since an earlier stop.
    claim: claim && claim.source !== 'stop' ? claim : { source: 'stop', path: RECEIPTS, at: now, from: now },
    deliverables: deliverables.filter(({ source }) => source !== 'reply' || hasReply),
  };
}
