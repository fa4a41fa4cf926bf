import type { SignalReport } from '../../model/report.js';
import type { Outcome } from '../../model/verdict.js';
import type { Query, UnitRow } from '../../report/dashboard/types.js';
import { ruleOf } from '../../rules/traits.js';
import { DAY, formatTime, HOUR, MINUTE, SECOND } from '../../util/time.js';
import { h, type Child } from './dom.js';
import { href } from './route.js';

/** What a view is drawn with, besides its answer. */
export interface ViewContext {
  now: number;
  query: Query;
  isLive: boolean;
  /** What is shown is how things stand now, or stood when a shared report was made. */
  isCurrent: boolean;
}

/** The worst first. Each has a sign and a word of its own, so that colour is never all that tells them apart. */
export const OUTCOME_STYLES: Record<Exclude<Outcome, 'judged'>, { sign: string; short: string; tone: string }> = {
  'FAIL-silent-completion': { sign: '✕', short: 'FAIL', tone: 'bad' },
  stalled: { sign: '‖', short: 'stalled', tone: 'late' },
  'reported-failure': { sign: '!', short: 'failed', tone: 'late' },
  'PASS-with-anomaly': { sign: '◆', short: 'anomaly', tone: 'odd' },
  'PASS-with-deviation': { sign: '△', short: 'deviation', tone: 'warn' },
  PASS: { sign: '✓', short: 'PASS', tone: 'good' },
  unverifiable: { sign: '?', short: 'unverifiable', tone: 'faint' },
  open: { sign: '○', short: 'open', tone: 'busy' },
  withdrawn: { sign: '–', short: 'withdrawn', tone: 'faint' },
};
export const OUTCOMES = Object.keys(OUTCOME_STYLES) as (keyof typeof OUTCOME_STYLES)[];

export const sign = (char: string): HTMLElement => h('span', { class: 'sign', 'aria-hidden': 'true' }, char);

export function badge(outcome: Outcome): HTMLElement {
  const look = OUTCOME_STYLES[outcome === 'judged' ? 'open' : outcome];
  return h('span', { class: `badge ${look.tone}` }, sign(look.sign), outcome);
}

const STEPS = [[DAY, 'd'], [HOUR, 'h'], [MINUTE, 'm'], [SECOND, 's']] as const; // prettier-ignore

/** A duration in its largest unit or two. */
export function shortDuration(ms: number, parts: 1 | 2 = 1): string {
  const from = STEPS.findIndex(([size]) => ms >= size);
  if (from < 0) return '0s';
  return STEPS.slice(from, from + parts)
    .map(
      ([size, name], index) => `${Math.floor((ms % (index > 0 ? (STEPS[from]?.[0] ?? 1) : Infinity)) / size)}${name}`,
    )
    .join(' ');
}

export const fullTime = (at: string): HTMLElement => h('time', { datetime: at }, formatTime(at));

/** How long ago, while that is recent and the page is live. Otherwise the date. */
export function when(at: string, { now, isLive }: Pick<ViewContext, 'now' | 'isLive'>): HTMLElement {
  const age = now - Date.parse(at);
  const isRecent = isLive && age > -MINUTE && age < 30 * DAY;
  return h('time', { datetime: at, title: formatTime(at) }, isRecent ? `${shortDuration(age)} ago` : at.slice(0, 10));
}

export const unitLink = ({ name, id }: Pick<UnitRow, 'name' | 'id'>): HTMLElement =>
  h('a', { href: href('unit', { name }), class: 'unit' }, id);

export const codeLink = (code: string, query: Query = {}): HTMLElement =>
  h('a', { href: href('history', { ...query, code }), class: 'code', title: ruleOf(code).summary }, code);

export const faint = (...text: Child[]): HTMLElement => h('span', { class: 'faint' }, text);
export const note = (...text: Child[]): HTMLElement => h('p', { class: 'faint' }, text);
export const path = (name: string): HTMLElement =>
  h(
    'code',
    {},
    name.split(/(?<=\/)/).flatMap((part, index) => [index > 0 && h('wbr'), part]),
  );

export const joined = (parts: readonly Child[], between = ', '): Child[] =>
  parts.filter(Boolean).flatMap((part, index) => (index > 0 ? [between, part] : [part]));

export const card = (id: string, title: Child, ...content: Child[]): HTMLElement =>
  h('section', { id, class: 'card', 'aria-labelledby': `${id}-title` }, h('h2', { id: `${id}-title` }, title), content);

export const list = (kind: string, items: readonly Child[]): HTMLElement =>
  h(
    'ul',
    { class: kind },
    items.map((item) => h('li', {}, item)),
  );

/** On a phone each row is a block. On a wide screen a table of `figures` may scroll sideways. */
export function table(label: string, columns: readonly string[], rows: readonly Child[][], kind: string): HTMLElement {
  const cell = (content: Child, index: number): HTMLElement => h('td', { 'data-label': columns[index] }, content);
  return h(
    'div',
    {
      class: `table ${kind}`,
      role: 'group',
      'aria-label': label,
      tabindex: kind.includes('figures') && '0',
    },
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          columns.map((column) => h('th', { scope: 'col' }, h('span', {}, column))),
        ),
      ),
      h(
        'tbody',
        {},
        rows.map((row) => h('tr', {}, row.map(cell))),
      ),
    ),
  );
}

export const signals = (all: readonly SignalReport[]): HTMLElement =>
  h(
    'ul',
    { class: 'signals', 'aria-label': 'Signals' },
    all.map(({ name, seen }) =>
      h(
        'li',
        { class: seen ? 'good' : 'awaited' },
        sign(seen ? '✓' : '○'),
        name,
        h('span', { class: 'unseen' }, seen ? ' seen' : ' not seen'),
      ),
    ),
  );

/** Names and values, leaving out a name that has none. */
export const terms = (pairs: readonly [Child, Child][]): HTMLElement =>
  h(
    'dl',
    {},
    pairs.map(([name, value]) => Boolean(value) && [h('dt', {}, name), h('dd', {}, value)]),
  );
