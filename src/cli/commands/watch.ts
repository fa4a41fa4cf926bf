import { createLog, supervise, underSupervision } from '../../app/watch.js';
import { Refusal } from '../../util/errors.js';
import type { ServeFlags } from '../../web/with-monitor.js';
import { placeFrom, withApp, type CommonOptions } from '../options.js';

interface Options extends CommonOptions, ServeFlags {
  serve?: boolean;
  stayUp?: boolean;
  log?: 'text' | 'json';
  supervised?: boolean;
}

/** Every write is whole or absent, so leaving in the middle of one loses nothing. */
const STOP_WITHIN_MS = 1800;

export async function run(options: Options, dir?: string): Promise<number> {
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    setTimeout(() => process.exit(0), STOP_WITHIN_MS).unref();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  const log = await createLog(options.log);
  const serve = async (): Promise<() => Promise<void>> => {
    const { serveWithMonitor } = await import('../../web/with-monitor.js');
    const { DashboardSource } = await import('../../app/dashboard/source.js');
    return serveWithMonitor(() => new DashboardSource(placeFrom(options, dir)), options, log);
  };
  // The supervisor serves, where there is one, so that the dashboard outlives a monitor that crashes.
  const stopServing = options.serve && !options.supervised ? await serve() : undefined;

  if (options.stayUp && !options.supervised) {
    const [, program = '', , ...args] = process.argv;
    await supervise(program, ['watch', '--supervised', ...args], log, stopping.signal);
    await stopServing?.();
    return 0;
  }

  const tell = options.supervised && process.send ? underSupervision(stop) : undefined;
  try {
    await withApp(options, dir, (app) => app.watch(log, stopping.signal, () => void tell?.('progress')));
    return 0;
  } catch (error) {
    if (!tell || !(error instanceof Refusal)) throw error;
    await tell({ refusal: error.message });
    return 2;
  } finally {
    await stopServing?.();
    if (tell && process.connected) process.disconnect();
  }
}
