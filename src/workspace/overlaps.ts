import type { Unit } from '../model/unit.js';
import { compare, fold } from '../util/words.js';

interface Hold {
  unit: Unit;
  agent: string;
  from: number;
  to: number;
}

/** When the unit let go of its work: at its last word, or else when it would stall. */
export function releasedAt(
  { statusReports, dispatchedAt = -Infinity, deadline, changedAt }: Unit,
  stallAfter: number,
): number {
  const ended = statusReports.find(({ latest }) => latest >= dispatchedAt);
  if (ended) return ended.at;
  if (!deadline) return changedAt + stallAfter;
  return 'at' in deadline ? deadline.at : dispatchedAt + deadline.after;
}

/** For each of the units that hold one file, another agent's unit that held it at the same time. */
export function overlaps(units: Iterable<Unit>, stallAfter: number): Map<string, Unit> {
  const holds = Array.from(units, (unit): Hold => ({
    unit,
    agent: fold(unit.agent ?? ''),
    from: unit.dispatchedBy ?? 0,
    to: releasedAt(unit, stallAfter),
  }))
    .filter(({ from, to }) => from < to)
    .sort((a, b) => a.from - b.from || compare(a.unit.key, b.unit.key));
  const rivals = new Map<string, Unit>();

  // Forwards: of the earlier holds, the one that ends last, and the one that ends last among other agents.
  let longest: Hold[] = [];
  for (const hold of holds) {
    const other = longest.find(({ agent }) => agent !== hold.agent);
    if (other && other.to > hold.from) rivals.set(hold.unit.key, other.unit);
    const [first, ...rest] = [...longest, hold].sort((a, b) => b.to - a.to) as [Hold, ...Hold[]];
    longest = [first, ...rest.filter(({ agent }) => agent !== first.agent).slice(0, 1)];
  }
  // Backwards: of the later holds, the first that is another agent's.
  let next: Hold | undefined;
  let nextOther: Hold | undefined;
  for (const hold of holds.toReversed()) {
    if (next && next.agent !== hold.agent) nextOther = next;
    if (nextOther && nextOther.from < hold.to && !rivals.has(hold.unit.key)) rivals.set(hold.unit.key, nextOther.unit);
    next = hold;
  }
  return rivals;
}
