import { agentsOf } from '../../../model/agents.js';
import { PASS_BASES } from '../../../model/pass-basis.js';
import { BASIS_WORDS, totalPasses } from '../../../report/pass-basis.js';
import { ruleOf } from '../../../rules/traits.js';
import { count, formatNumber } from '../../../util/words.js';
import type { GroupName } from '../../../report/dashboard/groups.js';
import { NOBODY } from '../../../report/dashboard/search.js';
import { DOUBT_WORDS } from '../../../report/topics.js';
import type { ActiveUnit, UrgentItem, Overview, Query, Tally } from '../../../report/dashboard/types.js';
import { chartOf } from '../chart.js';
import { prose } from '../commands.js';
import { h, type Child } from '../dom.js';
import {
  badge,
  card,
  codeLink,
  faint,
  joined,
  list,
  OUTCOME_STYLES,
  note,
  OUTCOMES,
  shortDuration,
  sign,
  signals,
  table,
  unitLink,
  when,
  type ViewContext,
} from '../parts.js';
import { href } from '../route.js';

const groupHref = (outcome: GroupName): `#${string}` => href('history', { outcome });

/** A line under a card's list, which leads to more of the same. */
const more = (to: `#${string}`, text: string, ...rest: Child[]): HTMLElement =>
  h('p', { class: 'more' }, h('a', { href: to }, text), rest);

const tiles = ({ tally }: Overview): HTMLElement =>
  list(
    'tiles',
    OUTCOMES.filter((outcome) => tally[outcome]).map((outcome) =>
      h(
        'a',
        { href: href('history', { outcome }), class: OUTCOME_STYLES[outcome].tone, title: outcome },
        h('b', {}, formatNumber(tally[outcome] ?? 0)),
        ' ',
        h('span', {}, sign(OUTCOME_STYLES[outcome].sign), OUTCOME_STYLES[outcome].short),
      ),
    ),
  );

function passLine({ passes }: Overview): Child {
  const links = PASS_BASES.filter((basis) => passes[basis]).map((basis) =>
    h(
      'a',
      { href: href('history', { basis }), class: basis === 'word' ? 'warn' : undefined },
      `${formatNumber(passes[basis] ?? 0)} ${BASIS_WORDS[basis]}`,
    ),
  );
  return (
    links.length > 0 &&
    h('p', { id: 'passes' }, `${count(totalPasses(passes), 'pass', 'passes')}: `, joined(links), '.')
  );
}

function need({ unit, findings }: UrgentItem, context: ViewContext): Child {
  const [first] = findings;
  const head = unit
    ? [
        unitLink(unit),
        badge(unit.outcome),
        faint(joined([unit.agent !== unit.id && agentsOf(unit).join(', '), when(unit.since, context)], ' · ')),
      ]
    : [
        h('a', { href: href('review', { code: first?.code }), class: 'unit' }, first?.subject ?? 'The team'),
        h('span', { class: `badge ${first?.action === 'fix-now' ? 'bad' : 'warn'}` }, sign('!'), first?.code),
      ];
  return [
    h('p', { class: 'line' }, head),
    h(
      'p',
      {},
      prose(first?.message ?? ''),
      findings.length > 1 && faint(` And ${count(findings.length - 1, 'more finding')}.`),
    ),
    note(prose(`To do: ${first?.recommendation ?? ''}`)),
  ];
}

/** Green only for an all-clear. */
function nothingToFix({ doubt, baseline }: Overview, { isCurrent }: ViewContext): HTMLElement {
  if (doubt === 'empty' || doubt === 'missed') return h('p', { class: 'warn' }, DOUBT_WORDS[doubt]);
  if (!isCurrent) return h('p', { class: 'warn' }, 'Nothing new is on record, but the record may be out of date.');
  if (baseline > 0) return note('Nothing new needs fixing.');
  if (doubt) return h('p', { class: doubt === 'unjudged' ? 'faint' : 'warn' }, DOUBT_WORDS[doubt]);
  return h('p', { class: 'good' }, sign('✓'), 'Nothing needs fixing.');
}

function needs(overview: Overview, context: ViewContext): HTMLElement {
  const {
    needs: { items, total },
    needsByCode,
    baseline,
  } = overview;
  const codes = needsByCode.map(([code, cases]) => [`${formatNumber(cases)} `, codeLink(code, { outcome: 'fix-now' })]);
  return card(
    'needs',
    ['Needs a person now', total > 0 && h('span', { class: 'count bad' }, ` ${formatNumber(total)}`)],
    total > 0
      ? list(
          'entries',
          items.map((one) => need(one, context)),
        )
      : nothingToFix(overview, context),
    total > items.length &&
      more(
        codes.length > 0 ? groupHref('fix-now') : href('review'),
        `${formatNumber(total - items.length)} more`,
        codes.length > 0 && ['. In all: ', joined(codes)],
        '.',
      ),
    baseline > 0 &&
      more(groupHref('baseline'), count(baseline, 'older problem'), ' from before the auditor met this team.'),
  );
}

const missed = ({ missed: { items, total } }: Overview, context: ViewContext): Child =>
  total > 0 &&
  card(
    'missed',
    'May not have been audited',
    list(
      'entries',
      items.map((finding) => need({ findings: [finding] }, context)),
    ),
    total > items.length && more(href('review'), `${formatNumber(total - items.length)} more`, '.'),
  );

