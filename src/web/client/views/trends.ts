import type { TrendsAnswer } from '../../../report/dashboard/types.js';
import { chartOf } from '../chart.js';
import { h, type Child } from '../dom.js';
import { anyOf, choice } from '../fields.js';
import { card, note, type ViewContext } from '../parts.js';

export const trendsView = ({ charts, agents }: TrendsAnswer, { query }: ViewContext): Child => [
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
  charts.length > 0
    ? h(
        'div',
        { class: 'columns even' },
        charts.map((chart, index) => card(`chart-${index}`, chart.title, chartOf(chart))),
      )
    : note('No work has ended yet, so there is nothing to draw.'),
];
