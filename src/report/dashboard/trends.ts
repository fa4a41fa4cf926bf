import { claimsOfAgent, datedWork, series, type Point } from '../trends/series.js';
import { agentsOf } from '../../model/agents.js';
import { firstClaimsIn, teamRecordOf } from '../../model/claim-record.js';
import { raisedOn } from '../../rules/traits.js';
import { DAY } from '../../util/time.js';
import { VERDICTS, type Outcome } from '../../model/verdict.js';
import { fold } from '../../util/words.js';
import { first } from './overview.js';
import { distinct } from './search.js';
import type { Chart, NamedUnit, Query, TeamData, TrendsAnswer } from './types.js';

const STEPS = { day: { length: DAY, least: 14, most: 35 }, week: { length: 7 * DAY, least: 12, most: 52 } };
const MOST = { findings: 10, agents: 20 };
const ENDINGS: Outcome[] = [...VERDICTS, 'stalled', 'reported-failure', 'unverifiable'];

const percent = (share: number | null): number | null => (share === null ? null : Math.round(share * 1000) / 10);

function shareOf({ outcomes }: Point, verdict: Outcome): number | null {
  const judged = VERDICTS.reduce((sum, one) => sum + (outcomes[one] ?? 0), 0);
  return judged > 0 ? percent((outcomes[verdict] ?? 0) / judged) : null;
}

const isOverTime = raisedOn('trends', 'streaks');

/** What the auditor found in the team's work over time, each agent's record, and the charts. */
export function trends({ units, teamProblems }: TeamData, query: Query, now: number): TrendsAnswer {
  const agent = query.agent === '' ? undefined : query.agent;
  const { work, claims, undated } = datedWork(units, now, { agent });
  const times = [...work.map(({ at }) => at), ...claims.map(({ at }) => Date.parse(at))].sort((a, b) => a - b);
  const record = teamRecordOf(claimsOfAgent(units, agent));
  const found = teamProblems
    .filter((problem) => isOverTime(problem) && (agent === undefined || fold(problem.subject) === fold(agent)))
    .flatMap(({ findings }) => findings);
  return {
    findings: first(found, MOST.findings),
    record: { team: record.team, agents: first(record.agents, MOST.agents) },
    charts: chartsOf(units, times, { step: query.step === 'week' ? 'week' : 'day', agent }, now),
    undated,
    agents: distinct([...units.flatMap(agentsOf), ...firstClaimsIn(units).flatMap((claim) => claim.agents)]),
  };
}

/** The series that the trend checks read, ending now, or with the last of `times` if that is longer ago than they reach. */
function chartsOf(
  units: readonly NamedUnit[],
  times: readonly number[],
  { step, agent }: { step: keyof typeof STEPS; agent?: string },
  now: number,
): Chart[] {
  const [earliest, latest] = [times[0], times.at(-1)];
  if (earliest === undefined || latest === undefined) return [];
  const { length, least, most } = STEPS[step];
  const end = now - latest < (most - 1) * length ? now : latest;
  const reach = Math.ceil((end - earliest) / length) + 1;
  const points = series(units, end, { step, agent, points: Math.min(most, Math.max(least, reach)) });
  const days = points.map(({ from }) => from.slice(0, 10));
  const line = (name: string, value: (point: Point) => number | null): Chart['series'][number] => ({
    name,
    values: points.map(value),
  });
  const charts: Omit<Chart, 'days'>[] = [
    {
      title: 'How work ended',
      caption: `Units by the ${step} in which they ended, from ${days[0] ?? ''} (UTC), and by how they stand now.`,
      kind: 'bars',
      series: ENDINGS.map((name) => line(name, ({ outcomes }) => outcomes[name] ?? 0)),
    },
    {
      title: 'Claims that did not hold',
      caption: `As a share of the first claims of the ${step}. Fixing the work lowers only the second line.`,
      kind: 'lines',
      unit: '%',
      series: [
        line('the first time', ({ notHeldRate }) => percent(notHeldRate)),
        line('and not fixed since', ({ firstClaims: { claims, notHeld, fixed } }) =>
          percent(claims > 0 ? (notHeld - fixed) / claims : null),
        ),
      ],
    },
    {
      title: 'Silent completions and deviations',
      caption: 'As a share of the units that were judged, as they stand now.',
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
  return charts
    .filter((chart) => chart.series.some(({ values }) => values.some((value) => value !== null)))
    .map((chart) => ({ ...chart, days }));
}
