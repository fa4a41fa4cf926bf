import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../util/errors.js';
import { MINUTE, SECOND, formatDuration } from '../util/time.js';
import type { Logger } from './log.js';

/** What a supervised monitor tells its supervisor. */
export type SupervisorMessage = 'alive' | 'progress' | { refusal: string };

export interface RestartPolicy {
  /** How long the monitor may block its event loop, and how long it may go without progress. */
  silence: number;
  idleness: number;
  firstBackoff: number;
  longestBackoff: number;
}

const POLICY: RestartPolicy = {
  silence: 30 * SECOND,
  idleness: 7 * MINUTE,
  firstBackoff: SECOND / 2,
  longestBackoff: 30 * SECOND,
};
/** A refusal costs little to repeat, and the user is probably fixing its cause right now. */
const RETRY_REFUSAL = 2 * SECOND;
const HEALTHY_AFTER = MINUTE;
const STOP_WITHIN = 1500;
const WATCHDOG_EVERY = 250;

type Exit = Partial<Record<'how' | 'refusal', string>>;

/** Runs the monitor once, and says how it ended. */
async function runOnce(program: string, args: string[], signal: AbortSignal, policy: RestartPolicy): Promise<Exit> {
  const child = fork(program, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  let [silent, idle] = [0, 0];
  const exit: Exit = {};
  // Intervals are counted instead of reading a clock, so that waking from sleep is not taken for a hang.
  const watchdog = setInterval(() => {
    [silent, idle] = [silent + WATCHDOG_EVERY, idle + WATCHDOG_EVERY];
    if (silent <= policy.silence && idle <= policy.idleness) return;
    exit.how = 'hung, and was killed';
    child.kill('SIGKILL');
  }, WATCHDOG_EVERY);
  const stop = (): void => {
    child.kill('SIGTERM');
    setTimeout(() => child.kill('SIGKILL'), STOP_WITHIN).unref();
  };
  signal.addEventListener('abort', stop);
  child.on('message', (message: SupervisorMessage) => {
    silent = 0;
    if (message === 'progress') idle = 0;
    if (typeof message === 'object') exit.refusal = message.refusal;
  });
  await once(child, 'close').finally(() => {
    clearInterval(watchdog);
    signal.removeEventListener('abort', stop);
  });
  return { how: `ended with ${child.signalCode ?? `exit code ${child.exitCode ?? ''}`}`, ...exit };
}

/** Keeps a monitor running until `signal`, whatever happens to it: a Procfile runner stops the team when one process ends. */
export async function supervise(
  program: string,
  args: string[],
  log: Logger,
  signal: AbortSignal,
  policy = POLICY,
): Promise<void> {
  let backoff = policy.firstBackoff;
  let lastRefusal: string | undefined;
  const isStopping = (): boolean => signal.aborted;
  while (!isStopping()) {
    const began = performance.now();
    const { refusal, how = '' } = await runOnce(program, args, signal, policy).catch((error: unknown): Exit => ({
      how: `could not be started (${messageOf(error)})`,
    }));
    if (isStopping()) return;
    if (performance.now() - began > HEALTHY_AFTER) [backoff, lastRefusal] = [policy.firstBackoff, undefined];
    const wait = refusal === undefined ? backoff : Math.min(backoff, RETRY_REFUSAL);
    if (refusal === undefined) log.error(`The monitor ${how}. Starting it again in ${formatDuration(wait)}.`);
    else if (refusal !== lastRefusal) log.error(`The monitor cannot start, and will keep trying: ${refusal}`);
    lastRefusal = refusal;
    backoff = Math.min(wait * 2, policy.longestBackoff);
    await sleep(wait, undefined, { signal }).catch(() => undefined);
  }
}

/** The monitor's side: reports to the supervisor, and stops if the supervisor dies. Returns how to report. */
export function underSupervision(stop: () => void): (message: SupervisorMessage) => Promise<void> {
  const tell = (message: SupervisorMessage): Promise<void> =>
    new Promise((resolve) => void process.send?.(message, undefined, undefined, () => resolve()));
  setInterval(() => void tell('alive'), SECOND).unref();
  process.on('disconnect', stop);
  if (!process.connected) stop();
  return tell;
}
