import { SECOND } from '../../util/time.js';
import { answer } from '../../report/dashboard/answer.js';
import type { DashboardSnapshot, LiveUpdate, ViewResponse } from '../../report/dashboard/types.js';
import { queryText, type Route } from './route.js';

/** Why there are no updates: the server cannot be reached, or it no longer accepts the token. */
export type Outage = 'lost' | 'refused';

/** Where the answers come from: the server, or the data inside a shared report. */
export interface Source {
  snapshot?: DashboardSnapshot;
  now: () => number;
  ask: (route: Route) => Promise<ViewResponse>;
  follow: (listener: (news: LiveUpdate | Outage) => void) => void;
}

const SILENCE = 8 * SECOND;
const GIVE_UP_AFTER = 20 * SECOND;

function fileSource(snapshot: DashboardSnapshot): Source {
  const { data, details, reviews, commandTemplate, now } = snapshot;
  return {
    snapshot,
    now: () => now,
    ask: ({ view, query }) =>
      Promise.resolve(
        answer(view, query, {
          data,
          now,
          detailsOf: (unit) => details[data.units.indexOf(unit)] ?? { revisions: [] },
          reviewOn: (day) => reviews.find((review) => !day || review.day === day),
          commandTemplate,
        }),
      ),
    follow: () => undefined,
  };
}

function serverSource(): Source {
  // An address that was opened with a password in it may not be fetched from.
  const base = location.origin + location.pathname;
  // Times use the server's clock, which a phone's may not match.
  let skew = 0;
  return {
    now: () => Date.now() + skew,
    ask: async ({ view, query }) => {
      const url = new URL(`api/${view}?${queryText(query)}`, base);
      const response = await fetch(url, { signal: AbortSignal.timeout(GIVE_UP_AFTER) });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as ViewResponse;
    },
    follow: (listener) => {
      let events: EventSource | undefined;
      let watchdog: number | undefined;
      let outage: Outage = 'lost';
      const stream = new URL('events', base);
      // An event source does not tell the status that it failed with.
      const onError = async (): Promise<void> => {
        const response = await fetch(stream, { method: 'HEAD', signal: AbortSignal.timeout(SILENCE) }).catch(
          () => undefined,
        );
        outage = response?.status === 401 ? 'refused' : 'lost';
        if (events?.readyState !== EventSource.OPEN) listener(outage);
      };
      // A connection can drop silently, and a browser gives up for good on some errors.
      const expectUpdate = (): void => {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => {
          listener(outage);
          connect();
        }, SILENCE);
      };
      const connect = (): void => {
        events?.close();
        clearTimeout(watchdog);
        // A browser has only six connections to a server, which forgotten tabs would use up.
        if (document.hidden) return;
        events = new EventSource(stream);
        events.onerror = () => void onError();
        events.onmessage = ({ data }: MessageEvent<string>) => {
          const update = JSON.parse(data) as LiveUpdate;
          skew = update.now - Date.now();
          outage = 'lost';
          expectUpdate();
          listener(update);
        };
        expectUpdate();
      };
      document.addEventListener('visibilitychange', connect);
      connect();
    },
  };
}

export function findSource(): Source {
  const data = document.getElementById('snapshot')?.textContent;
  return data ? fileSource(JSON.parse(data) as DashboardSnapshot) : serverSource();
}
