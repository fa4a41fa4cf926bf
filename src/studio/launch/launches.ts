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
import { namesIn, readJson, slugOf, writeJson } from '../files.js';
import { isFileLocked } from '../../util/lock.js';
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
  /** `ordered`: no keeper has taken it yet. `orphaned`: its keeper is dead, and its agent may not be. */
  phase: 'ordered' | 'running' | 'orphaned' | 'over';
  exit?: LaunchExit;
}

/** Whether the process group is there. Its number may have been given to another, so it is never signalled. */
function mayBeAlive(group: number, since: number): boolean {
  if (!(group > 1) || since < Date.now() - (os.uptime() + 1) * SECOND) return false;
  try {
    return process.kill(-group, 0);
  } catch {
    return false;
  }
}

/** The launches that have been ordered and not yet dealt with, whichever process of the studio ordered them. */
export class Launches {
  all: ActiveLaunch[] = [];
  problems: Unreadable[] = [];
  onEnd = (): void => undefined;
  /** The keepers that this process has started for each launch. */
  readonly #runners = new Map<string, { started: number; isAlive: boolean }>();

  constructor(private readonly state: string) {}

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

  /** Only for an order that has had no keeper, under the same lock under which it was written. */
  retract(order: Order): void {
    for (const path of [this.#orderPath(order), this.path(order)]) fs.rmSync(path, { recursive: true, force: true });
  }

  needsRunner({ id, phase }: ActiveLaunch): boolean {
    return phase === 'ordered' && !this.#runners.get(id)?.isAlive;
  }

  /** A second keeper for one launch finds it taken and ends, so this is safe after a crash at any instant. */
  startRunner(order: Order): void {
    fs.mkdirSync(this.path(order), { recursive: true });
    const runner = { started: (this.#runners.get(order.id)?.started ?? 0) + 1, isAlive: true };
    const args = [packagePath('dist/studio/launch/runner.js'), this.#orderPath(order), this.path(order)];
    const child = spawn(process.execPath, args, { detached: true, stdio: 'ignore' });
    this.#runners.set(order.id, runner);
    const onEnd = (): void => {
      runner.isAlive = false;
      try {
        // Its number cannot have been reused in the instant since it died, so the group is its agent's.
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

  /** The keeper looks for this file, so no signal is sent to a process id that may have been reused. */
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

  /** A keeper takes its lock, writes its pid, writes the exit and dies, in that order; so they are read in this one. */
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
      return keepsFailing ? over({ how: 'not-started', error: 'its keeper keeps failing' }) : { phase: 'ordered' };
    }
    const exit = readJson(this.path(order, 'exit.json'), exitSchema);
    if (exit) return over(exit);
    const since = fs.statSync(this.path(order, 'pid')).mtimeMs;
    if (!mayBeAlive(Number(pid), since)) return over({ how: 'lost' });
    return Date.now() < since + order.timeoutMs ? { phase: 'orphaned' } : over({ how: 'orphaned', error: pid.trim() });
  }
}
