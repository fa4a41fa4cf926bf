import { SECOND } from '../../util/time.js';
import { answer } from '../../report/dashboard/answer.js';
import type { Frozen, Pulse, Reply } from '../../report/dashboard/types.js';
import { queryText, type Route } from './route.js';

/** Where the answers come from: the server, or the data inside a shared report. */
export interface Source {
  frozen?: Frozen;
  now: () => number;
  ask: (route: Route) => Promise<Reply>;
  /** `listener` is given nothing when the connection is lost. */
  follow: (listener: (pulse?: Pulse) => void) => void;
}

const SILENCE = 8 * SECOND;
const GIVE_UP_AFTER = 20 * SECOND;

function fileSource(frozen: Frozen): Source {
  const { ledger, details, now } = frozen;
  return {
    frozen,
    now: () => now,
    ask: ({ view, query }) =>
      Promise.resolve(
        answer(view, query, {
          ledger,
          now,
          detailsOf: (unit) => details[ledger.units.indexOf(unit)] ?? { revisions: [] },
        }),
      ),
    follow: () => undefined,
  };
}

function serverSource(): Source {
  // An address that was opened with a password in it may not be fetched from.
  const base = location.origin + location.pathname;
  // Times are told by the server's clock, which a phone's may not match.
  let skew = 0;
  return {
    now: () => Date.now() + skew,
    ask: async ({ view, query }) => {
      const url = new URL(`api/${view}?${queryText(query)}`, base);
      const response = await fetch(url, { signal: AbortSignal.timeout(GIVE_UP_AFTER) });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as Reply;
    },
    follow: (listener) => {
      let events: EventSource | undefined;
      let watchdog: number | undefined;
      // A connection can die without a word, and a browser gives up for good on some errors.
      const expectPulse = (): void => {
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
          const pulse = JSON.parse(data) as Pulse;
          skew = pulse.now - Date.now();
          expectPulse();
          listener(pulse);
        };
        expectPulse();
      };
      document.addEventListener('visibilitychange', connect);
      connect();
    },
  };
}

export function findSource(): Source {
  const data = document.getElementById('frozen')?.textContent;
  return data ? fileSource(JSON.parse(data) as Frozen) : serverSource();
}
