import { SECOND } from '../../util/time.js';
import { answer } from '../../report/dashboard/answer.js';
import type { DashboardSnapshot, LiveUpdate, ViewResponse } from '../../report/dashboard/types.js';
import { queryText, type Route } from './route.js';

/** Where the answers come from: the server, or the data inside a shared report. */
export interface Source {
  snapshot?: DashboardSnapshot;
  now: () => number;
  ask: (route: Route) => Promise<ViewResponse>;
  /** `listener` is given nothing when the connection is lost. */
  follow: (listener: (update?: LiveUpdate) => void) => void;
}

const SILENCE = 8 * SECOND;
const GIVE_UP_AFTER = 20 * SECOND;

function fileSource(snapshot: DashboardSnapshot): Source {
  const { data, details, now } = snapshot;
  return {
    snapshot,
    now: () => now,
    ask: ({ view, query }) =>
      Promise.resolve(
        answer(view, query, {
          data,
          now,
          detailsOf: (unit) => details[data.units.indexOf(unit)] ?? { revisions: [] },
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
      // A connection can drop silently, and a browser gives up for good on some errors.
      const expectUpdate = (): void => {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => {
          listener();
          connect();
        }, SILENCE);
      };
      const connect = (): void => {
        events?.close();
        clearTimeout(watchdog);
        // A browser has only six connections to a server, which forgotten tabs would use up.
        if (document.hidden) return;
        events = new EventSource(new URL('events', base));
        events.onerror = () => listener();
        events.onmessage = ({ data }: MessageEvent<string>) => {
          const update = JSON.parse(data) as LiveUpdate;
          skew = update.now - Date.now();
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
