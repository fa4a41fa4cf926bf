import type { Logger } from '../monitor/log.js';
import type { AppContext } from './context.js';

// These run before there is a team to open: with --stay-up, even a missing root is waited for.
export { createLog } from '../monitor/log.js';
export { supervise, underSupervision } from '../monitor/supervisor.js';

/** Runs the monitor until `signal`. A supervisor never calls it, and so never loads it. */
export async function watch(
  { place }: AppContext,
  log: Logger,
  signal: AbortSignal,
  onProgress: () => void,
): Promise<void> {
  const { Monitor } = await import('../monitor/monitor.js');
  await new Monitor(place, log, signal, onProgress).run();
}
