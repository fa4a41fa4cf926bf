import { firstClaimsIn } from '../model/claim-record.js';
import { countPasses } from '../model/pass-basis.js';
import type { Assessment, Report } from '../model/report.js';
import { failsIn, outcomeOf, STATES, VERDICTS, type State, type Verdict } from '../model/verdict.js';
import { explainsState, isFaultInClaim, isShared, isUnreadable, ruleOf } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { compare, count, fold, formatNumber, truncate } from '../util/words.js';
import { outcomeText, section, type Block, type Inline, type Item, type Target } from './blocks.js';
import { isFailedByPerson, problemsOf, unacknowledged, type Problem } from '../model/problem.js';
import { recordText } from './claim-record.js';
import { entries } from './entries.js';
import { passesText } from './pass-basis.js';
import { shortEntries } from './short-entries.js';
import { DOUBT_WORDS, doubtOf, topicOf, type Topic } from './topics.js';
import { featureOf, unitNames } from './unit-names.js';
import { decisionText } from './unit-page.js';

export const OUTCOMES = [...VERDICTS.toReversed(), ...STATES.filter((state) => state !== 'judged')];

/** A feature is named by its folder, which can be a whole sentence. */
const NAME_WIDTH = 48;

const SHORT: Partial<Record<Verdict | State, string>> = {
  'FAIL-silent-completion': 'FAIL',
  'PASS-with-anomaly': 'anomaly',
  'PASS-with-deviation': 'deviation',
  'reported-failure': 'failed',
};
const MOST_ROWS = { full: 10, short: 4 };
/** With more problems than this, the report is shortened. */
const MOST_IN_FULL = 8;

/** Each part's heading, and how many of its cases a shortened report spells out. */
const TOPICS: Record<Topic, { heading: string; examples: number }> = {
  'team-status': { heading: 'Fix now', examples: 4 },
  contradicted: { heading: 'Contradicted by the work', examples: 2 },
  doubted: { heading: 'In doubt', examples: 2 },
  missed: { heading: 'May not have been audited', examples: 3 },
  wiki: { heading: 'For team review', examples: 0 },
  'work-log': { heading: 'Noted', examples: 0 },
};

/** "3 PASS, 1 stalled", the worst first. */
export function tallyText(
  counts: ReadonlyMap<Verdict | State, number>,
  targetOf?: (outcome: Verdict | State) => Target,
): Inline[] {
  return OUTCOMES.filter((outcome) => counts.get(outcome)).flatMap((outcome, index) => [
    `${index > 0 ? ', ' : ''}${formatNumber(counts.get(outcome) ?? 0)} `,
    { ...outcomeText(outcome), ...(targetOf && { to: targetOf(outcome) }) },
  ]);
}

const tally = (units: readonly Assessment[]): Map<Verdict | State, number> =>
  new Map(Array.from(groupBy(units, outcomeOf), ([outcome, same]) => [outcome, same.length]));

/** The outcomes of each agent or, where there is none, of each feature. Those with the most trouble come first. */
function outcomeTable(units: readonly Assessment[], most: number): Block[] {
  const kinds = [
    ...(units.some(({ agent }) => agent !== null) ? ['agent'] : []),
    ...(units.some((unit) => featureOf(unit) !== undefined) ? ['feature'] : []),
  ];
  if (kinds.length === 0) return [];
  const total = tally(units);
  const outcomes = OUTCOMES.filter((outcome) => total.has(outcome));
  const nameOf = (unit: Assessment): string => unit.agent ?? featureOf(unit) ?? '(nobody)';
  const troubled = (own: Assessment[]): number =>
    own.filter(({ findings }) => findings.some((finding) => !isShared(finding))).length;
  const groups = Array.from(groupBy(units, (unit) => fold(nameOf(unit))).values(), (own) => ({
    name: nameOf(own[0]),
    own,
    trouble: troubled(own),
  })).sort(
    (a, b) =>
      b.trouble - a.trouble ||
      failsIn(b.own) - failsIn(a.own) ||
      b.own.length - a.own.length ||
      compare(a.name, b.name),
  );
  const shown = groups.length <= most + 1 ? groups.length : most;
  const rest = groups.slice(shown);
  const rows = [
    ...groups.slice(0, shown),
    ...(rest.length > 0 ? [{ name: `${formatNumber(rest.length)} others`, own: rest.flatMap(({ own }) => own) }] : []),
  ];
  const hasWord = countPasses(units).word !== undefined;
  const cell = (number: number | undefined): string => (number === undefined ? '' : formatNumber(number));
  return [
    {
      columns: [
        kinds.join(' or '),
        ...outcomes.map((outcome) => SHORT[outcome] ?? outcome),
        ...(hasWord ? ['(on word)'] : []),
      ],
      rows: rows.map(({ name, own }) => {
        const counts = tally(own);
        return [
          truncate(name, NAME_WIDTH),
          ...outcomes.map((outcome) => cell(counts.get(outcome))),
          ...(hasWord ? [cell(countPasses(own).word)] : []),
        ];
      }),
    },
  ];
}

