import { CLAIM_COUNTS } from '../../model/claim-record.js';
import { needsFixNow } from '../../model/finding.js';
import { countPasses } from '../../model/pass-basis.js';
import { problemsOf, unacknowledged, type Problem } from '../../model/problem.js';
import { failsIn, outcomeOf, VERDICTS } from '../../model/verdict.js';
import { groupBy } from '../../util/collections.js';
import { DAY, iso } from '../../util/time.js';
import { compare, fold } from '../../util/words.js';
import { doubtOf, topicOf, type Topic } from '../topics.js';
import { GROUPS } from './groups.js';
import { rowOf } from './names.js';
import { ownersOf } from './search.js';
import type { Chart, Frame, TeamData, NamedUnit, UrgentItem, Overview, FirstFew, Tally } from './types.js';

const MOST = { needs: 6, missed: 3, refused: 3, flights: 10, agents: 10 };
const DAYS = { least: 7, most: 30 };

export const first = <Item>(items: readonly Item[], most: number): FirstFew<Item> => ({
  items: items.slice(0, most),
  total: items.length,
});

type NamedProblem = Problem<NamedUnit>;

/** The problems that nobody has decided on, the team's first and then the latest. Each finding on the team counts as one. */
export const undecided = ({ units, teamProblems, baselineBefore }: TeamData): NamedProblem[] =>
  unacknowledged([
    ...teamProblems.flatMap((problem) =>
      problem.findings.map((finding): NamedProblem => ({ ...problem, unit: undefined, findings: [finding] })),
    ),
    ...problemsOf({ units }, baselineBefore),
  ]);

const needsFix = ({ findings }: Problem): boolean => needsFixNow(findings[0]);
const isUrgent = (problem: Problem): boolean => needsFix(problem) && !problem.baseline;
const ownerOf = (problem: Problem): object => problem.unit ?? problem;

export function frameOf(data: TeamData): Omit<Frame, 'commandTemplate'> {
  const open = undecided(data);
  return {
    team: data.team,
    layouts: data.layouts,
    units: data.units.length,
    needs: new Set(open.filter(isUrgent).map(ownerOf)).size,
    missed: open.filter((problem) => topicOf(problem) === 'missed').length,
  };
}

function tallyOf(units: readonly NamedUnit[]): Tally {
  const tally: Tally = {};
  for (const outcome of units.map(outcomeOf)) tally[outcome] = (tally[outcome] ?? 0) + 1;
  return tally;
}

/** Up to a month that ends today, or at the last verdict if that is longer ago. */
function byDay(units: readonly NamedUnit[], now: number): Chart | undefined {
  const dayOf = (at: number): number => Math.floor(at / DAY);
  // A stated time can lie in the future, which must not drag the chart there.
  const judged = groupBy(
    units.filter(({ verdict }) => verdict !== null),
    ({ since }) => dayOf(Math.min(Date.parse(since), now)),
  );
  const active = [...judged.keys()].sort((a, b) => a - b);
  const latest = active.at(-1);
  if (latest === undefined) return undefined;
  const end = dayOf(now) - latest < DAYS.most ? dayOf(now) : latest;
  const start = Math.min(active.find((day) => end - day < DAYS.most) ?? end, end - DAYS.least + 1);
  const days = Array.from({ length: end - start + 1 }, (_, index) => start + index);
  const dates = days.map((day) => iso(day * DAY).slice(0, 10));
  return {
    title: 'Verdicts by day',
    caption: `From ${dates[0] ?? ''} to ${dates.at(-1) ?? ''}, by the day (UTC) on which the work was claimed.`,
    kind: 'bars',
    days: dates,
    series: VERDICTS.map((name) => ({
      name,
      values: days.map((day) => judged.get(day)?.filter(({ verdict }) => verdict === name).length ?? 0),
    })),
  };
}

/** A unit counts under each of its agents. */
function byAgent(units: readonly NamedUnit[]): Overview['byAgent'] {
  const shares = units.flatMap((unit) => ownersOf(unit).map((name) => ({ name, unit })));
  const rows = Array.from(groupBy(shares, ({ name }) => fold(name)).values(), (same) => ({
    agent: same[0].unit.agent && same[0].name,
    own: same.map(({ unit }) => unit),
    trouble: same.filter(({ unit }) => unit.findings.some(needsFixNow)).length,
  })).sort(
    (a, b) =>
      b.trouble - a.trouble ||
      failsIn(b.own) - failsIn(a.own) ||
      b.own.length - a.own.length ||
      compare(a.agent ?? '', b.agent ?? ''),
  );
  return {
    items: rows.slice(0, MOST.agents).map(({ agent, own }) => ({ agent, tally: tallyOf(own) })),
    total: rows.length,
    others: tallyOf([...new Set(rows.slice(MOST.agents).flatMap(({ own }) => own))]),
  };
}

function refusedClaims(units: readonly NamedUnit[]): Overview['refused'] {
  const all = units
    .flatMap((unit) => (unit.firstClaims ?? []).filter(CLAIM_COUNTS.refused).map((claim) => ({ ...claim, unit })))
    .sort((a, b) => compare(b.at, a.at));
  const { items, total } = first(all, MOST.refused);
  return {
    items: items.map(({ unit, at, agents, codes, fixed }) => ({ unit: rowOf(unit), at, agents, codes, fixed })),
    total,
  };
}

const byCode = (some: readonly Problem[]): [string, Problem[]][] =>
  [...groupBy(some, ({ code }) => code)].sort(([, a], [, b]) => b.length - a.length);

const counted = (some: readonly Problem[]): [string, number][] =>
  byCode(some).map(([code, same]) => [code, same.length]);

/** The first screen. However large the team, it is of about the same size. */
export function overview(data: TeamData, now: number): Overview {
  const { units } = data;
  const open = undecided(data);
  const urgent = open.filter(isUrgent);
  const topics = groupBy(open, topicOf);
  const on = (...names: Topic[]): Problem[] => names.flatMap((name) => topics.get(name) ?? []);
  const needs = first([...groupBy(urgent, ownerOf).values()], MOST.needs);
  const flights = first(
    units.filter(GROUPS['in-flight'].has).sort((a, b) => compare(a.nextCheckAt ?? 'never', b.nextCheckAt ?? 'never')),
    MOST.flights,
  );
  return {
    tally: tallyOf(units),
    passes: countPasses(units),
    needs: {
      ...needs,
      items: needs.items.map(([{ unit, findings }]): UrgentItem =>
        unit ? { unit: rowOf(unit), findings: unit.findings.filter(needsFixNow) } : { findings },
      ),
    },
    needsByCode: counted(urgent.filter(({ unit }) => unit)),
    baseline: new Set(open.filter((one) => one.baseline && needsFix(one)).map(ownerOf)).size,
    doubt: doubtOf(units, topics),
    missed: first(
      on('missed').flatMap(({ findings }) => findings),
      MOST.missed,
    ),
    questioned: counted(on('contradicted', 'doubted')),
    refused: refusedClaims(units),
    forReview: byCode(on('wiki')).map(([code, same]) => ({
      code,
      cases: same.length,
      onTeam: same.every(({ unit }) => !unit),
    })),
    flights: {
      ...flights,
      items: flights.items.map((unit) => {
        const { signals, nextCheckAt, claimedAt } = unit;
        return { unit: rowOf(unit), signals, nextCheckAt, claimedAt };
      }),
    },
    waiting: units.filter(GROUPS.waiting.has).length,
    goals: units.filter(GROUPS.goal.has).length,
    byDay: byDay(units, now),
    byAgent: byAgent(units),
  };
}
