import jStat from 'jstat';
import { groupBy } from '../../util/collections.js';
import type { Assessment } from '../../model/report.js';
import { DAY, iso } from '../../util/time.js';
import type { State, Verdict } from '../../model/verdict.js';
import { count, fold } from '../../util/words.js';
import { isAddressedTo } from '../../model/agents.js';
import { didNotHold, firstClaimsIn, isClaimBy, recordOf, type ClaimRecord } from '../../model/claim-record.js';
import type { FirstClaim } from '../../model/first-claim.js';
import { copiedUnits, endedUnits, type EndedUnit } from '../../model/ended-work.js';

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
  /** The first claims made in that time, whatever has become of their units, and the share that did not hold. */
  firstClaims: ClaimRecord;
  notHeldRate: number | null;
}

function pointOf(work: readonly EndedUnit[], claims: readonly FirstClaim[], from: number, to: number): Point {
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
    firstClaims: recordOf(claims),
    notHeldRate: claims.length > 0 ? claims.filter(didNotHold).length / claims.length : null,
  };
}

export const unitsOfWave = (units: readonly Assessment[], wave?: string): Assessment[] =>
  units.filter((unit) => wave === undefined || fold(unit.wave ?? '') === fold(wave));

export const claimsOfAgent = (units: readonly Assessment[], agent?: string): FirstClaim[] =>
  firstClaimsIn(units).filter((claim) => agent === undefined || isClaimBy(claim, agent));

/** What a series counts, up to `now`. `units` is the whole team, and those dated only by a copy are left out. */
export function datedWork(
  units: readonly Assessment[],
  now: number,
  { agent, wave }: SeriesOptions,
): { work: EndedUnit[]; claims: FirstClaim[]; undated: number } {
  const copied = copiedUnits(units);
  const isTheirs = (unit: Assessment): boolean => agent === undefined || isAddressedTo(unit, agent);
  const dated = unitsOfWave(units, wave).filter((unit) => !copied.has(unit));
  return {
    work: endedUnits(dated.filter(isTheirs)).filter(({ at }) => at <= now),
    claims: claimsOfAgent(dated, agent).filter(({ at }) => Date.parse(at) <= now),
    undated: unitsOfWave([...copied], wave).filter(isTheirs).length,
  };
}

export const undatedText = (undated: number): string =>
  `${count(undated, 'unit')} can be dated only by when the files were copied, and ${undated === 1 ? 'is' : 'are'} left out of trends and charts.`;

/** One point per UTC day or per seven of them, oldest first. The last one ends with the day that holds `now`. */
export function series(units: readonly Assessment[], now: number, options: SeriesOptions = {}): Point[] {
  const { step = 'day', points = step === 'day' ? 35 : 12 } = options;
  const length = step === 'day' ? DAY : 7 * DAY;
  const start = (Math.floor(now / DAY) + 1) * DAY - points * length;
  const { work, claims } = datedWork(units, now, options);
  const stepOf = (at: number): number => Math.floor((at - start) / length);
  const workIn = groupBy(work, ({ at }) => stepOf(at));
  const claimsIn = groupBy(claims, ({ at }) => stepOf(Date.parse(at)));
  return Array.from({ length: points }, (_, index) =>
    pointOf(workIn.get(index) ?? [], claimsIn.get(index) ?? [], start + index * length, start + (index + 1) * length),
  );
}
