// Tests of the last week against the four before, and the wording that the rules on trends share.
import { DAY } from '../util/time.js';
import { count, formatNumber } from '../util/words.js';
import type { TimedFindingText } from './rule.js';

export const RECENT = 7 * DAY;
export const EARLIER = 28 * DAY;
/** In each window. */
export const LEAST_UNITS = 10;

export type Measure = 'notHeld' | 'retries' | 'corrections' | 'replySize' | 'artifactSize';

/** `value` is the share of units that are hits or, for a size, the median in bytes. */
export interface WindowTotals {
  units: number;
  hits?: number;
  value: number;
}

/** One test of the recent window against the earlier one. */
export interface TrendTest {
  scope: 'team' | 'agent' | 'wave';
  name: string;
  /** Whose earlier units it is held against. */
  against: 'itself' | 'team';
  measure: Measure;
  window: { from: string; split: string; to: string };
  recent: WindowTotals;
  earlier: WindowTotals;
  p: number;
  /** What `p` must not exceed, given how many tests were run. */
  level: number;
  isTrend: boolean;
}

export const scopeText = ({ scope, name }: Pick<TrendTest, 'scope' | 'name'>): string =>
  scope === 'team' ? 'the team' : scope === 'wave' ? `wave ${name}` : name;

export const sideText = ({ units, hits, value }: WindowTotals): string =>
  hits === undefined
    ? `${count(value, 'byte')} over ${count(units, 'unit')}`
    : `${formatNumber(hits)} of ${count(units, 'unit')} (${Math.round(value * 100)}%)`;

export const pText = (p: number): string => (p < 0.0001 ? '< 0.0001' : String(Number(p.toPrecision(2))));

function describe(test: TrendTest, what: string, advice: string, since: number): TimedFindingText {
  const { name, recent, earlier, window, against, p } = test;
  const lately =
    recent.hits === undefined
      ? `the median size of the ${what} was ${sideText(recent)}`
      : `${sideText(recent)} ${what}`;
  const before = `${sideText(earlier)} ${against === 'team' ? 'for the team ' : ''}in the 28 days before`;
  const [from, split, to] = [window.from.slice(0, 10), window.split.slice(0, 10), window.to.slice(0, 10)];
  return {
    since,
    subject: name,
    message: `For ${scopeText(test)}, ${lately} in the 7 days to ${to}, against ${before} (p ${p < 0.0001 ? '' : '= '}${pText(p)}).`,
    recommendation: advice,
    evidence: [
      {
        path: '.',
        expected: `${sideText(earlier)}, ${from} to ${split}`,
        observed: `${sideText(recent)}, ${split} to ${to}`,
      },
    ],
  };
}

/** A check for trends in some measures. `wording` says of each what it counts or sizes. */
export const trendCheck =
  (wording: Partial<Record<Measure, string>>, advice: string) =>
  ({ tests, now }: { tests: readonly TrendTest[]; now: number }): TimedFindingText[] =>
    tests.flatMap((test) => {
      const what = wording[test.measure];
      return test.isTrend && what ? [describe(test, what, advice, now)] : [];
    });