/** The unverifiable units that no finding accounts for, by their reason. */
function uncheckedItems(units: readonly Assessment[], mostReasons: number, mostNames: number): Item[] {
  const unchecked = units.filter(
    ({ state, findings }) =>
      state === 'unverifiable' &&
      !findings.some((one) => isUnreadable(one) || (explainsState(one) && isFaultInClaim(one))),
  );
  const byReason = [...groupBy(unchecked, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  const names = (same: Assessment[]): string =>
    `${count(same.length, 'unit')}: ${mostNames === Infinity ? same.map(({ id }) => id).join(', ') : unitNames(same, mostNames)}`;
  const rest = byReason.slice(mostReasons).flatMap(([, same]) => same);
  return [
    ...byReason.slice(0, mostReasons).map(([reason, same]) => ({ text: names(same), details: [reason] })),
    ...(rest.length > 0 ? [{ text: `For other reasons, ${names(rest)}` }] : []),
  ];
}

/** The first line when nothing is to be fixed. Work in question has its own heading, which says enough. */
function nothingToFix(units: readonly Assessment[], topics: ReadonlyMap<Topic, unknown>): Block[] {
  const doubt = doubtOf(units, topics);
  if (doubt === 'questioned' || doubt === 'overridden') return [];
  if (doubt === 'unjudged') return [{ paragraph: DOUBT_WORDS[doubt] }];
  return [
    {
      paragraph: doubt
        ? { text: DOUBT_WORDS[doubt], tone: 'warn' }
        : { text: 'Nothing needs fixing now.', tone: 'good' },
    },
  ];
}

/** How much of what was claimed as finished was verified, and how much was not. */
function verifiedLine(units: readonly Assessment[]): Block[] {
  const passes = passesText(countPasses(units));
  const rest = units.filter(({ state, claimedAt }) => state === 'unverifiable' && claimedAt !== undefined).length;
  if (rest === 0) return passes.length > 0 ? [{ paragraph: passes }] : [];
  const text = `${count(rest, passes.length > 0 ? 'other claim' : 'claim')} could not be verified.`;
  return [{ paragraph: [...passes, passes.length > 0 ? ' ' : '', { text, tone: 'warn' }] }];
}

/** Where work was found for most claims, the signal floor says little: git has stood in for the missing signals. */
function layoutsHeldAgainstGit(units: readonly Assessment[]): Set<string> {
  const claimed = groupBy(
    units.filter(({ claimedAt }) => claimedAt !== undefined),
    ({ layout }) => layout,
  );
  return new Set(
    [...claimed].flatMap(([layout, own]) => (own.filter(({ work }) => work).length > own.length / 2 ? layout : [])),
  );
}

/** Only where the verdicts no longer show every claim that did not hold. */
function claimsLine(units: readonly Assessment[]): Block[] {
  const claims = firstClaimsIn(units);
  return claims.some(({ fixed, result }) => fixed || result === 'refused') ? [{ paragraph: recordText(claims) }] : [];
}

const overrideItem = ({ id, agent, decision }: Assessment): Item => ({
  text: [{ text: id, tone: 'strong' }, agent === null ? '' : ` (${agent})`],
  details: [
    ...(decision ? [decisionText(decision)] : []),
    { text: 'To do: Dispatch the work again, or `ack` it to leave it as it is.', tone: 'faint' },
  ],
});

const listed = (problems: readonly Problem[]): number => problems.filter((one) => !isShared(one)).length;

/**
 * A report for people: what must be fixed, is contradicted or is in doubt, then what the passes rest on, then the rest.
 * Passes are counted, not listed. A long report is shortened to about one screen, unless `all` is set.
 */
export function summary({ units, findings, layouts }: Report, { all = false } = {}): Block[] {
  const newestFirst = units.toSorted((a, b) => compare(b.since, a.since));
  const heldAgainstGit = layoutsHeldAgainstGit(units);
  const isMoot = ({ code, unit }: Problem): boolean =>
    ruleOf(code).isMootWithGit === true && heldAgainstGit.has(unit?.layout ?? '');
  const problems = unacknowledged(problemsOf({ units: newestFirst, findings })).filter((one) => all || !isMoot(one));
  const isShort = !all && listed(problems) > MOST_IN_FULL;
  const byTopic = groupBy(problems, topicOf);
  const part = (topic: Topic): Block[] => {
    const [own, { heading, examples }] = [byTopic.get(topic) ?? [], TOPICS[topic]];
    return section(heading, {
      list: isShort && listed(own) > examples ? shortEntries(own, examples) : entries(own, { all }),
    });
  };

  const where = `${layouts.join(', ')} layout${layouts.length > 1 ? 's' : ''}`;
  return [
    ...(byTopic.has('team-status') ? part('team-status') : nothingToFix(units, byTopic)),
    ...section('Failed by a person', { list: newestFirst.filter(isFailedByPerson).map(overrideItem) }),
    ...part('contradicted'),
    ...part('doubted'),
    ...verifiedLine(units),
    ...claimsLine(units),
    ...part('missed'),
    ...part('wiki'),
    ...part('work-log'),
    ...section('Only a person can check', {
      list: all
        ? uncheckedItems(units, Infinity, Infinity)
        : isShort
          ? uncheckedItems(units, 1, 3)
          : uncheckedItems(units, 5, 10),
    }),
    ...outcomeTable(units, all ? Infinity : isShort ? MOST_ROWS.short : MOST_ROWS.full),
    {
      paragraph:
        units.length > 0
          ? [
              `${count(units.length, 'unit')} in the ${where}: `,
              ...tallyText(tally(units)),
              '.',
              isShort ? ' Add --all to list every case.' : '',
            ]
          : `No work units yet in the ${where}.`,
    },
  ];
}
