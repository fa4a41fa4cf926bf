import { fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../util/errors.js';
import { MINUTE, SECOND, formatDuration } from '../util/time.js';
import type { Logger } from './log.js';

/** What a supervised monitor tells its supervisor. */
export type Report = 'alive' | 'progress' | { refusal: string };

export interface Policy {
  /** How long the monitor may block its event loop, and how long it may go without getting anywhere. */
  silence: number;
  idleness: number;
  firstBackoff: number;
  longestBackoff: number;
}

const POLICY: Policy = {
  silence: 30 * SECOND,
  idleness: 7 * MINUTE,
  firstBackoff: SECOND / 2,
  longestBackoff: 30 * SECOND,
};
/** A refusal costs little to repeat, and the user is probably mending its cause right now. */
const RETRY_REFUSAL = 2 * SECOND;
const HEALTHY_AFTER = MINUTE;
const STOP_WITHIN = 1500;
const GLANCE = 250;

interface Ending {
  refusal?: string;
  how: string;
}

/** Runs the monitor once, and says how it ended. */
function runOnce(program: string, args: string[], signal: AbortSignal, policy: Policy): Promise<Ending> {
  return new Promise((resolve) => {
    const child = fork(program, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
    let [silent, idle] = [0, 0];
    let refusal: string | undefined;
    let hung = false;
    // Glances are counted instead of reading a clock, so that waking from sleep is not taken for a hang.
    const watchdog = setInterval(() => {
      [silent, idle] = [silent + GLANCE, idle + GLANCE];
      hung ||= silent > policy.silence || idle > policy.idleness;
      if (hung) child.kill('SIGKILL');
    }, GLANCE);
    const stop = (): void => {
      child.kill('SIGTERM');
      setTimeout(() => child.kill('SIGKILL'), STOP_WITHIN).unref();
    };
    const end = (how: string): void => {
      clearInterval(watchdog);
      signal.removeEventListener('abort', stop);
      resolve({ refusal, how });
    };
    signal.addEventListener('abort', stop);
    child.on('message', (report: Report) => {
      silent = 0;
      if (report === 'progress') idle = 0;
      if (typeof report === 'object') ({ refusal } = report);
    });
    child.on('error', (error) => end(`could not be started (${error.message})`));
    child.on('close', (code, killedBy) =>
      end(hung ? 'hung, and was killed' : `ended with ${killedBy ?? `exit code ${code ?? ''}`}`),
    );
  });
}

/** Keeps a monitor running until `signal`, whatever becomes of it: a Procfile runner stops the team when one process ends. */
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
    const { refusal, how } = await runOnce(program, args, signal, policy).catch((error: unknown): Ending => ({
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
export function underSupervision(stop: () => void): (report: Report) => Promise<void> {
  const tell = (report: Report): Promise<void> =>
    new Promise((resolve) => void process.send?.(report, undefined, undefined, () => resolve()));
  setInterval(() => void tell('alive'), SECOND).unref();
  process.on('disconnect', stop);
  if (!process.connected) stop();
  return tell;
}
