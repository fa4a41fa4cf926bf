import { setImmediate, setTimeout } from 'node:timers/promises';
import { recordedUnits } from '../engine/audit.js';
import { cleared, runEach, saveOutcomes, takeNotes } from '../engine/team-checks.js';
import { digest } from '../util/digest.js';
import { messageOf } from '../util/errors.js';
import type { Assessment } from '../model/report.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';
import { selfAlert } from '../rules/team.js';
import type { KeyValueTable } from '../store/key-value-table.js';
import type { Store } from '../store/store.js';
import { planJobs, type Job } from './job-plan.js';
import type { SessionHooks } from './session.js';
import type { SelfAlerts } from './self-alerts.js';

interface LastRun {
  at: number;
  basis: string;
  failed: boolean;
}

interface Slot {
  job: Job;
  last?: LastRun;
  /** What the job follows, as it was when the job last began. */
  mark?: string;
  restsUntil: number;
  running?: Promise<void>;
}

const RETRY_AFTER = 5 * MINUTE;
/** After a run, a job rests in step with how long it took and with the team's size, so it costs a small share of a core. */
const REST = { factor: 20, perUnit: 6, least: SECOND, most: MINUTE };
const LONGEST_WAIT_TO_CLOSE = SECOND / 2;

/** Runs the slow checks and chores on a schedule that survives restarts, beside the cycles and never inside one. */
export class JobScheduler {
  readonly #stop = new AbortController();
  readonly #schedule: KeyValueTable<LastRun>;
  #slots?: Slot[];
  #notedVersion?: number;
  #dispatches?: string;
  /** Jobs that start together share one reading of the record. */
  #loading?: Promise<Assessment[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly selfAlerts: SelfAlerts,
    private readonly hooks: Pick<SessionHooks, 'now' | 'wake'>,
    private readonly jobs: readonly Job[] = planJobs(workspace.config),
  ) {
    this.#schedule = store.table('schedule');
  }

  /** Starts whatever is due. Call it after each recorded pass. */
  tick(): void {
    const { workspace, store } = this;
    if (this.#stop.signal.aborted) return;
    const now = this.hooks.now();
    const slots = (this.#slots ??= this.#begin(now));
    if (workspace.files.version !== this.#notedVersion) {
      store.db.transaction(() => takeNotes(workspace, store));
      [this.#notedVersion, this.#dispatches] = [workspace.files.version, undefined];
    }
    for (const slot of slots) {
      const isResting = now < slot.restsUntil && slot.restsUntil - now <= REST.most;
      if (slot.running !== undefined || isResting) continue;
      const mark = this.#markOf(slot.job);
      if (mark === slot.mark && !isDue(slot, now)) continue;
      const checks = slot.job.isChore ? slots.flatMap(({ job, running }) => (job.isChore ? [] : (running ?? []))) : [];
      slot.mark = mark;
      slot.running = this.#run(slot, checks).finally(() => (slot.running = undefined));
    }
  }

  /** Resolves when nothing that has been started is still running. */
  async idle(): Promise<void> {
    await Promise.all((this.#slots ?? []).flatMap(({ running }) => running ?? []));
  }

  /** A job that is cut short saves nothing, and so is due again at the next start. */
  async close(): Promise<void> {
    this.#stop.abort();
    const patience = new AbortController();
    await Promise.race([this.idle(), setTimeout(LONGEST_WAIT_TO_CLOSE, undefined, { signal: patience.signal })]);
    patience.abort();
  }

  #begin(now: number): Slot[] {
    const { store, jobs } = this;
    store.db.transaction(() => {
      for (const { name, parts, every, isOff } of jobs) {
        // Nothing would ever close what a job found before it was left to be run by hand.
        if (!isOff && (every !== undefined || !this.#schedule.get(name))) continue;
        saveOutcomes(store, cleared(parts), now);
        this.#schedule.delete(name);
      }
    });
    return jobs
      .filter(({ every, parts }) => every !== undefined && parts.length > 0)
      .map((job) => ({ job, last: this.#schedule.get(job.name), restsUntil: 0 }));
  }

  #markOf({ follows }: Job): string | undefined {
    const { workspace, store } = this;
    if (follows === 'changes') return `${workspace.files.version} ${store.units.lastRevisedAt() ?? ''}`;
    if (follows === undefined) return undefined;
    return (this.#dispatches ??= digest(
      workspace.units
        .outlines()
        .map(({ key, attempt, round = '' }) => `${key} ${attempt} ${round}`)
        .sort()
        .join('\n'),
    ));
  }

  async #run(slot: Slot, after: Promise<void>[]): Promise<void> {
    const { workspace, store, selfAlerts, hooks } = this;
    const { signal } = this.#stop;
    const { name, parts, basis } = slot.job;
    const subject = `checks.${name}`;
    await Promise.all([...after, setImmediate()]);
    const [now, began] = [hooks.now(), performance.now()];
    try {
      signal.throwIfAborted();
      const units = await (this.#loading ??= recordedUnits(store, signal).finally(() => (this.#loading = undefined)));
      const outcomes = await runEach(parts, { workspace, store, units, now, recording: true, signal });
      signal.throwIfAborted();
      const last = { at: now, basis, failed: outcomes.some(({ failed }) => failed) };
      store.db.transaction(() => {
        saveOutcomes(store, outcomes, hooks.now());
        this.#schedule.set(name, last);
      });
      slot.last = last;
      selfAlerts.set(subject, undefined, now);
    } catch (error) {
      if (signal.aborted) return;
      // The store is what failed, so the alert cannot be left to it.
      slot.last = { at: now, basis, failed: true };
      const message = `The ${name} checks could not be recorded: ${messageOf(error).replace(/\.$/, '')}.`;
      selfAlerts.set(subject, selfAlert(subject, message, 'Run `a7sus4 doctor`. They are tried again.', '.'), now);
    }
    const rest = Math.min(
      Math.max((performance.now() - began) * REST.factor, workspace.units.size * REST.perUnit, REST.least),
      REST.most,
    );
    slot.restsUntil = hooks.now() + rest;
    hooks.wake();
  }
}

function isDue({ job: { every = Infinity, basis }, last }: Slot, now: number): boolean {
  if (last?.basis !== basis) return true;
  // A last run in the future means that the clock has been set back.
  return now < last.at || now - last.at >= (last.failed ? Math.min(every, RETRY_AFTER) : every);
}
