import type { Finding } from '../model/report.js';
import { DAY } from '../util/time.js';
import { count, formatNumber } from '../util/words.js';
import { finding } from './run.js';

export const RECENT = 7 * DAY;
export const EARLIER = 28 * DAY;
/** On each side. */
export const LEAST_UNITS = 10;

export type Measure = 'retries' | 'corrections' | 'replySize' | 'artifactSize';

/** `value` is the share of units that are hits or, for a size, the median in bytes. */
export interface Side {
  units: number;
  hits?: number;
  value: number;
}

/** One test of the recent window against the earlier one. */
export interface Comparison {
  scope: 'team' | 'agent' | 'wave';
  name: string;
  /** Whose earlier units it is held against. */
  against: 'itself' | 'team';
  measure: Measure;
  window: { from: string; split: string; to: string };
  recent: Side;
  earlier: Side;
  p: number;
  /** What `p` must not exceed, given how many tests were run. */
  level: number;
  isTrend: boolean;
}

const THINNING = 'Read a few recent ones beside older ones: either the work got smaller, or it is being cut short.';
const WORDING = {
  retries: {
    code: 'retries-rising',
    what: 'took another attempt',
    advice: 'Read why the first attempts were sent back, and mend what their briefs or tools have in common.',
  },
  corrections: {
    code: 'corrections-rising',
    what: 'corrected earlier work',
    advice: 'Read what the corrections mend, and add a check for it to the briefs of the work that they correct.',
  },
  replySize: { code: 'completions-thinning', what: 'reply', advice: THINNING },
  artifactSize: { code: 'completions-thinning', what: 'artifacts', advice: THINNING },
} as const;

export const scopeText = ({ scope, name }: Pick<Comparison, 'scope' | 'name'>): string =>
  scope === 'team' ? 'the team' : scope === 'wave' ? `wave ${name}` : name;

export const sideText = ({ units, hits, value }: Side): string =>
  hits === undefined
    ? `${count(value, 'byte')} over ${count(units, 'unit')}`
    : `${formatNumber(hits)} of ${count(units, 'unit')} (${Math.round(value * 100)}%)`;

export const pText = (p: number): string => (p < 0.0001 ? '< 0.0001' : String(Number(p.toPrecision(2))));

export function trendFinding(comparison: Comparison): Finding {
  const { name, measure, recent, earlier, window, against, p } = comparison;
  const { code, what, advice } = WORDING[measure];
  const lately =
    recent.hits === undefined
      ? `the median size of the ${what} was ${sideText(recent)}`
      : `${sideText(recent)} ${what}`;
  const before = `${sideText(earlier)} ${against === 'team' ? 'for the team ' : ''}in the 28 days before`;
  const [from, split, to] = [window.from.slice(0, 10), window.split.slice(0, 10), window.to.slice(0, 10)];
  return finding(code, {
    subject: name,
    message: `For ${scopeText(comparison)}, ${lately} in the 7 days to ${to}, against ${before} (p ${p < 0.0001 ? '' : '= '}${pText(p)}).`,
    recommendation: advice,
    evidence: [
      {
        path: '.',
        expected: `${sideText(earlier)}, ${from} to ${split}`,
        observed: `${sideText(recent)}, ${split} to ${to}`,
      },
    ],
  });
}
