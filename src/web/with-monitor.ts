import { setTimeout as sleep } from 'node:timers/promises';
import type { DashboardSource } from '../app/dashboard/source.js';
import { messageOf } from '../util/errors.js';
import { SECOND } from '../util/time.js';
import { accessOf } from './access.js';
import { startDashboard, type DashboardServer } from './server.js';

export interface ServeFlags {
  host?: string;
  port?: string;
  token?: string;
}

const RETRY_EVERY = 2 * SECOND;

/**
 * Serves the dashboard in a monitor's process, and returns how to stop it. With `stayUp`, nothing that goes wrong is thrown:
 * it is logged once, and tried again.
 */
export async function serveWithMonitor(
  source: () => DashboardSource,
  flags: ServeFlags & { stayUp?: boolean },
  log: { info: (fields: object, message: string) => void; error: (message: string) => void },
): Promise<() => Promise<void>> {
  const start = async (): Promise<DashboardServer> => {
    const dashboard = await startDashboard(source(), accessOf(flags, process.env.A7_TOKEN));
    log.info({ url: dashboard.url }, `The dashboard is at ${dashboard.url}`);
    return dashboard;
  };
  if (!flags.stayUp) return (await start()).close;

  const stopping = new AbortController();
  const started = (async (): Promise<DashboardServer | undefined> => {
    let logged: string | undefined;
    while (!stopping.signal.aborted) {
      try {
        return await start();
      } catch (error) {
        if (messageOf(error) !== logged)
          log.error(`The dashboard cannot start, and will keep trying: ${messageOf(error)}`);
        logged = messageOf(error);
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
