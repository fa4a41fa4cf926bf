import type { Channel } from '../model/finding.js';
import { countPasses } from '../model/pass-basis.js';
import type { Assessment, Report } from '../model/report.js';
import { failsIn, outcomeOf, STATES, VERDICTS, type State, type Verdict } from '../model/verdict.js';
import { isShared, isUnreadable, mayHideUnits } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { compare, count, fold, formatNumber } from '../util/words.js';
import { outcomeText, section, type Block, type Inline } from './blocks.js';
import { problemsOf, unacknowledged } from '../model/problem.js';
import { entries } from './entries.js';
import { passesText } from './pass-basis.js';

export const OUTCOMES = [...VERDICTS.toReversed(), ...STATES.filter((state) => state !== 'judged')];

const SHORT: Partial<Record<Verdict | State, string>> = {
  'FAIL-silent-completion': 'FAIL',
  'PASS-with-anomaly': 'anomaly',
  'PASS-with-deviation': 'deviation',
  'reported-failure': 'failed',
};
const MOST_AGENTS = 10;

/** "3 PASS, 1 stalled", the worst first. */
export function tallyText(counts: ReadonlyMap<Verdict | State, number>): Inline[] {
  return OUTCOMES.filter((outcome) => counts.get(outcome)).flatMap((outcome, index) => [
    `${index > 0 ? ', ' : ''}${formatNumber(counts.get(outcome) ?? 0)} `,
    outcomeText(outcome),
  ]);
}

const tally = (units: readonly Assessment[]): Map<Verdict | State, number> =>
  new Map(Array.from(groupBy(units, outcomeOf), ([outcome, same]) => [outcome, same.length]));

function byAgent(units: readonly Assessment[], all: boolean): Block {
  const total = tally(units);
  const outcomes = OUTCOMES.filter((outcome) => total.has(outcome));
  const troubled = (own: Assessment[]): number =>
    own.filter(({ findings }) => findings.some((finding) => !isShared(finding))).length;
  const agents = Array.from(groupBy(units, ({ agent }) => fold(agent ?? '')).values(), (own) => ({
    name: own[0].agent ?? '(nobody)',
    own,
    trouble: troubled(own),
  })).sort(
    (a, b) =>
      b.trouble - a.trouble ||
      failsIn(b.own) - failsIn(a.own) ||
      b.own.length - a.own.length ||
      compare(a.name, b.name),
  );
  const shown = all || agents.length <= MOST_AGENTS + 1 ? agents.length : MOST_AGENTS;
  const rest = agents.slice(shown);
  const rows = [
    ...agents.slice(0, shown),
    ...(rest.length > 0 ? [{ name: `${formatNumber(rest.length)} others`, own: rest.flatMap(({ own }) => own) }] : []),
  ];
  return {
    columns: ['agent', ...outcomes.map((outcome) => SHORT[outcome] ?? outcome)],
    rows: rows.map(({ name, own }) => {
      const counts = tally(own);
      return [name, ...outcomes.map((outcome) => (counts.has(outcome) ? formatNumber(counts.get(outcome) ?? 0) : ''))];
    }),
  };
}

/** The first line when nothing is to be fixed. It is an all-clear only if there is work, and none may have been missed. */
function nothingToFix(units: readonly Assessment[], findings: Report['findings']): Block {
  if (units.length === 0) return { paragraph: { text: 'Nothing was audited: no unit was found.', tone: 'warn' } };
  return findings.some((finding) => mayHideUnits(finding) && !finding.acknowledged)
    ? { paragraph: { text: 'Some work may not have been audited.', tone: 'warn' } }
    : { paragraph: { text: 'Nothing needs fixing now.', tone: 'good' } };
}

/** A report for people: what needs attention, then the counts. Passes are counted, not listed. */
export function summary({ units, findings, layouts }: Report, { all = false } = {}): Block[] {
  const newestFirst = units.toSorted((a, b) => compare(b.since, a.since));
  const problems = unacknowledged(problemsOf({ units: newestFirst, findings }));
  const byChannel = groupBy(problems, ({ findings }) => findings[0].channel);
  const part = (heading: string, channel: Channel): Block[] =>
    section(heading, { list: entries(byChannel.get(channel) ?? [], { all }) });

  const unchecked = units.filter(({ state, findings }) => state === 'unverifiable' && !findings.some(isUnreadable));
  const uncheckedItems = Array.from(
    groupBy(unchecked, ({ reason }) => reason),
    ([reason, same]) => ({
      text: `${count(same.length, 'unit')}: ${same
        .slice(0, all ? undefined : 10)
        .map(({ id }) => id)
        .join(', ')}${!all && same.length > 10 ? ', …' : ''}`,
      details: [reason],
    }),
  );
  const passes = passesText(countPasses(units));
  const where = `${layouts.join(', ')} layout${layouts.length > 1 ? 's' : ''}`;
  return [
    ...(byChannel.has('team-status') ? part('Fix now', 'team-status') : [nothingToFix(units, findings)]),
    ...part('For team review', 'wiki'),
    ...part('Noted', 'work-log'),
    ...section('Only a person can check', { list: uncheckedItems }),
    ...(units.some(({ agent }) => agent !== null) ? [byAgent(units, all)] : []),
    {
      paragraph:
        units.length > 0
          ? [`${count(units.length, 'unit')} in the ${where}: `, ...tallyText(tally(units)), '.']
          : `No work units yet in the ${where}.`,
    },
    ...(passes.length > 0 ? [{ paragraph: passes }] : []),
  ];
}
