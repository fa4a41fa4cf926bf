import type { State, Verdict } from '../../model/verdict.js';
import { outcomeText, section, type Block, type Inline, type Item } from '../../report/blocks.js';
import { tallyText } from '../../report/summary.js';
import { CODES } from '../../rules/registry.js';
import { isShared, ruleOf } from '../../rules/traits.js';
import { groupBy } from '../../util/collections.js';
import { formatTime } from '../../util/time.js';
import { count, formatNumber, listSome } from '../../util/words.js';

export interface ReplayedState {
  commit: string;
  at: string;
  author: string;
  outcomes: Partial<Record<Verdict | State, number>>;
  /** How many cases of each code were open. */
  open: Partial<Record<string, number>>;
  /** The cases that the state before did not have. */
  arose: { code: string; subject: string; message: string }[];
}

export interface Period {
  name: 'all' | 'before' | 'after';
  states: number;
  from?: string;
  to?: string;
  /** Counts of states. */
  codes: { code: string; arose: number; open: number }[];
}

export interface UnitOutcome {
  outcome: Verdict | State;
  codes: string[];
}

/** What another configuration would make of a unit. `null` where it is no unit at all. */
export interface Change {
  id: string;
  layout: string;
  from: UnitOutcome | null;
  to: UnitOutcome | null;
  /** The first state with this difference, and how many have it. */
  commit?: string;
  states: number;
}

export interface Replay {
  source: 'git' | 'record';
  /** The states that the limit left out. */
  leftOut: number;
  periods: Period[];
  changes?: Change[];
  states: ReplayedState[];
}

const LEADS = { all: 'Replayed', before: 'Before the change:', after: 'After it:' };

const periodLine = ({ name, states, from, to }: Period): string =>
  `${LEADS[name]} ${count(states, 'state')}${from && to ? `, from ${formatTime(from)} to ${formatTime(to)}` : ''}.`;

function codeItem(code: string, { periods, states }: Replay): Item {
  const phrase = (measure: 'arose' | 'open'): string =>
    periods
      .map(({ name, states: total, codes }) => {
        const times = formatNumber(codes.find((one) => one.code === code)?.[measure] ?? 0);
        if (name === 'after') return `${times} of ${formatNumber(total)} after`;
        return `${times} of ${count(total, 'state')}${name === 'before' ? ' before the change' : ''}`;
      })
      .join(', ');
  const last = states.findLast(({ arose }) => arose.some((one) => one.code === code));
  const latest = last?.arose.find((one) => one.code === code);
  return {
    text: [
      { text: code, tone: ruleOf(code).channel === 'team-status' ? 'bad' : 'warn' },
      ` arose in ${phrase('arose')}.`,
    ],
    details: [
      ...(phrase('open') === phrase('arose') ? [] : [`A case was open in ${phrase('open')}.`]),
      ...(last && latest && !isShared({ code })
        ? [`Latest, ${latest.subject} at ${last.commit.slice(0, 7)}: ${latest.message}`]
        : []),
    ],
  };
}

const unitOutcomeText = (outcome: UnitOutcome | null, other: UnitOutcome | null): Inline[] => {
  const own = outcome?.codes.filter((code) => !other?.codes.includes(code)) ?? [];
  return outcome ? [outcomeText(outcome.outcome), own.length > 0 ? ` with ${own.join(', ')}` : ''] : ['not audited'];
};

function changeItem(changes: readonly Change[], what: Inline[]): Item {
  const units = [...groupBy(changes, ({ id }) => id).values()].map(([first]) => first);
  const names = units.map(({ id, commit }) => (commit === undefined ? id : `${id} (from ${commit.slice(0, 7)})`));
  return { text: [`${count(units.length, 'unit')}: `, ...what], details: [listSome(names, 8)] };
}

function changeSections(changes: readonly Change[]): Block[] {
  const byKind = groupBy(changes, ({ from, to }) => (from?.outcome === to?.outcome ? 'findings' : 'verdicts'));
  const wording = ({ from, to }: Change): Inline[] => [
    ...unitOutcomeText(from, to),
    ' would be ',
    ...unitOutcomeText(to, from),
  ];
  const verdicts = Array.from(
    groupBy(byKind.get('verdicts') ?? [], (change) => JSON.stringify(wording(change))).values(),
    (same) => changeItem(same, wording(same[0])),
  );
  const findings = CODES.flatMap((code) =>
    (
      [
        ['to', 'from', 'raised'],
        ['from', 'to', 'dropped'],
      ] as const
    ).flatMap(([has, lacks, verb]) => {
      const same = (byKind.get('findings') ?? []).filter(
        (one) => one[has]?.codes.includes(code) && !one[lacks]?.codes.includes(code),
      );
      return same.length > 0 ? [changeItem(same, [`${code} would be ${verb}`])] : [];
    }),
  );
  return [
    ...section(
      'With the other configuration',
      verdicts.length > 0 ? { list: verdicts } : { paragraph: 'No verdict or state would change.' },
    ),
    ...section('Findings that would change, under the same verdict', { list: findings }),
  ];
}

export function replayReport(replay: Replay): Block[] {
  const { source, periods, states, leftOut, changes } = replay;
  if (source === 'record') {
    const why = 'Git holds no past state of this team, so its units were judged as they now are, using the record.';
    return [{ paragraph: why }, ...changeSections(changes ?? [])];
  }
  const codes = CODES.filter((code) => states.some(({ open }) => open[code]));
  const tally = tallyText(new Map(Object.entries(states.at(-1)?.outcomes ?? {}) as [Verdict | State, number][]));
  const limit = leftOut > 0 ? [`The limit left out ${count(leftOut, 'more state')}; --states raises it.`] : [];
  return [
    { list: [...periods.map(periodLine), ...limit].map((text) => ({ text })) },
    ...section(
      'Findings',
      codes.length > 0 ? { list: codes.map((code) => codeItem(code, replay)) } : { paragraph: 'None, in any state.' },
    ),
    ...(changes ? changeSections(changes) : []),
    { paragraph: ['In the last state: ', ...(tally.length > 0 ? tally : ['no units']), '.'] },
    { paragraph: { text: 'Only what was committed is seen: an ignored file counts as absent.', tone: 'faint' } },
  ];
}
