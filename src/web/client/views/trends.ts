import type { ClaimRecord } from '../../../model/claim-record.js';
import { CLAIM_WORDS, claimColumns } from '../../../report/claim-record.js';
import type { TrendsAnswer } from '../../../report/dashboard/types.js';
import { undatedText } from '../../../report/trends/series.js';
import { count, formatNumber } from '../../../util/words.js';
import { chartOf } from '../chart.js';
import { h, type Child } from '../dom.js';
import { anyOf, choice } from '../fields.js';
import { card, list, note, table, type ViewContext } from '../parts.js';
import { href } from '../route.js';

const foundCard = ({ findings: { items, total } }: TrendsAnswer): Child =>
  card(
    'findings',
    'What the auditor found',
    total > 0
      ? list(
          'entries',
          items.map(({ code, message, recommendation }) => [
            h('p', {}, h('strong', {}, code), ' ', message),
            note(`To do: ${recommendation}`),
          ]),
        )
      : note('No trend or streak is open.'),
    total > items.length && h('a', { href: href('review') }, `And ${formatNumber(total - items.length)} more`),
  );

function recordCard({ record: { team, agents } }: TrendsAnswer, chosen?: string): Child {
  const columns = claimColumns((name) => team[name] > 0);
  const row = (name: Child, record: ClaimRecord, agent?: string): Child[] => [
    name,
    ...columns.map((first) =>
      record[first] > 0 ? h('a', { href: href('history', { first, agent }) }, formatNumber(record[first])) : '0',
    ),
  ];
  const rows = agents.items.map((record) => row(record.agent, record, record.agent));
  const unlisted = agents.total - agents.items.length;
  return card(
    'record',
    'Every claim on record',
    table(
      'Claims by agent',
      ['Agent', ...columns.map((name) => CLAIM_WORDS[name])],
      chosen ? rows : [...rows, row(h('strong', {}, 'The team'), team)],
      'stacked figures',
    ),
    note(
      'The first claim of each attempt counts, as it was judged then.',
      unlisted > 0 && ` Choose an agent above to see the ${count(unlisted, 'other')}.`,
    ),
  );
}

export function trendsView(answer: TrendsAnswer, { query }: ViewContext): Child {
  const { charts, agents, undated, record } = answer;
  return [
    h('h1', {}, 'Trends'),
    h(
      'form',
      { class: 'filters', 'aria-label': 'What the charts show' },
      choice('By', 'step', query, [
        ['', 'day'],
        ['week', 'week'],
      ]),
      choice('Agent', 'agent', query, anyOf(agents, 'all')),
    ),
    foundCard(answer),
    undated > 0 && note(undatedText(undated)),
    charts.length > 0
      ? h(
          'div',
          { class: 'columns even' },
          charts.map((chart, index) => card(`chart-${index}`, chart.title, chartOf(chart))),
        )
      : undated === 0 && note('No work has ended yet, so there is nothing to draw.'),
    record.team.claims > 0 && recordCard(answer, query.agent),
  ];
}
