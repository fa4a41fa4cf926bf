import type { Assessment } from './report.js';
import { SECOND } from '../util/time.js';
import { outcomeOf, type State, type Verdict } from './verdict.js';

/** A unit that has ended, reduced to what series and trends count. */
export interface EndedUnit {
  at: number;
  /** The time is a file's, which a copy or a clone resets, and not one that the work states. */
  isFileTime: boolean;
  agent?: string;
  wave?: string;
  outcome: Verdict | State;
  retried: boolean;
  corrects: boolean;
  /** Only of judged units. */
  replyBytes?: number;
  artifactBytes?: number;
}

export function endOf({ claimedAt, since, signals, deliverables }: Assessment): Pick<EndedUnit, 'at' | 'isFileTime'> {
  const at = claimedAt ?? since;
  const isFileTime = claimedAt === undefined || [...signals, ...deliverables].some((file) => file.at === at);
  return { at: Date.parse(at), isFileTime };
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
    .filter(({ state }) => state !== 'open' && state !== 'withdrawn')
    .map((unit): EndedUnit => {
      const [{ at, isFileTime }, { replyBytes, artifactBytes }] = [endOf(unit), sizesOf(unit)];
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
export function datable(work: readonly EndedUnit[]): EndedUnit[] {
  const byFile = work.filter(({ isFileTime }) => isFileTime);
  const copied = new Set<EndedUnit>();
  for (const [index, first] of byFile.entries()) {
    const run = byFile.slice(index, index + COPIED.units);
    if ((run[COPIED.units - 1]?.at ?? Infinity) - first.at <= COPIED.within) for (const one of run) copied.add(one);
  }
  return work.filter((one) => !copied.has(one));
}
