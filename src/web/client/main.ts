import { SECOND } from '../../util/time.js';
import { INSTALLED } from '../../report/commands.js';
import type { Answers, Query, ViewResponse, View } from '../../report/dashboard/types.js';
import { completeCommands } from './commands.js';
import { h, patch, type Child } from './dom.js';
import type { ViewContext } from './parts.js';
import { currentRoute, href, queryText, type Route } from './route.js';
import { changeEntry } from './scroll.js';
import { findSource } from './data-source.js';
import { emptyView, header, isCurrent, TITLES, warnings, type Connection } from './views/frame.js';
import { historyView } from './views/history.js';
import { overviewView } from './views/overview.js';
import { reviewView } from './views/review.js';
import { trendsView } from './views/trends.js';
import { unitView } from './views/unit.js';

const VIEWS: { [Name in View]: (answer: Answers[Name], context: ViewContext) => Child } = {
  overview: overviewView,
  history: historyView,
  unit: unitView,
  trends: trendsView,
  review: reviewView,
};
const viewOf = <Name extends View>(view: Name, { answer }: ViewResponse<Name>, context: ViewContext): Child =>
  VIEWS[view](answer, context);

const source = findSource();
const connection: Omit<Connection, 'now'> = { snapshot: source.snapshot };
let shown: { route: Route; reply: ViewResponse } | undefined;
/** Where to scroll once the view of a new address is drawn. */
let scrollTarget: number | undefined;
let [isLoading, isStale] = [false, false];

const [top, alerts, main] = [h('header'), h('div', { role: 'alert', id: 'warnings' }), h('main', { tabindex: '-1' })];
const announcer = h('p', { role: 'status', class: 'toast' });
document.body.append(top, alerts, main, announcer);

function fill(parent: Element, content: Child): void {
  const drawn = h('div', {}, content);
  completeCommands(drawn, shown?.reply.frame.commandTemplate ?? INSTALLED);
  patch(parent, [...drawn.childNodes]);
}

function draw(): void {
  const present = { ...connection, now: source.now() };
  const frame = shown?.reply.frame;
  fill(top, header((shown?.route ?? currentRoute()).view, frame, present));
  fill(alerts, warnings(frame, present));
  if (!shown || !frame) return;

  const { route, reply } = shown;
  const isEmpty = frame.units === 0 && frame.needs + frame.missed === 0 && route.view !== 'review';
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  const target = focused?.id ? undefined : focused?.getAttribute('href');
  const context = {
    now: present.now,
    query: route.query,
    isLive: !source.snapshot,
    isCurrent: isCurrent(frame, present),
  };
  fill(main, isEmpty ? emptyView(frame, present) : viewOf(route.view, reply, context));
  // When a list shifts, the keyboard stays on its unit and not on its row.
  if (target && document.activeElement?.getAttribute('href') !== target)
    main.querySelector<HTMLElement>(`a[href="${CSS.escape(target)}"]`)?.focus({ preventScroll: true });
  const title = route.view === 'unit' ? route.query.name : TITLES[route.view];
  document.title = `${frame.needs > 0 ? `(${frame.needs}) ` : ''}${title ?? ''} · ${frame.team} · A7sus4`;
}

function show(route: Route, reply: ViewResponse): void {
  const before = shown?.route;
  const isNewView =
    before &&
    (before.view !== route.view ||
      before.query.name !== route.query.name ||
      (route.view === 'review' && queryText(before.query) !== queryText(route.query)));
  shown = { route, reply };
  if (isNewView) main.replaceChildren();
  draw();
  if (isNewView) main.focus({ preventScroll: true });
  const { view, query } = currentRoute();
  if (scrollTarget !== undefined && href(route.view, route.query) === href(view, query)) {
    scrollTo(0, scrollTarget);
    scrollTarget = undefined;
  }
}

/** One request at a time, and one more if anything changed meanwhile. */
async function load(): Promise<void> {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale) {
    isStale = false;
    const route = currentRoute();
    try {
      const reply = await source.ask(route);
      connection.failure = undefined;
      show(route, reply);
    } catch (error) {
      connection.failure = String(error);
      draw();
    }
  }
  isLoading = false;
}

function filterBy(form: HTMLFormElement): void {
  history.replaceState(history.state, '', href(currentRoute().view, Object.fromEntries(new FormData(form)) as Query));
  void load();
}

async function copy(text: HTMLElement): Promise<void> {
  getSelection()?.selectAllChildren(text);
  // The clipboard is closed to a page that came by plain HTTP from another machine; the selection is then the offer.
  const isCopied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(text.textContent))
    .then(
      () => true,
      () => false,
    );
  announcer.textContent = isCopied ? 'Copied' : 'Selected: now copy it';
  setTimeout(() => announcer.replaceChildren(), 4 * SECOND);
}

addEventListener('hashchange', () => {
  scrollTarget = changeEntry() ?? 0;
  // A field that has the focus is never overwritten, so Back must take the focus from it.
  if (document.activeElement?.closest('form')) main.focus({ preventScroll: true });
  void load();
});
main.addEventListener('submit', (event) => event.preventDefault());
main.addEventListener('input', ({ target }) => {
  const form = (target as Element).closest('form');
  if (form) filterBy(form);
});
main.addEventListener('click', ({ target }) => {
  const button = (target as Element).closest<HTMLElement>('[data-copy]');
  const text = document.getElementById(button?.dataset.copy ?? '');
  if (text) void copy(text);
});

source.follow((news) => {
  const update = typeof news === 'string' ? undefined : news;
  const hasChanged =
    update &&
    (update.version !== connection.update?.version ||
      connection.failure !== undefined ||
      shown?.reply.frame.trouble !== undefined);
  connection.outage = typeof news === 'string' ? news : undefined;
  connection.update = update ?? connection.update;
  draw();
  if (hasChanged) void load();
});
if (!source.snapshot) setInterval(draw, SECOND);
void load();
