import { formatTime } from '../../../util/time.js';
import type { Frame, DashboardSnapshot, LiveUpdate, View } from '../../../report/dashboard/types.js';
import { h, type Child } from '../dom.js';
import { card, faint, sign, terms, when } from '../parts.js';
import { href } from '../route.js';

export interface Connection {
  now: number;
  snapshot?: DashboardSnapshot;
  /** The last that was heard from the server. */
  update?: LiveUpdate;
  isLost: boolean;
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

function monitorStatus({ snapshot, update, isLost, now }: Connection): Child {
  if (snapshot) return faint(`A report as of ${formatTime(now)}`);
  if (isLost) return h('span', { class: 'badge bad' }, sign('✕'), 'Not connected');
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

/** A message from the server, with what it puts in backticks shown as commands. */
const withCommands = (message: string): Child =>
  message.split('`').map((part, index) => (index % 2 ? h('code', {}, part) : part));

/** Whatever makes the page less than the truth of this moment. Nothing in it ticks, since it is read aloud when it changes. */
export function warnings(frame: Frame | undefined, { update, isLost, failure, snapshot }: Connection): Child {
  const warning = (lead: string, rest: string, tone = 'bad'): HTMLElement =>
    h('p', { class: `warning ${tone}` }, h('strong', {}, lead), ' ', withCommands(rest));
  if (snapshot)
    return snapshot.scope && warning('This report is filtered.', `It holds only the units ${snapshot.scope}.`, 'busy');
  if (isLost)
    return warning(
      'The connection is lost.',
      `${update ? `This is how things stood at ${formatTime(update.now)}. ` : ''}Trying again.`,
    );
  return [
    failure !== undefined && warning('The server could not answer.', failure),
    frame?.trouble !== undefined && warning('What is shown may be out of date.', frame.trouble),
    update?.monitor.alive === false &&
      Boolean(frame?.layouts.length) &&
      warning(
        'The monitor is not alive, so nothing new is being recorded.',
        `${update.monitor.reason ?? ''} \`a7sus4 watch\` runs it.`,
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
        withCommands('`a7sus4 layouts` shows where briefs are looked for.'),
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
    card(
      'start',
      "Run one of these in the team's folder",
      terms(commands.map(([command, does]) => [h('code', {}, command), does])),
    ),
  ];
}
