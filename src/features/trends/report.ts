import { count } from '../../util/words.js';
import { section, type Block, type Text } from '../../report/blocks.js';
import { problemsOf } from '../../model/problem.js';
import { entries } from '../../report/entries.js';
import type { Finding } from '../../model/report.js';
import { runTimedRules } from '../../rules/run.js';
import { LEAST_UNITS, pText, scopeText, sideText, type TrendTest, type Measure } from '../../rules/trends.js';

const MEASURES: Record<Measure, string> = {
  notHeld: 'claims that did not hold',
  retries: 'retries',
  corrections: 'corrections',
  replySize: 'reply size',
  artifactSize: 'artifact size',
};

/** In the order of the tests. */
export const trendFindings = (tests: readonly TrendTest[]): Finding[] =>
  tests
    .flatMap((test) => runTimedRules('trends', { tests: [test], now: Date.parse(test.window.to) }))
    .map(({ finding }) => finding);

/** The answer first: which trends there are, or that there is none, or that nobody can tell yet. */
export function trendVerdict(comparisons: readonly TrendTest[]): Block[] {
  const trends = problemsOf({ findings: trendFindings(comparisons) });
  if (trends.length > 0) return section('Trends', { list: entries(trends) });
  if (comparisons.length > 0)
    return [
      {
        paragraph: [
          { text: 'No trend', tone: 'good' },
          ` in ${count(comparisons.length, 'test')} of the last 7 days against the 28 before.`,
        ],
      },
    ];
  return [
    {
      paragraph: `Too few dated units to test for a trend: it takes ${LEAST_UNITS} that ended in the last 7 days, and ${LEAST_UNITS} in the 28 before.`,
    },
  ];
}

export function comparisonTable(comparisons: readonly TrendTest[]): Block[] {
  const row = (one: TrendTest): Text[] => [
    scopeText(one),
    one.isTrend ? { text: `${MEASURES[one.measure]}: trend`, tone: 'warn' } : MEASURES[one.measure],
    sideText(one.recent),
    `${sideText(one.earlier)}${one.against === 'team' ? ', the team' : ''}`,
    pText(one.p),
  ];
  return section('Tests', {
    columns: ['who', 'measure', 'last 7 days', '28 days before', 'p'],
    rows: comparisons.map(row),
  });
}
