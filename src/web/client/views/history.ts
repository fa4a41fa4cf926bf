import { agentsOf } from '../../../model/agents.js';
import { PASS_BASES } from '../../../model/pass-basis.js';
import { CLAIM_WORDS } from '../../../report/claim-record.js';
import { BASIS_WORDS, verifierText } from '../../../report/pass-basis.js';
import { count, formatNumber } from '../../../util/words.js';
import { GROUPS } from '../../../report/dashboard/groups.js';
import type { HistoryAnswer, Query, UnitRow } from '../../../report/dashboard/types.js';
import { h, type Child } from '../dom.js';
import { anyOf, choice, field, kept } from '../fields.js';
import { badge, codeLink, faint, joined, note, OUTCOMES, table, unitLink, when, type ViewContext } from '../parts.js';
import { href, queryText } from '../route.js';

function filters({ choices }: HistoryAnswer, query: Query): HTMLElement {
  const input = (label: string, name: string, type: string, placeholder?: string): HTMLElement =>
    field(
      label,
      name,
      h('input', { type, name, id: `field-${name}`, value: query[name] ?? '', placeholder, autocomplete: 'off' }),
    );
  return h(
    'form',
    { role: 'search', class: 'filters' },
    input('Search', 'q', 'search', 'id, title, path or message'),
    choice('Outcome', 'outcome', query, [
      ['', 'any'],
      ...Object.entries(GROUPS).map(([name, { label }]): [string, string] => [name, label]),
      ...anyOf(OUTCOMES).slice(1),
    ]),
    choice('First claim', 'first', query, [['', 'any'], ...Object.entries({ ...CLAIM_WORDS, claims: 'was made' })]),
    choice('Passed', 'basis', query, [
      ['', 'any'],
      ...PASS_BASES.map((basis): [string, string] => [basis, BASIS_WORDS[basis]]),
    ]),
    choice('Agent', 'agent', query, anyOf(choices.agent)),
    choice('Finding', 'code', query, anyOf(choices.code)),
    (choices.layout.length > 1 || Boolean(query.layout)) && choice('Layout', 'layout', query, anyOf(choices.layout)),
    input('From', 'from', 'date'),
    input('To', 'to', 'date'),
    kept(query, 'review', 'list'),
  );
}

const basisNote = ({ basis, verifiedBy = [] }: UnitRow): Child =>
  basis === 'word'
    ? h('p', { class: 'warn' }, BASIS_WORDS.word)
    : basis === 'verified' && note(`verified by ${verifierText(verifiedBy)}`);

const firstClaimNote = ({ atFirst }: UnitRow): Child =>
  atFirst &&
  h(
    'p',
    { class: 'warn' },
    `first claim ${CLAIM_WORDS[atFirst.refused ? 'refused' : 'notHeld']}`,
    atFirst.codes.length > 0 && `: ${atFirst.codes.join(', ')}`,
  );

const row = (unit: UnitRow, context: ViewContext): Child[] => [
  [
    unitLink(unit),
    unit.attempt > 1 && faint(` attempt ${unit.attempt}`),
    unit.title !== undefined && unit.title !== unit.id && h('p', { class: 'clipped' }, unit.title),
  ],
  h('span', { class: unit.agent === unit.id && 'repeated' }, agentsOf(unit).join(', ')),
  [badge(unit.outcome), unit.decided && faint(' (a person decided)'), basisNote(unit), firstClaimNote(unit)],
  joined(
    unit.codes
      .filter((code) => code !== unit.outcome)
      .map((code) => codeLink(code, { ...context.query, page: undefined })),
  ),
  when(unit.since, context),
];

function pager({ page, pages }: HistoryAnswer, query: Query): Child {
  const turn = (to: number, id: string, text: string): Child =>
    to >= 1 && to <= pages
      ? h('a', { id, href: href('history', { ...query, page: to > 1 ? String(to) : undefined }) }, text)
      : faint(text);
  return (
    pages > 1 &&
    h(
      'nav',
      { class: 'pager', 'aria-label': 'Pages' },
      turn(page - 1, 'newer', '← Newer'),
      h('span', {}, `Page ${formatNumber(page)} of ${formatNumber(pages)}`),
      turn(page + 1, 'older', 'Older →'),
    )
  );
}

export function historyView(history: HistoryAnswer, context: ViewContext): Child {
  const { review } = context.query;
  const isFiltered = queryText({ ...context.query, page: undefined }) !== '';
  return [
    h('h1', {}, 'History'),
    filters(history, context.query),
    h(
      'p',
      { class: 'line' },
      h('span', { role: 'status', id: 'found' }, count(history.total, 'unit')),
      review &&
        h(
          'span',
          {},
          'that the ',
          h('a', { href: href('review', { day: review }) }, `review of ${review}`),
          ' counts, as they are now',
        ),
      isFiltered && h('a', { href: href('history') }, 'Clear the filters'),
    ),
    h(
      'div',
      { class: 'card' },
      history.total > 0
        ? table(
            'Units',
            ['Unit', 'Agent', 'Outcome', 'Findings', 'Since'],
            history.items.map((unit) => row(unit, context)),
            'units',
          )
        : note('No unit matches. Try fewer words, or fewer filters.'),
    ),
    pager(history, context.query),
  ];
}
