import { ruleOf } from '../../rules/traits.js';
import { chart, CHART_TITLES, type Charted } from '../trends/text-chart.js';
import { series } from '../../report/trends/series.js';
import { endOf } from '../../model/ended-work.js';
import { groupBy, countBy } from '../../util/collections.js';
import { countPasses } from '../../model/pass-basis.js';
import type { Assessment } from '../../model/report.js';
import { DAY } from '../../util/time.js';
import { outcomeOf } from '../../model/verdict.js';
import { compare, count, fold } from '../../util/words.js';
import type { AgentRow, Review, ReviewCase } from './page/facts.js';

const MOST_AGENTS = 6;
const [FEWEST_DAYS, MOST_DAYS, MOST_WEEKS] = [35, 60, 60];

/** The pace of work, then whatever a trend was found in. They reach back at least as far as the trends look. */
export function chartsOf(
  units: readonly Assessment[],
  trends: readonly ReviewCase[],
  since: number,
  now: number,
): Review['charts'] {
  const days = Math.max(Math.ceil((now - since) / DAY), FEWEST_DAYS);
  const weeks = series(units, now, { step: 'week', points: Math.min(Math.ceil(days / 7), MOST_WEEKS) });
  const activeWeeks = weeks.length - weeks.findIndex((week) => week.units > 0);
  const isDaily = 7 * activeWeeks <= MOST_DAYS;
  const points = isDaily ? series(units, now, { points: Math.min(days, MOST_DAYS) }) : weeks;
  const measures = new Set<Charted>(['units', ...trends.flatMap(({ code }) => ruleOf(code).chart ?? [])]);
  // One point is no chart.
  if (points.filter((point) => point.units > 0).length < 2) return [];
  return Array.from(measures, (measure) => ({
    title: `${CHART_TITLES[measure]}, by ${isDaily ? 'day' : 'week'}`,
    lines: chart(points, measure),
  })).filter(({ lines }) => lines.length > 0);
}

export function trendUnits(units: readonly Assessment[], now: number): Review['trendUnits'] {
  const within = (days: number): number => units.filter((unit) => endOf(unit).at > now - days * DAY).length;
  return { last7Days: within(7), before: within(FEWEST_DAYS) - within(7) };
}

/** The agents with the most trouble, and the rest as one row. */
export function agentRows(ended: readonly Assessment[]): AgentRow[] {
  if (ended.every(({ agent }) => agent === null)) return [];
  const trouble = (own: Assessment[]): number =>
    own.filter(({ verdict, state }) => verdict !== 'PASS' && state !== 'unverifiable').length;
  const groups = [...groupBy(ended, ({ agent }) => fold(agent ?? ''))]
    .sort(([x, a], [y, b]) => trouble(b) - trouble(a) || b.length - a.length || compare(x, y))
    .map(([, own]) => own);
  // Where every unit has an agent of its own, a row says nothing about the agent.
  if (groups.length > MOST_AGENTS && 2 * groups.length > ended.length) return [];
  const rest = groups.length > MOST_AGENTS + 1 ? groups.splice(MOST_AGENTS) : [];
  const row = (agent: string, own: Assessment[]): AgentRow => ({
    agent,
    units: own.length,
    outcomes: countBy(own, outcomeOf),
    retries: own.filter(({ attempt }) => attempt > 1).length,
    onWord: countPasses(own).word ?? 0,
  });
  return [
    ...groups.map((own) => row(own[0].agent ?? '(nobody)', own)),
    ...(rest.length > 0 ? [row(count(rest.length, 'other'), rest.flat())] : []),
  ];
}
