import { isGoodNews } from '../../../rules/traits.js';
import { groupBy } from '../../../util/collections.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../util/time.js';
import { FAIL, type State, type Verdict } from '../../../model/verdict.js';
import { truncate, count, fold, formatNumber } from '../../../util/words.js';
import { outcomeText, section, type Block, type Inline, type Item } from '../../../report/blocks.js';
import { share } from '../../dataset/compare-report.js';
import { recordTable, recordText } from '../../../report/claim-record.js';
import { undatedText } from '../../../report/trends/series.js';
import { passesText } from '../../../report/pass-basis.js';
import { tallyText } from '../../../report/summary.js';
import { caseLine, decisionsSection, lessonsSection, proposalsSection } from './case-sections.js';
import type { AgentRow, CountedUnit, Outcomes, OwnRecord, Review, ReviewCase } from './facts.js';
import { gateSection } from './gate-section.js';
import { counting, historyLink, linked, targetOf } from './link-text.js';

const MOST_LISTED = 5;

const total = (outcomes: Outcomes): number => Object.values(outcomes).reduce((sum, one) => sum + one, 0);
const minute = (at: string): string => at.slice(0, 16).replace('T', ' ');

function roughly(ms: number): string {
  const units = [[DAY, 'day'], [HOUR, 'hour'], [MINUTE, 'minute']] as const; // prettier-ignore
  const [size, name] = units.find(([size]) => ms >= 2 * size) ?? [SECOND, 'second'];
  return count(Math.round(ms / size), name);
}

function opening({ from, to, ended, endedBefore, passes: bases, inProgress, lastEndedAt, counted }: Review): Block[] {
  const [now, before] = [total(ended), total(endedBefore)];
  const tally = tallyText(new Map(Object.entries(ended) as [Verdict | State, number][]), (outcome) =>
    targetOf(counted.ended.filter(endedAs(outcome))),
  );
  const quiet = lastEndedAt ? `No unit ended; the last one did on ${lastEndedAt.slice(0, 10)}.` : 'No unit ended.';
  const passes = (outcomes: Outcomes): string => share(outcomes.PASS ?? 0, total(outcomes));
  const basis = passesText(bases, (wanted) => targetOf(counted.ended.filter((unit) => unit.basis === wanted)));
  return [
    { heading: `Team review, ${to.slice(0, 10)}`, level: 1 },
    {
      paragraph: [
        `From ${minute(from)} to ${minute(to)} UTC. `,
        ...(now > 0 ? [counting(count(now, 'unit'), counted.ended), ' ended: ', ...tally, '.'] : [quiet]),
        ...(inProgress > 0 ? [' ', counting(`${formatNumber(inProgress)} still open`, counted.open), '.'] : []),
        now > 0 && before > 0
          ? ` Clean passes: ${passes(ended)}, against ${passes(endedBefore)} in the period before.`
          : '',
      ],
    },
    ...(basis.length > 0 ? [{ paragraph: basis }] : []),
    ...(counted.claims.length > 0 ? [{ paragraph: recordText(counted.claims, counting) }] : []),
  ];
}

function listed(cases: readonly ReviewCase[], none: string): Block {
  const rest = cases.slice(MOST_LISTED);
  const more = rest.length > 0 ? [{ text: ['And ', counting(`${formatNumber(rest.length)} more`, rest), '.'] }] : [];
  const item = (one: ReviewCase): Item =>
    isGoodNews(one)
      ? { text: caseLine(one) }
      : {
          text: [{ text: one.code, tone: 'warn' }, ' ', ...[caseLine(one)].flat()],
          details: [{ text: `To do: ${one.recommendation}`, tone: 'faint' }],
        };
  return cases.length > 0 ? { list: [...cases.slice(0, MOST_LISTED).map(item), ...more] } : { paragraph: none };
}

const endedAs =
  (...kinds: (Verdict | State)[]) =>
  ({ outcome }: CountedUnit): boolean =>
    kinds.includes(outcome);

const MEASURES: Record<string, (unit: CountedUnit) => boolean> = {
  units: () => true,
  FAIL: endedAs(FAIL),
  'stalled or failed': endedAs('stalled', 'reported-failure'),
  'deviation or anomaly': endedAs('PASS-with-deviation', 'PASS-with-anomaly'),
  PASS: endedAs('PASS'),
  unverifiable: endedAs('unverifiable'),
  'passed on its word': ({ basis }) => basis === 'word',
  retried: ({ retried }) => retried,
};

