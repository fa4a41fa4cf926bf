import { series, type Point } from '../trends/series.js';
import { agentsOf, isAddressedTo } from '../../model/agents.js';
import { endOf } from '../../model/ended-work.js';
import { DAY } from '../../util/time.js';
import { VERDICTS, type Outcome } from '../../model/verdict.js';
import { distinct } from './search.js';
import type { Chart, NamedUnit, Query, TrendsAnswer } from './types.js';

const STEPS = { day: { length: DAY, least: 14, most: 35 }, week: { length: 7 * DAY, least: 12, most: 52 } };
const ENDINGS: Outcome[] = [...VERDICTS, 'stalled', 'reported-failure', 'unverifiable'];

const percent = (share: number | null): number | null => (share === null ? null : Math.round(share * 1000) / 10);

function shareOf({ outcomes }: Point, verdict: Outcome): number | null {
  const judged = VERDICTS.reduce((sum, one) => sum + (outcomes[one] ?? 0), 0);
  return judged > 0 ? percent((outcomes[verdict] ?? 0) / judged) : null;
}

/** The series that the trend checks read, ending now, or with the last work if that is longer ago than they reach. */
export function trends(all: readonly NamedUnit[], query: Query, now: number): TrendsAnswer {
  const agents = distinct(all.flatMap(agentsOf));
  const units = all.filter((unit) => !query.agent || isAddressedTo(unit, query.agent));
  const ends = units
    .filter(({ state }) => state !== 'open' && state !== 'withdrawn')
    .map((unit) => endOf(unit).at)
    .filter((at) => at <= now)
    .sort((a, b) => a - b);
  const [earliest, latest] = [ends[0], ends.at(-1)];
  if (earliest === undefined || latest === undefined) return { charts: [], agents };

  const step = query.step === 'week' ? 'week' : 'day';
  const { length, least, most } = STEPS[step];
  const end = now - latest < (most - 1) * length ? now : latest;
  const reach = Math.ceil((end - earliest) / length) + 1;
  const points = series(units, end, { step, points: Math.min(most, Math.max(least, reach)) });
  const days = points.map(({ from }) => from.slice(0, 10));
  const line = (name: string, value: (point: Point) => number | null): Chart['series'][number] => ({
    name,
    values: points.map(value),
  });
  const charts: Omit<Chart, 'days'>[] = [
    {
      title: 'How work ended',
      caption: `Units by the ${step} in which they ended, from ${days[0] ?? ''} (UTC).`,
      kind: 'bars',
      series: ENDINGS.map((name) => line(name, ({ outcomes }) => outcomes[name] ?? 0)),
    },
    {
      title: 'Silent completions and deviations',
      caption: 'As a share of the units that were judged.',
      kind: 'lines',
      unit: '%',
      series: (['FAIL-silent-completion', 'PASS-with-deviation'] as const).map((name) =>
        line(name, (point) => shareOf(point, name)),
      ),
    },
    {
      title: 'Retries and corrections',
      caption: 'The share of units that took another attempt, or that correct an earlier unit.',
      kind: 'lines',
      unit: '%',
      series: [
        line('retries', ({ retryRate }) => percent(retryRate)),
        line('corrections', ({ correctionRate }) => percent(correctionRate)),
      ],
    },
    {
      title: 'Size of finished work',
      caption: "The median of a unit's reply and artifacts together.",
      kind: 'lines',
      unit: ' kB',
      series: [
        line('median', ({ typicalBytes }) => (typicalBytes === null ? null : Math.round(typicalBytes / 10) / 100)),
      ],
    },
  ];
  return {
    charts: charts
      .filter((chart) => chart.series.some(({ values }) => values.some((value) => value !== null)))
      .map((chart) => ({ ...chart, days })),
    agents,
  };
}
