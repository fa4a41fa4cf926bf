import { formatTime } from '../../../util/time.js';
import type { Frame, DashboardSnapshot, LiveUpdate, View } from '../../../report/dashboard/types.js';
import { prose } from '../commands.js';
import type { Outage } from '../data-source.js';
import { h, type Child } from '../dom.js';
import { card, faint, sign, terms, when } from '../parts.js';
import { href } from '../route.js';

export interface Connection {
  now: number;
  snapshot?: DashboardSnapshot;
  /** The last that was heard from the server. */
  update?: LiveUpdate;
  outage?: Outage;
  /** Why the server could not answer. */
  failure?: string;
}

export const TITLES: Record<View, string> = {
  overview: 'Overview',
  history: 'History',
  trends: 'Trends',
  review: 'Review',
  unit: 'Unit',
};

function monitorStatus({ snapshot, update, outage, now }: Connection): Child {
  if (snapshot) return faint(`A report as of ${formatTime(now)}`);
  if (outage)
    return h('span', { class: 'badge bad' }, sign('✕'), outage === 'refused' ? 'Not signed in' : 'Not connected');
  if (!update) return faint('Connecting…');
  const { alive, heartbeatAt } = update.monitor;
  return [
    h(
      'span',
      { class: `badge ${alive ? 'good' : 'bad'}` },
      sign(alive ? '●' : '✕'),
      alive ? 'Monitor alive' : 'Monitor not alive',
    ),
    heartbeatAt && faint(' last check ', when(heartbeatAt, { now, isLive: true })),
  ];
}

export const header = (view: View, frame: Frame | undefined, connection: Connection): Child => [
  h('p', { class: 'brand' }, h('strong', {}, 'A7sus4'), ' ', faint(frame?.team)),
  h(
    'nav',
    { 'aria-label': 'Views' },
    (['overview', 'history', 'trends', 'review'] as const).map((one) =>
      h('a', { href: href(one), 'aria-current': one === view && 'page' }, TITLES[one]),
    ),
  ),
  h('p', { id: 'vitals' }, monitorStatus(connection)),
];

export const isCurrent = ({ trouble }: Frame, { snapshot, update, outage, failure }: Connection): boolean =>
  snapshot !== undefined || (update?.monitor.alive === true && (outage ?? failure ?? trouble) === undefined);

/** Whatever makes the page less than the truth of this moment. Nothing in it ticks, since it is read aloud when it changes. */
export function warnings(frame: Frame | undefined, { update, outage, failure, snapshot }: Connection): Child {
  const warning = (lead: string, rest: string, tone = 'bad'): HTMLElement =>
    h('p', { class: `warning ${tone}` }, h('strong', {}, lead), ' ', prose(rest));
  if (snapshot)
    return snapshot.scope && warning('This report is filtered.', `It holds only the units ${snapshot.scope}.`, 'busy');
  const asOf = update ? `This is how things stood at ${formatTime(update.now)}. ` : '';
  if (outage === 'lost') return warning('The connection is lost.', `${asOf}Trying again.`);
  if (outage)
    return warning('The token is no longer accepted.', `${asOf}Reload the page, and sign in with the new one.`);
  return [
    failure !== undefined && warning('The server could not answer.', failure),
    frame?.trouble !== undefined && warning('What is shown may be out of date.', frame.trouble),
    update?.monitor.alive === false &&
      Boolean(frame?.layouts.length) &&
      warning(
        'The monitor is not alive, so nothing new is being recorded.',
        `${update.monitor.reason ?? ''} To start it: \`a7sus4 watch\``,
      ),
  ];
}

/** In place of any view, while there is nothing to show. */
export function emptyView({ layouts, trouble }: Frame, { snapshot, update }: Connection): Child {
  if (trouble !== undefined) return h('h1', {}, 'The record cannot be read');
  if (snapshot?.scope) return h('h1', {}, 'No unit passes these filters');
  if (layouts.length > 0 || update?.monitor.alive) {
    return [
      h('h1', {}, 'No work units yet'),
      h(
        'p',
        {},
        `No brief has been found${layouts.length > 0 ? ` in the ${layouts.join(', ')} layout` : ''}. `,
        prose('`a7sus4 layouts` shows where briefs are looked for.'),
      ),
    ];
  }
  const commands: [string, string][] = [
    ['a7sus4 watch', 'keeps the record up to date. This page fills in by itself.'],
    ['a7sus4 audit --record', 'records how things stand now, once.'],
    ['a7sus4 init', 'sets up a folder that has no team yet.'],
    ['a7sus4 demo', 'shows the auditor at work on a sample team.'],
  ];
  return [
    h('h1', {}, 'Nothing has been recorded yet'),
    card('start', 'Run one of these', terms(commands.map(([command, does]) => [prose(`\`${command}\``), does]))),
  ];
}