function agentTable(agents: readonly AgentRow[], ended: readonly CountedUnit[]): Block {
  const rows = new Map(agents.map((row) => [fold(row.agent), row]));
  // The last row gathers the agents that have none of their own.
  const byRow = groupBy(ended, ({ agent }) => rows.get(fold(agent ?? '(nobody)')) ?? agents.at(-1));
  const measures = Object.entries(MEASURES).filter(([, counts]) => ended.some(counts));
  const cell = (some: CountedUnit[]): Inline => (some.length > 0 ? counting(formatNumber(some.length), some) : '0');
  return {
    columns: ['agent', ...measures.map(([name]) => name)],
    rows: agents.map((row) => [row.agent, ...measures.map(([, counts]) => cell(byRow.get(row)?.filter(counts) ?? []))]),
  };
}

function noTrend(units: Review['trendUnits']): string {
  if (!units) return 'Trends are not looked for: checks.health is off.';
  const basis = `${count(units.last7Days, 'dated unit')} in the last 7 days, and ${formatNumber(units.before)} in the 28 before`;
  return units.last7Days > 0 && units.before > 0
    ? `No trend stands out from chance, on ${basis}.`
    : `There is nothing to compare: ${basis}.`;
}

function trendsSection({ trends, trendUnits, charts, agents, undated, counted }: Review): Block[] {
  return section(
    'Trends',
    listed(trends, noTrend(trendUnits)),
    ...charts.flatMap(({ title, lines }): Block[] => [{ paragraph: `${title}:` }, { preformatted: lines }]),
    ...(undated > 0 ? [{ paragraph: undatedText(undated) }] : []),
    agentTable(agents, counted.ended),
  );
}

function watchItem({ watching }: OwnRecord, { from, to }: Review): Item {
  if (!watching) return { text: 'Time not watching: all of it. No monitor has run on this home.' };
  const { since, missedMs, gaps } = watching;
  const late = since > from ? ` The record begins at ${minute(since)} UTC.` : '';
  const period = roughly(Date.parse(to) - Date.parse(since));
  const length = (gap: { from: string; to: string }): number => Date.parse(gap.to) - Date.parse(gap.from);
  const missed = gaps.length > 0 ? `${roughly(missedMs)} of ${period}, in ${count(gaps.length, 'gap')}` : 'none';
  return {
    text: `Time not watching: ${missed}.${late}`,
    details: gaps
      .toSorted((a, b) => length(b) - length(a))
      .slice(0, 3)
      .map((gap) => `${roughly(length(gap))} from ${minute(gap.from)} UTC (${gap.cause})`),
  };
}

function ownSection(review: Review): Block[] {
  const { auditor, ended } = review;
  const { overruled, acknowledged, unverifiable, unverifiableReason } = auditor;
  const acks = acknowledged > 0 ? ` Acknowledged and left standing: ${formatNumber(acknowledged)}.` : '';
  return section("The auditor's own record", {
    list: [
      {
        text: `Verdicts that people overruled: ${overruled.length > 0 ? formatNumber(overruled.length) : 'none'}.${acks}`,
        details: overruled
          .slice(0, MOST_LISTED)
          .map(({ id, from, to, reason, ...link }) => [
            linked(id, link),
            ': ',
            outcomeText(from),
            ' to ',
            outcomeText(to),
            `. ${truncate(reason, 200)}`,
          ]),
      },
      {
        text: `Unverifiable: ${unverifiable > 0 ? `${share(unverifiable, total(ended))} of the units that ended` : 'none'}.`,
        details: unverifiableReason ? [`Most often: ${unverifiableReason}`] : [],
      },
      watchItem(auditor, review),
    ],
  });
}

function closing({ links: { index, previous } }: Review): Block {
  const earlier: Inline[] = previous
    ? [
        ' The ',
        {
          text: 'review before this one',
          link: previous,
          to: { view: 'review', query: { day: previous.slice(0, 10) } },
        },
        ' is there too.',
      ]
    : [];
  return {
    paragraph: index
      ? ['Every unit has a page in the ', historyLink(index), '.', ...earlier]
      : 'Nothing is on record yet, so no case has a page to link to. `a7sus4 audit --record` writes them.',
  };
}

/** One page for the team's lead: what needs a decision first, and the auditor's own record last. */
export const reviewPage = (review: Review): Block[] => [
  ...opening(review),
  ...decisionsSection(review),
  ...gateSection(review),
  ...trendsSection(review),
  ...section('Claims', recordTable(review.counted.claims, MOST_LISTED + 1, counting)),
  ...section('Streaks broken', listed(review.streaksBroken, 'None.')),
  ...lessonsSection(review),
  ...proposalsSection(review),
  ...ownSection(review),
  closing(review),
];
