import jStat from 'jstat';
import { groupBy } from '../../util/collections.js';
import type { Assessment } from '../../model/report.js';
import { DAY, iso } from '../../util/time.js';
import type { State, Verdict } from '../../model/verdict.js';
import { fold } from '../../util/words.js';
import { endedUnits, type EndedUnit } from '../../model/ended-work.js';

export interface SeriesOptions {
  /** Default: `day`. */
  step?: 'day' | 'week';
  /** Default: 35 days, or 12 weeks. */
  points?: number;
  /** With neither, the whole team. */
  agent?: string;
  wave?: string;
}

/** The units that ended from `from` up to, and not including, `to`. A rate or size is `null` where nothing gives one. */
export interface Point {
  from: string;
  to: string;
  units: number;
  outcomes: Partial<Record<Verdict | State, number>>;
  retries: number;
  corrections: number;
  /** From 0 to 1. */
  retryRate: number | null;
  correctionRate: number | null;
  /** The median of reply plus artifacts, over judged units. */
  typicalBytes: number | null;
}

function pointOf(work: readonly EndedUnit[], from: number, to: number): Point {
  const retries = work.filter(({ retried }) => retried).length;
  const corrections = work.filter(({ corrects }) => corrects).length;
  const sizes = work
    .filter(({ replyBytes, artifactBytes }) => (replyBytes ?? artifactBytes) !== undefined)
    .map(({ replyBytes = 0, artifactBytes = 0 }) => replyBytes + artifactBytes);
  const outcomes = groupBy(work, ({ outcome }) => outcome);
  return {
    from: iso(from),
    to: iso(to),
    units: work.length,
    outcomes: Object.fromEntries(Array.from(outcomes, ([outcome, same]) => [outcome, same.length])),
    retries,
    corrections,
    retryRate: work.length > 0 ? retries / work.length : null,
    correctionRate: work.length > 0 ? corrections / work.length : null,
    typicalBytes: sizes.length > 0 ? Math.round(jStat.median(sizes)) : null,
  };
}

const fits = (name: string | undefined, wanted: string | undefined): boolean =>
  wanted === undefined || (name !== undefined && fold(name) === fold(wanted));

/** One point per UTC day or per seven of them, oldest first. The last one ends with the day that holds `now`. */
export function series(units: readonly Assessment[], now: number, options: SeriesOptions = {}): Point[] {
  const { step = 'day', points = step === 'day' ? 35 : 12, agent, wave } = options;
  const length = step === 'day' ? DAY : 7 * DAY;
  const start = (Math.floor(now / DAY) + 1) * DAY - points * length;
  const work = endedUnits(units).filter((one) => one.at <= now && fits(one.agent, agent) && fits(one.wave, wave));
  const byStep = groupBy(work, ({ at }) => Math.floor((at - start) / length));
  return Array.from({ length: points }, (_, index) =>
    pointOf(byStep.get(index) ?? [], start + index * length, start + (index + 1) * length),
  );
}
