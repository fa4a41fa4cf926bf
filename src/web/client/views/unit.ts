import { DEFAULT_REASON } from '../../../report/dashboard/names.js';
import type { UnitAnswer } from '../../../report/dashboard/types.js';
import { unitPage } from '../../../report/unit-page.js';
import { h, type Child } from '../dom.js';
import { field, kept } from '../fields.js';
import { lineView, partView } from '../part-views.js';
import { card, faint, note, type ViewContext } from '../parts.js';
import { href } from '../route.js';

const acknowledge = (command: string, { isLive, query }: ViewContext): HTMLElement =>
  card(
    'ack',
    'Acknowledge',
    note(
      `The verdict stays, and the unit stops asking for attention.${isLive ? '' : " Run the command in the team's root."}`,
    ),
    h(
      'form',
      { 'aria-label': 'Reason' },
      kept(query, 'name'),
      field(
        'Your reason',
        'reason',
        h('input', {
          name: 'reason',
          id: 'field-reason',
          value: query.reason ?? '',
          placeholder: DEFAULT_REASON,
          autocomplete: 'off',
        }),
      ),
    ),
    h(
      'div',
      { class: 'command' },
      h('code', { id: 'command' }, command),
      h('button', { type: 'button', 'data-copy': 'command' }, 'Copy'),
    ),
  );

export function unitView(answer: UnitAnswer | null, context: ViewContext): Child {
  if (!answer) {
    const { name = '' } = context.query;
    return [
      h('h1', {}, 'No such unit'),
      h(
        'p',
        {},
        `There is no unit "${name}" here. `,
        h('a', { href: href('history', { q: name }) }, 'Search the history'),
        '.',
      ),
    ];
  }
  const { id, title, headline, sections } = unitPage(answer.unit, answer);
  const cards = (inAside: boolean): Child =>
    sections
      .filter(({ aside = false }) => aside === inAside)
      .map((one) =>
        card(
          one.id,
          one.heading,
          one.parts.map((part) => partView(part, one.heading)),
        ),
      );
  return [
    h('h1', {}, id, title && faint(` ${title}`)),
    headline.map((line) => h('p', { class: 'lead' }, lineView(line))),
    h(
      'div',
      { class: 'columns' },
      h('div', {}, cards(false), answer.ack && acknowledge(answer.ack, context)),
      h('div', {}, cards(true)),
    ),
  ];
}
