import { CAUSES } from '../../../model/finding.js';
import { section, type Block, type Inline, type Item, type Text } from '../../../report/blocks.js';
import { compareCodes, ruleOf } from '../../../rules/traits.js';
import { groupBy } from '../../../util/collections.js';
import { count, fold, formatNumber, truncate } from '../../../util/words.js';
import type { Lesson, Review, ReviewCase } from './facts.js';
import { counting, historyLink, linked, type Named } from './link-text.js';

// These keep the page to a few minutes' reading, however large the team.
const MOST_TOLD = 3;
const MOST_NAMED = 6;
const MOST_LESSONS = 8;
const MOST_PROPOSALS = 5;

function names(cases: readonly (Named & { subject: string })[], most: number): Inline[] {
  // Two layouts may each have a unit of one id.
  const distinct = [...groupBy(cases, ({ key, subject }) => key ?? subject).values()].map(([first]) => first);
  const shown = distinct.slice(0, most).flatMap((one) => [', ', linked(truncate(one.subject, 60), one)]);
  const rest = distinct.slice(most);
  return [
    ...shown.slice(1),
    ...(rest.length > 0 ? [' and ', counting(`${formatNumber(rest.length)} more`, rest)] : []),
  ];
}

export function caseLine(one: ReviewCase): Text {
  const { subject, agent, link, message } = one;
  if (!link && message.includes(subject) && agent === undefined) return truncate(message, 400);
  return [
    linked(truncate(subject, 60), one),
    agent && !subject.includes(agent) ? ` (${agent}): ` : ': ',
    truncate(message, 240),
  ];
}

function codeItem(code: string, cases: [ReviewCase, ...ReviewCase[]]): Item {
  const [first] = cases;
  const told = cases.length > MOST_TOLD ? MOST_TOLD - 1 : MOST_TOLD;
  const rest = cases.slice(told);
  const isAdviceShared = cases.every(({ recommendation }) => recommendation === first.recommendation);
  return {
    text: [
      { text: code, tone: first.action === 'fix-now' ? 'bad' : 'warn' },
      ...(cases.length > 1 ? [', ', counting(count(cases.length, 'case'), cases), `. ${ruleOf(code).summary}`] : []),
    ],
    details: [
      ...cases.slice(0, told).map(caseLine),
      ...(rest.length > 0 ? [['Also ', ...names(rest, MOST_NAMED), '.']] : []),
      { text: `To do${isAdviceShared ? '' : ', for the first'}: ${first.recommendation}`, tone: 'faint' },
    ],
  };
}

function byCause(title: string, cases: readonly ReviewCase[]): Block[] {
  return CAUSES.flatMap((cause): Block[] => {
    const own = cases.filter((one) => one.cause === cause);
    const byCode = [...groupBy(own, ({ code }) => code)].sort(([a], [b]) => compareCodes(a, b));
    const list = byCode.map(([code, same]) => codeItem(code, same));
    return list.length > 0 ? [{ heading: `${title}: ${cause}`, level: 3 }, { list }] : [];
  });
}

function uncheckedPart(unchecked: Review['unchecked']): Block[] {
  if (unchecked.length === 0) return [];
  const lead = [counting(count(unchecked.length, 'unit'), unchecked), ' left nothing that the auditor could check: '];
  return [
    { heading: 'Only a person can check', level: 3 },
    { paragraph: [...lead, ...names(unchecked, MOST_NAMED), '.'] },
  ];
}

export function decisionsSection({ decisions, counted, unchecked, trends, links }: Review): Block[] {
  const byAction = groupBy(decisions, ({ action }) => action);
  const old = [...groupBy(counted.older, ({ code }) => code)].flatMap(([code, same]) => [
    ', ',
    counting(`${formatNumber(same.length)} ${code}`, same),
  ]);
  const where: Inline[] = links.index ? [' See the ', historyLink(links.index), '.'] : [];
  const notes: Text[] = [
    ...(decisions.length + trends.length + unchecked.length > 0
      ? []
      : [`Nothing ${old.length > 0 ? 'new ' : ''}needs a decision.`]),
    ...(trends.length > 0 ? [`${count(trends.length, 'trend')} for team review: see Trends, below.`] : []),
    ...(old.length > 0 ? [['Still to fix from before this period: ', ...old.slice(1), '.', ...where]] : []),
  ];
  return section(
    'Needs a decision',
    ...notes.map((paragraph) => ({ paragraph })),
    ...byCause('Fix now', byAction.get('fix-now') ?? []),
    ...byCause('Team review', byAction.get('team-review') ?? []),
    ...uncheckedPart(unchecked),
  );
}

/** The agent that has over half of the cases, if one does. */
function mainAgent({ cases }: Lesson): string {
  const [most] = [...groupBy(cases, ({ agent }) => fold(agent ?? '')).values()].sort((a, b) => b.length - a.length);
  const agent = most?.[0].agent;
  if (!most || agent === undefined || 2 * most.length <= cases.length) return '';
  return `, ${most.length === cases.length ? 'all' : formatNumber(most.length)} with ${agent}`;
}

export function lessonsSection({ lessons }: Review): Block[] {
  const item = (lesson: Lesson): Item => {
    const { code, cases, link } = lesson;
    const resolved = cases.filter(({ status }) => status === 'resolved').length;
    return {
      text: [
        link ? { text: code, link } : { text: code, tone: 'strong' },
        ', ',
        counting(count(cases.length, 'time'), cases),
        `${mainAgent(lesson)}${resolved > 0 ? `, ${formatNumber(resolved)} since resolved` : ''}. `,
        ruleOf(code).summary,
      ],
      details: [['Cases: ', ...names(cases, MOST_TOLD), '.']],
    };
  };
  const rest = lessons
    .slice(MOST_LESSONS)
    .flatMap(({ code, cases }) => [', ', counting(`${code} (${formatNumber(cases.length)})`, cases)]);
  return section(
    'Recurring lessons',
    lessons.length > 0 ? { list: lessons.slice(0, MOST_LESSONS).map(item) } : { paragraph: 'No fault came up twice.' },
    ...(rest.length > 0 ? [{ paragraph: ['Also: ', ...rest.slice(1), '.'] }] : []),
  );
}

/** A command stays in its backticks, for whatever shows it to complete. */
const codeUnlessCommand = (part: string): Inline =>
  part.startsWith('`') && !part.startsWith('`a7sus4 ') ? { code: part.slice(1, -1) } : part;

export function proposalsSection({ lessons, counted: { ended }, unchecked }: Review): Block[] {
  const item = (proposal: string, grounds: Inline): Item => ({
    text: [...proposal.split(/(`[^`]*`)/).map(codeUnlessCommand), ' (', grounds, ')'],
  });
  const list = lessons
    .flatMap(({ code, cases, proposal }) =>
      proposal ? [item(proposal, counting(`${formatNumber(cases.length)} ${code}`, cases))] : [],
    )
    .slice(0, MOST_PROPOSALS);
  const unverified = [...ended.filter(({ basis }) => basis === 'word'), ...unchecked];
  if (unverified.length > 1) {
    const grounds = `${formatNumber(unverified.length)} of ${count(ended.length, 'unit')} left nothing to hold the claim against`;
    list.push(item('Have each brief name a file to deliver.', counting(grounds, unverified)));
  }
  return section('Proposed changes', list.length > 0 ? { list } : { paragraph: 'None.' });
}
