import jStat from 'jstat';
import { groupBy } from '../../../util/collections.js';
import { DAY, iso } from '../../../util/time.js';
import { compare, fold } from '../../../util/words.js';
import {
  EARLIER,
  LEAST_UNITS,
  RECENT,
  type TrendTest,
  type Measure,
  type WindowTotals,
} from '../../../rules/trends.js';
import { shareRose, valuesFell } from './statistics.js';
import { datable, type EndedUnit } from '../../../model/ended-work.js';

/**
 * A weighted Bonferroni correction: these add up to 4.5%, which leaves a margin under 5%. The team's own tests have
 * fixed shares, so that adding agents costs them no power; the tests of agents and waves divide the last share.
 */
const TEAM_LEVEL: Record<Measure, number> = {
  notHeld: 0.005,
  retries: 0.025,
  corrections: 0.008,
  replySize: 0.001,
  artifactSize: 0.001,
};
const GROUPS_LEVEL = 0.005;

/** With thousands of units a trifling change is significant, so a trend must also be this large. */
const LEAST_RISE = 1.5;
const MOST_LEFT = 0.75;
const LEAST_HITS = 3;
const UNITS_TO_KNOW_AN_AGENT = 5;

interface Result {
  recent: WindowTotals;
  earlier: WindowTotals;
  p: number;
  isLarge: boolean;
}

interface Work {
  at: number;
  agent?: string;
  wave?: string;
}

/** A first claim that could be judged. */
export interface JudgedClaim extends Work {
  didNotHold: boolean;
}

type Tests<One> = [Measure, (recent: One[], earlier: One[]) => Result | undefined][];

const dayOf = ({ at }: Work): number => Math.floor(at / DAY);

function testShare<One extends Work>(recent: One[], earlier: One[], key: keyof One): Result | undefined {
  if (Math.min(recent.length, earlier.length) < LEAST_UNITS) return undefined;
  const side = (work: One[]): Required<WindowTotals> => {
    const hits = work.filter((one) => one[key]).length;
    return { units: work.length, hits, value: hits / work.length };
  };
  const [now, then] = [side(recent), side(earlier)];
  const hasRisen = ({ hits, value }: Required<WindowTotals>): boolean => hits > 0 && value >= then.value * LEAST_RISE;
  // One bad day is an incident. A trend is still there with any one day left out.
  const outlastsAnyDay = [...new Set(recent.map(dayOf))]
    .map((day) => recent.filter((one) => dayOf(one) !== day))
    .every((rest) => rest.length < LEAST_UNITS || hasRisen(side(rest)));
  const isLarge = now.hits >= LEAST_HITS && hasRisen(now) && outlastsAnyDay;
  return { recent: now, earlier: then, p: shareRose(now, then), isLarge };
}

function testSize(
  allRecent: EndedUnit[],
  allEarlier: EndedUnit[],
  key: 'replyBytes' | 'artifactBytes',
): Result | undefined {
  const sized = (work: EndedUnit[]): EndedUnit[] => work.filter((one) => one[key] !== undefined);
  const [recent, earlier] = [sized(allRecent), sized(allEarlier)];
  if (Math.min(recent.length, earlier.length) < LEAST_UNITS) return undefined;
  const bytes = (one: EndedUnit): number => one[key] ?? 0;
  // Each size is set against its agent's usual one, so that a terse agent getting busier is not work getting thinner.
  const byAgent = groupBy([...recent, ...earlier], ({ agent = '' }) => fold(agent));
  const peers = groupBy([...recent, ...earlier], ({ agent = '' }) =>
    (byAgent.get(fold(agent))?.length ?? 0) >= UNITS_TO_KNOW_AN_AGENT ? fold(agent) : '',
  );
  const relative = new Map<EndedUnit, number>();
  for (const work of peers.values()) {
    const usual = Math.max(jStat.median(work.map(bytes)), 1);
    for (const one of work) relative.set(one, bytes(one) / usual);
  }
  const scaled = (work: EndedUnit[]): number[] => work.map((one) => relative.get(one) ?? 1);
  const side = (work: EndedUnit[]): WindowTotals => ({
    units: work.length,
    value: Math.round(jStat.median(work.map(bytes))),
  });
  const [now, then] = [side(recent), side(earlier)];
  const isLarge =
    now.value <= then.value * MOST_LEFT && jStat.median(scaled(recent)) <= jStat.median(scaled(earlier)) * MOST_LEFT;
  return { recent: now, earlier: then, p: valuesFell(scaled(recent), scaled(earlier)), isLarge };
}

