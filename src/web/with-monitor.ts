import { setTimeout as sleep } from 'node:timers/promises';
import type { Place } from '../config/places.js';
import { messageOf } from '../util/errors.js';
import { SECOND } from '../util/time.js';
import type { Logger } from '../monitor/log.js';
import { accessOf } from './access.js';
import { startDashboard, type Dashboard } from './server.js';

export interface ServeFlags {
  host?: string;
  port?: string;
  token?: string;
}

const RETRY_EVERY = 2 * SECOND;

/**
 * Serves the dashboard beside a monitor, and returns how to stop it. With `stayUp`, nothing that goes wrong is thrown:
 * it is logged once, and tried again.
 */
export async function serveWithMonitor(
  place: () => Place,
  flags: ServeFlags & { stayUp?: boolean },
  log: Pick<Logger, 'info' | 'error'>,
): Promise<() => Promise<void>> {
  const start = async (): Promise<Dashboard> => {
    const dashboard = await startDashboard(place(), accessOf(flags, process.env.A7_TOKEN));
    log.info({ url: dashboard.url }, `The dashboard is at ${dashboard.url}`);
    return dashboard;
  };
  if (!flags.stayUp) return (await start()).close;

  const stopping = new AbortController();
  const started = (async (): Promise<Dashboard | undefined> => {
    let told: string | undefined;
    while (!stopping.signal.aborted) {
      try {
        return await start();
      } catch (error) {
        if (messageOf(error) !== told)
          log.error(`The dashboard cannot start, and will keep trying: ${messageOf(error)}`);
        told = messageOf(error);
        await sleep(RETRY_EVERY, undefined, { signal: stopping.signal }).catch(() => undefined);
      }
    }
    return undefined;
  })();
  return async () => {
    stopping.abort();
    await (await started)?.close();
  };
}
