import type { Receipt } from '../model/receipt.js';
import type { Unit } from '../model/unit.js';
import { fold } from '../model/words.js';

const startOf = ({ dispatchedAt, brief }: Unit): number => dispatchedAt ?? brief.time;

const endOf = ({ statements, dispatchedAt = -Infinity }: Unit): number | undefined =>
  statements.find(({ latest }) => latest >= dispatchedAt)?.at;

/**
 * The last receipt that speaks of the unit, among those that name it or only its agent, oldest first.
 * `siblings` are all of that agent's units.
 */
export function lastWordOn(
  unit: Unit,
  receipts: readonly Receipt[],
  siblings: ReadonlySet<Unit>,
  stopGrace: number,
): Receipt | undefined {
  const isOwn = ({ subagent }: Receipt): boolean => subagent === undefined || fold(subagent) === fold(unit.agent ?? '');
  const endsTurn = (receipt: Receipt): boolean =>
    receipt.kind !== 'activity' && receipt.kind !== 'end' && isOwn(receipt);

  // A unit that ended during the turn explains the stop, which is then no claim on the one queued behind it.
  const isSoleWork = (at: number, turnBegan: number): boolean =>
    unit.started &&
    startOf(unit) <= at &&
    (endOf(unit) === undefined || unit.attempt > 1) &&
    [...siblings].every((other) => {
      const end = endOf(other);
      return other === unit || startOf(other) > at || (end === undefined ? !other.started : end < turnBegan);
    });

  return receipts.findLast((receipt, index) => {
    if (receipt.kind === 'activity') return true;
    if (!endsTurn(receipt)) return false;
    if (receipt.unit !== undefined) return true;
    const previous = receipts.slice(0, index).findLast(endsTurn);
    return isSoleWork(receipt.at, previous?.at ?? receipt.at - stopGrace);
  });
}