const UNIT_TESTS: Tests<EndedUnit> = [
  ['retries', (recent, earlier) => testShare(recent, earlier, 'retried')],
  ['corrections', (recent, earlier) => testShare(recent, earlier, 'corrects')],
  ['replySize', (recent, earlier) => testSize(recent, earlier, 'replyBytes')],
  ['artifactSize', (recent, earlier) => testSize(recent, earlier, 'artifactBytes')],
];
const CLAIM_TESTS: Tests<JudgedClaim> = [['notHeld', (recent, earlier) => testShare(recent, earlier, 'didNotHold')]];

interface Scope<One> extends Pick<TrendTest, 'scope' | 'name' | 'against'> {
  recent: One[];
  earlier: One[];
}

function scopesOf<One extends Work>(recent: One[], earlier: One[]): Scope<One>[] {
  const groups = (['agent', 'wave'] as const).flatMap((scope) => {
    const nameOf = (one: One): string => fold(one[scope] ?? '');
    const before = groupBy(earlier, nameOf);
    return [...groupBy(recent, nameOf)]
      .filter(([name]) => name !== '')
      .sort(([a], [b]) => compare(a, b))
      .map(([name, own]): Scope<One> => {
        const past = before.get(name) ?? [];
        // Most waves last only days, and so have no past of their own.
        const against = scope === 'wave' && past.length < LEAST_UNITS ? 'team' : 'itself';
        return {
          scope,
          name: own[0][scope] ?? name,
          against,
          recent: own,
          earlier: against === 'team' ? earlier : past,
        };
      });
  });
  const isWholeTeam = (one: Scope<One>): boolean =>
    one.recent.length === recent.length && one.earlier.length === earlier.length;
  return [
    { scope: 'team', name: 'team', against: 'itself', recent, earlier },
    ...groups.filter((one) => !isWholeTeam(one)),
  ];
}

function resultsOf<One extends Work>(
  work: readonly One[],
  split: number,
  tests: Tests<One>,
): (Result & Pick<TrendTest, 'scope' | 'name' | 'against' | 'measure'>)[] {
  const scopes = scopesOf(
    work.filter(({ at }) => at > split),
    work.filter(({ at }) => at <= split),
  );
  return scopes.flatMap(({ recent, earlier, ...scope }) =>
    tests.flatMap(([measure, test]) => {
      // A wave of small jobs is not thin, so only its rates are held against the team's.
      const result = scope.against === 'team' && measure.endsWith('Size') ? undefined : test(recent, earlier);
      return result ? [{ ...scope, measure, ...result }] : [];
    }),
  );
}

/** Every test that there are units enough for: the last 7 days against the 28 before. `work` is oldest first. */
export function comparisons(work: readonly EndedUnit[], now: number, claims: readonly JudgedClaim[] = []): TrendTest[] {
  const [from, split] = [now - RECENT - EARLIER, now - RECENT];
  const isInWindow = ({ at }: Work): boolean => at > from && at <= now;
  const results = [
    ...resultsOf(datable(work.filter(isInWindow)), split, UNIT_TESTS),
    ...resultsOf(claims.filter(isInWindow), split, CLAIM_TESTS),
  ];
  const groupTests = results.filter(({ scope }) => scope !== 'team').length;
  const window = { from: iso(from), split: iso(split), to: iso(now) };
  return results.map(({ isLarge, ...result }) => {
    const level = result.scope === 'team' ? TEAM_LEVEL[result.measure] : GROUPS_LEVEL / groupTests;
    return { ...result, window, level, isTrend: isLarge && result.p <= level };
  });
}
