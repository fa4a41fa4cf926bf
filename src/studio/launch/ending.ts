import fs from 'node:fs';
import { LAUNCH_LOG, type LaunchLine } from '../../evidence/transcripts/launch-log.js';
import { isRetryable } from '../../model/launch.js';
import { statIfThere } from '../../util/files.js';
import { DAY, iso, formatDuration } from '../../util/time.js';
import { count } from '../../util/words.js';
import { Disk } from '../../workspace/disk.js';
import type { Studio } from '../studio.js';
import { roleOf } from '../settings.js';
import { tailOf, UNKNOWN, type CliReport } from './cli-report.js';
import type { LaunchExit, Order, Retry } from './records.js';
import { sizeAndMtime } from './start.js';
import { CHECKED_OUT } from './worktree.js';

/** What to do about a launch that has ended, if its work is not finished. */
export type LaunchEnd =
  /** `note` may explain why the work is unfinished. */
  | { kind: 'clean'; note?: string }
  | { kind: 'retry'; retry: Retry }
  /** A person must look. */
  | { kind: 'fault'; cause: string };

/** One more try, unless the role's retries are used up. */
export function tryAgain({ settings }: Studio, order: Order, why: string, notBefore: number): LaunchEnd {
  const { unit, brief, retries, role } = order;
  return retries < (roleOf(settings, role)?.retries ?? 0)
    ? { kind: 'retry', retry: { unit, brief, why, retries: retries + 1, notBefore: iso(notBefore) } }
    : { kind: 'fault', cause: `${role} did not finish in ${count(retries + 1, 'try', 'tries')}: ${why}.` };
}

export function endingOf(studio: Studio, order: Order, exit: LaunchExit, report: CliReport): LaunchEnd {
  const { unit, brief, retries, role, command } = order;
  const fault = (cause: string): LaunchEnd => ({ kind: 'fault', cause });
  const endedAt = Date.parse(exit.at);
  switch (exit.how) {
    case 'stopped':
      return { kind: 'retry', retry: { unit, brief, retries, why: 'it was stopped', notBefore: exit.at } };
    case 'lost':
      return tryAgain(studio, order, 'its processes were killed', endedAt);
    case 'orphaned':
      return fault(
        `${role} ran past its time-out with no runner. End process group ${exit.error ?? ''} if it is still there and is ${role}'s.`,
      );
    case 'timed-out':
      return fault(`${role} timed out after ${formatDuration(order.timeoutMs)}.`);
    case 'not-started': {
      const cause = { ENOENT: 'no such program', EACCES: 'permission is denied' }[exit.error ?? ''] ?? exit.error;
      return fault(`${role}'s command, ${command[0] ?? ''}, could not be started: ${cause ?? ''}.`);
    }
    case 'no-worktree':
      return fault(`${role}'s worktree could not be made: ${exit.error?.replace(/\.$/, '') ?? ''}.`);
    case 'exited': {
      const { error, denied = [], lastLine } = report;
      if (error && isRetryable(error.code)) {
        const backoff = Math.min(studio.settings.backoff * 2 ** Math.min(retries, 30), DAY);
        return tryAgain(studio, order, 'the server was overloaded', endedAt + backoff);
      }
      const note = denied.length > 0 ? ` Its CLI denied it ${denied.join(', ')}.` : '';
      if (error) {
        const name = error.code === UNKNOWN ? 'an error' : `the error ${error.code}`;
        return fault(`${role}'s CLI stopped on ${name}${error.message ? `: "${error.message}"` : ''}.${note}`);
      }
      if (exit.code === 0) return { kind: 'clean', note };
      const how = exit.signal ? `was killed by ${exit.signal}` : `exited with code ${exit.code ?? ''}`;
      return fault(`${role} ${how}${lastLine ? `, last saying "${lastLine}"` : ''}.`);
    }
  }
}

function changedArtifacts({ root, launches }: Studio, order: Order): string[] {
  const { artifacts, worktree } = order;
  const paths = Object.keys(artifacts);
  if (!worktree) return paths.filter((path) => sizeAndMtime(root, path) !== artifacts[path]);
  const since = statIfThere(launches.path(order, CHECKED_OUT))?.mtimeMs ?? Infinity;
  const disk = fs.existsSync(worktree.root) ? new Disk(worktree.root) : undefined;
  return paths.filter((path) => {
    const entry = disk?.look(path);
    return entry?.kind === 'file' && entry.mtime > since;
  });
}

/** Appends to the launch log. A crash may repeat a line, so the reader counts each launch id once. */
export function logLaunch(
  studio: Studio,
  order: Order,
  exit: LaunchExit,
  errorCode: string | undefined,
  wrote: string[],
): void {
  const { id, role, unit, brief } = order;
  const changed = changedArtifacts(studio, order);
  const line: LaunchLine = {
    ...{ type: 'studio-launch', id, role, unit, brief, startedAt: order.at, endedAt: exit.at },
    ...{
      ended: exit.how === 'no-worktree' ? 'not-started' : exit.how,
      exitCode: exit.code ?? undefined,
      error: errorCode,
      changed: [...changed, ...wrote],
    },
  };
  const file = `${studio.root}/${LAUNCH_LOG}`;
  const isTorn = /[^\n]$/.test(tailOf(file, 1));
  fs.appendFileSync(file, `${isTorn ? '\n' : ''}${JSON.stringify(line)}\n`);
}
