import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { basename, join } from 'node:path';
import { readIfThere, replaceFile } from '../../util/files.js';
import { codeOf, messageOf } from '../../util/errors.js';
import { iso, SECOND } from '../../util/time.js';
import type { Unreadable } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { packagePath } from '../../util/package.js';
import { TREE_VARIABLE } from '../../util/process-tree.js';
import { envWithout } from '../../util/subprocess.js';
import { namesIn, readJson, slugOf, writeJson } from '../files.js';
import { isFileLocked } from '../../util/lock.js';
import { RecentLaunches } from './limit.js';
import {
  exitSchema,
  orderSchema,
  retrySchema,
  type LaunchExit,
  type Order,
  type Retry,
  type WorkRef,
} from './records.js';

const MAX_RUNNERS = 3;

export interface ActiveLaunch extends Order {
  /** `ordered`: no runner has taken it yet. `orphaned`: its runner is dead, but its agent may be alive. */
  phase: 'ordered' | 'running' | 'orphaned' | 'over';
  exit?: LaunchExit;
}

/** Whether the process group exists. Its id may have been reused, so it is never killed. */
function mayBeAlive(group: number, since: number): boolean {
  if (!(group > 1) || since < Date.now() - (os.uptime() + 1) * SECOND) return false;
  try {
    return process.kill(-group, 0);
  } catch {
    return false;
  }
}

/** The launches that any studio process has ordered and whose end has not been handled yet. */
export class Launches {
  all: ActiveLaunch[] = [];
  problems: Unreadable[] = [];
  onEnd = (): void => undefined;
  /** The runners that this process has started, by launch id. */
  readonly #runners = new Map<string, { started: number; isAlive: boolean }>();

  readonly recent: RecentLaunches;

  constructor(private readonly state: string) {
    this.recent = new RecentLaunches(join(state, 'launched'));
  }

  path({ id }: Pick<Order, 'id'>, name = ''): string {
    return join(this.state, 'launches', id, name);
  }

  refresh(): void {
    this.problems = [];
    this.all = namesIn(join(this.state, 'running')).flatMap((name) => {
      try {
        const order = name.endsWith('.json') && readJson(join(this.state, 'running', name), orderSchema);
        return order && name === `${order.id}.json` ? [{ ...order, ...this.#phaseOf(order) }] : [];
      } catch (error) {
        this.problems.push({ path: `${basename(this.state)}/running/${name}`, cause: messageOf(error) });
        return [];
      }
    });
    for (const id of this.#runners.keys()) if (!this.all.some((launch) => launch.id === id)) this.#runners.delete(id);
  }

  activeFor({ kind, unit }: WorkRef): ActiveLaunch | undefined {
    return this.all.find((launch) => launch.kind === kind && fold(launch.unit) === fold(unit));
  }

  order(order: Order): void {
    writeJson(this.#orderPath(order), order);
  }

  /** Deletes an order. Safe only before a runner starts, and under the lock that it was written under. */
  retract(order: Order): void {
    for (const path of [this.#orderPath(order), this.path(order)]) fs.rmSync(path, { recursive: true, force: true });
  }

  needsRunner({ id, phase }: ActiveLaunch): boolean {
    return phase === 'ordered' && !this.#runners.get(id)?.isAlive;
  }

  /** A second runner for one launch finds it locked and exits, so this is safe to repeat after a crash. */
  startRunner(order: Order): void {
    fs.mkdirSync(this.path(order), { recursive: true });
    const runner = { started: (this.#runners.get(order.id)?.started ?? 0) + 1, isAlive: true };
    const args = [packagePath('dist/studio/launch/runner.js'), this.#orderPath(order), this.path(order)];
    // An agent may be what runs this process, and the runner must not end with that agent.
    const child = spawn(process.execPath, args, { detached: true, stdio: 'ignore', env: envWithout(TREE_VARIABLE) });
    this.#runners.set(order.id, runner);
    const onEnd = (): void => {
      runner.isAlive = false;
      try {
        // The runner has only just died, so its id cannot have been reused and the group is its agent's.
        if (child.pid && !fs.existsSync(this.path(order, 'exit.json'))) process.kill(-child.pid, 'SIGKILL');
      } catch (error) {
        if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') throw error;
      }
      this.onEnd();
    };
    child.on('exit', onEnd).on('error', onEnd).unref();
  }

  isStopping(order: Order): boolean {
    return fs.existsSync(this.path(order, 'stop'));
  }

  /** The runner polls for this file, so no signal goes to a process id that may have been reused. */
  stop(order: Order): void {
    replaceFile(this.path(order, 'stop'), '');
  }

  close(order: Order): void {
    fs.mkdirSync(this.path(order), { recursive: true });
    fs.renameSync(this.#orderPath(order), this.path(order, 'launch.json'));
  }

  hasRetries(kind: WorkRef['kind']): boolean {
    return namesIn(join(this.state, 'retry', kind)).length > 0;
  }

  retryOf(work: WorkRef): Retry | undefined {
    return readJson(this.#retryPath(work), retrySchema);
  }

  setRetry(work: WorkRef, retry: Retry | undefined): void {
    if (retry) writeJson(this.#retryPath(work), retry);
    else fs.rmSync(this.#retryPath(work), { force: true });
  }

  #retryPath({ kind, unit }: WorkRef): string {
    return join(this.state, 'retry', kind, `${slugOf(fold(unit))}.json`);
  }

  #orderPath({ id }: Order): string {
    return join(this.state, 'running', `${id}.json`);
  }

  /** A runner locks, writes `pid`, writes `exit.json` and dies. The order of reads here depends on that. */
  #phaseOf(order: Order): Pick<ActiveLaunch, 'phase' | 'exit'> {
    const over = (exit: Omit<LaunchExit, 'at'>): Pick<ActiveLaunch, 'phase' | 'exit'> => ({
      phase: 'over',
      exit: { at: iso(Date.now()), ...exit },
    });
    const pid = readIfThere(this.path(order, 'pid'));
    if (isFileLocked(this.path(order, 'lock'))) return { phase: 'running' };
    if (pid === undefined) {
      const { started = 0, isAlive = false } = this.#runners.get(order.id) ?? {};
      const keepsFailing = started >= MAX_RUNNERS && !isAlive && !fs.existsSync(this.path(order, 'pid'));
      return keepsFailing ? over({ how: 'not-started', error: 'its runner keeps failing' }) : { phase: 'ordered' };
    }
    const exit = readJson(this.path(order, 'exit.json'), exitSchema);
    if (exit) return over(exit);
    const since = fs.statSync(this.path(order, 'pid')).mtimeMs;
    if (!mayBeAlive(Number(pid), since)) return over({ how: 'lost' });
    return Date.now() < since + order.timeoutMs ? { phase: 'orphaned' } : over({ how: 'orphaned', error: pid.trim() });
  }
}