const codeEntry = (code: string, cases: number, link = codeLink(code)): Child => [
  h('p', {}, `${formatNumber(cases)} `, link),
  note(ruleOf(code).summary),
];

const questioned = ({ questioned: codes }: Overview): Child =>
  codes.length > 0 &&
  card(
    'questioned',
    'Claims in question',
    list(
      'entries',
      codes.map(([code, cases]) => codeEntry(code, cases)),
    ),
  );

function refused({ refused: { items, total } }: Overview, context: ViewContext): Child {
  const entries = items.map(({ unit, at, agents, codes, fixed }) => [
    h(
      'p',
      { class: 'line' },
      unitLink(unit),
      fixed
        ? h('span', { class: 'badge good' }, sign('✓'), 'fixed since')
        : h('span', { class: 'badge warn' }, sign('!'), 'not fixed'),
      faint(joined([agents.join(', '), when(at, context)], ' · ')),
    ),
    unit.title !== undefined && unit.title !== unit.id && h('p', { class: 'clipped' }, unit.title),
    codes.map((code) => note(codeLink(code), ' ', ruleOf(code).summary)),
  ]);
  return (
    total > 0 &&
    card(
      'refused',
      ['Caught at the gate', h('span', { class: 'count' }, ` ${formatNumber(total)}`)],
      list('entries', entries),
      total > items.length &&
        more(href('history', { first: 'refused' }), `${formatNumber(total - items.length)} more`, '.'),
    )
  );
}

function timeLeft({ nextCheckAt, claimedAt }: ActiveUnit, { now }: ViewContext): Child {
  if (nextCheckAt === undefined) return faint('no time limit');
  const left = Date.parse(nextCheckAt) - now;
  const words = left > 0 ? `${shortDuration(left, 2)} ${claimedAt ? 'of grace left' : 'left'}` : 'time is up';
  return h('time', { datetime: nextCheckAt, class: left > 0 ? undefined : 'late' }, words);
}

function flights({ flights: { items, total }, waiting, goals }: Overview, context: ViewContext): HTMLElement {
  const entry = (active: ActiveUnit): Child => [
    h(
      'p',
      { class: 'line' },
      unitLink(active.unit),
      faint(active.unit.agent !== active.unit.id && agentsOf(active.unit).join(', ')),
      h('span', { class: 'end' }, timeLeft(active, context)),
    ),
    active.unit.title !== undefined &&
      active.unit.title !== active.unit.id &&
      h('p', { class: 'clipped' }, active.unit.title),
    signals(active.signals),
  ];
  return card(
    'flights',
    ['In flight', total > 0 && h('span', { class: 'count' }, ` ${formatNumber(total)}`)],
    total > 0 ? list('entries', items.map(entry)) : note('Nothing is in flight.'),
    total > items.length && more(groupHref('in-flight'), `${formatNumber(total - items.length)} more`, ', due later.'),
    waiting > 0 &&
      more(groupHref('waiting'), count(waiting, 'open unit'), ' not started, or with too few signals to watch.'),
    goals > 0 && more(groupHref('goal'), count(goals, 'open goal'), ', whose work is counted by its tasks.'),
  );
}

const forReview = ({ forReview: lessons }: Overview): Child =>
  lessons.length > 0 &&
  card(
    'lessons',
    'For team review',
    list(
      'entries',
      lessons.map(({ code, cases, onTeam }) =>
        codeEntry(code, cases, onTeam ? h('a', { href: href('review', { code }), class: 'code' }, code) : undefined),
      ),
    ),
  );

function byAgent({ byAgent: { items, total, others }, tally: all }: Overview): Child {
  if (items.every(({ agent }) => agent === null)) return false;
  const outcomes = OUTCOMES.filter((outcome) => all[outcome]);
  const row = (name: string, query: Query, tally: Tally): Child[] => [
    h('a', { href: href('history', query) }, name),
    ...outcomes.map((outcome) => {
      const units = tally[outcome];
      if (!units) return h('span', { class: 'faint zero' }, '·');
      const to = query.agent === undefined ? undefined : href('history', { ...query, outcome });
      return h(to ? 'a' : 'span', { href: to, class: OUTCOME_STYLES[outcome].tone }, h('b', {}, formatNumber(units)));
    }),
  ];
  const rows = items.map(({ agent, tally }) => row(agent ?? NOBODY, { agent: agent ?? NOBODY }, tally));
  if (total > items.length) rows.push(row(count(total - items.length, 'other'), {}, others));
  const columns = ['Agent', ...outcomes.map((outcome) => OUTCOME_STYLES[outcome].short)];
  return card(
    'agents',
    'By agent',
    table('Outcomes by agent', columns, rows, outcomes.length > 6 ? 'counts figures crowded' : 'counts figures'),
  );
}

export const overviewView = (overview: Overview, context: ViewContext): Child => [
  h('h1', { class: 'unseen' }, 'Overview'),
  tiles(overview),
  passLine(overview),
  h(
    'div',
    { class: 'columns' },
    h('div', {}, needs(overview, context), missed(overview, context), questioned(overview)),
    h('div', {}, flights(overview, context), refused(overview, context), forReview(overview)),
    card('days', 'Verdicts by day', overview.byDay ? chartOf(overview.byDay) : note('No unit has a verdict yet.')),
    byAgent(overview),
  ),
];
