import type { Assessment } from './report.js';
import { SECOND } from '../util/time.js';
import { outcomeOf, type State, type Verdict } from './verdict.js';

interface Dated {
  at: number;
  /** The time is a file's, which a copy or a clone resets, and not one that the work states. */
  isFileTime: boolean;
}

/** A unit that has ended, reduced to what series and trends count. */
export interface EndedUnit extends Dated {
  agent?: string;
  wave?: string;
  outcome: Verdict | State;
  retried: boolean;
  corrects: boolean;
  /** Only of judged units. */
  replyBytes?: number;
  artifactBytes?: number;
}

export function endOf({ claimedAt, since, signals, deliverables }: Assessment): Dated {
  const at = claimedAt ?? since;
  const isFileTime = claimedAt === undefined || [...signals, ...deliverables].some((file) => file.at === at);
  return { at: Date.parse(at), isFileTime };
}

export const hasEnded = ({ state }: Assessment): boolean => state !== 'open' && state !== 'withdrawn';

/** Its end. A file's time is as good as a stated one if the record saw the unit change. */
function dateOf(unit: Assessment): Dated {
  const { at, isFileTime } = endOf(unit);
  return { at, isFileTime: isFileTime && !unit.firstClaims?.some(({ watched }) => watched) };
}

function sizesOf({ state, signals, deliverables }: Assessment): Pick<EndedUnit, 'replyBytes' | 'artifactBytes'> {
  if (state !== 'judged') return {};
  const reply = signals.find(({ name, seen }) => name === 'outbox' && seen);
  const sizes = deliverables.flatMap(({ path, foundAt = path, bytes }) =>
    bytes === undefined || foundAt === reply?.path ? [] : [bytes],
  );
  return {
    replyBytes: reply?.bytes,
    artifactBytes: sizes.length > 0 ? sizes.reduce((sum, bytes) => sum + bytes) : undefined,
  };
}

/** The units that have ended one way or another, oldest first. */
export const endedUnits = (units: readonly Assessment[]): EndedUnit[] =>
  units
    .filter(hasEnded)
    .map((unit): EndedUnit => {
      const [{ at, isFileTime }, { replyBytes, artifactBytes }] = [dateOf(unit), sizesOf(unit)];
      return {
        at,
        isFileTime,
        agent: unit.agent ?? undefined,
        wave: unit.wave,
        outcome: outcomeOf(unit),
        retried: unit.attempt > 1,
        corrects: unit.corrects !== undefined && unit.corrects.length > 0,
        replyBytes,
        artifactBytes,
      };
    })
    .sort((a, b) => a.at - b.at);

const COPIED = { units: 10, within: 2 * SECOND };

/** Leaves out units whose files all bear one moment: that is when they were copied, not when they were done. */
export function datable<One extends Dated>(work: readonly One[]): One[] {
  const byFile = work.filter(({ isFileTime }) => isFileTime);
  const copied = new Set<One>();
  for (const [index, first] of byFile.entries()) {
    const run = byFile.slice(index, index + COPIED.units);
    if ((run[COPIED.units - 1]?.at ?? Infinity) - first.at <= COPIED.within) for (const one of run) copied.add(one);
  }
  return work.filter((one) => !copied.has(one));
}

/** The ended units that are dated only by a copy. It takes the whole team to tell. */
export function copiedUnits(units: readonly Assessment[]): Set<Assessment> {
  const ended = units.filter(hasEnded).map((unit) => ({ unit, ...dateOf(unit) }));
  const dated = new Set(datable(ended.sort((a, b) => a.at - b.at)));
  return new Set(ended.flatMap((one) => (dated.has(one) ? [] : one.unit)));
}
