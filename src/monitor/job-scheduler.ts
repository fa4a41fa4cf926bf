import { setImmediate, setTimeout } from 'node:timers/promises';
import { recordedUnits } from '../engine/audit.js';
import { cleared, runEach, saveOutcomes, takeNotes } from '../engine/team-checks.js';
import { digest } from '../util/digest.js';
import { messageOf } from '../util/errors.js';
import type { Assessment } from '../model/report.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';
import { selfAlert } from '../rules/run.js';
import type { KeyValueTable } from '../store/key-value-table.js';
import type { Store } from '../store/store.js';
import type { Job } from './job-plan.js';
import type { MonitorContext } from './context.js';

interface LastRun {
  at: number;
  /** The job's `configHash`. */
  basis: string;
  failed: boolean;
}

interface JobState {
  job: Job;
  last?: LastRun;
  /** The version of what the job follows, when the job last began. */
  input?: string;
  cooldownEnd: number;
  running?: Promise<void>;
}

const RETRY_AFTER = 5 * MINUTE;
/** The pause after a run grows with the run's length and the team's size, so a job takes a small share of a core. */
const COOLDOWN = { factor: 20, perUnit: 6 };
const LONGEST_WAIT_TO_CLOSE = SECOND / 2;

/** Runs the slow checks and reviews on a schedule that survives restarts, beside the cycles and never inside one. */
export class JobScheduler {
  readonly #stop = new AbortController();
  readonly #schedule: KeyValueTable<LastRun>;
  #states?: JobState[];
  #notedVersion?: number;
  #dispatches?: string;
  /** Jobs that start together share one reading of the record. */
  #units?: Promise<Assessment[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly context: MonitorContext,
    private readonly jobs: readonly Job[],
    private readonly wasRootReplaced: () => boolean,
  ) {
    this.#schedule = store.table('schedule');
  }

  /** Starts whatever is due. Call it after each recorded pass. */
  startDue(): void {
    const { workspace, store } = this;
    if (this.#stop.signal.aborted) return;
    const now = this.context.now();
    const states = (this.#states ??= this.#load(now));
    if (workspace.files.version !== this.#notedVersion) {
      store.db.transaction(() => takeNotes(workspace, store));
      [this.#notedVersion, this.#dispatches] = [workspace.files.version, undefined];
    }
    for (const state of states) {
      if (state.running !== undefined || !this.context.queue.isDue(state.cooldownEnd)) continue;
      const input = this.#inputOf(state.job);
      if (input === state.input && !isDue(state, now)) continue;
      const checks = states.flatMap(({ job, running }) => (job.runsAfterChecks ? [] : (running ?? [])));
      state.input = input;
      const after = state.job.runsAfterChecks ? checks : [];
      state.running = this.#run(state, after).finally(() => (state.running = undefined));
    }
  }

  /** Resolves when nothing that has been started is still running. */
  async idle(): Promise<void> {
    await Promise.all((this.#states ?? []).flatMap(({ running }) => running ?? []));
  }

  /** A job that is cut short saves nothing, and so is due again at the next start. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.race([this.idle(), setTimeout(LONGEST_WAIT_TO_CLOSE, undefined, { ref: false })]);
  }

  #load(now: number): JobState[] {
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
      .map((job) => ({ job, last: this.#schedule.get(job.name), cooldownEnd: 0 }));
  }

  #inputOf({ follows }: Job): string | undefined {
    const { workspace, store } = this;
    if (follows === 'changes') return `${workspace.files.version} ${store.units.lastRevisedAt() ?? ''}`;
    if (follows === undefined) return undefined;
    return (this.#dispatches ??= digest(
      workspace.units
        .summaries()
        .map(({ key, attempt, round = '' }) => `${key} ${attempt} ${round}`)
        .sort()
        .join('\n'),
    ));
  }

  async #run(state: JobState, after: Promise<void>[]): Promise<void> {
    const { workspace, store, context } = this;
    const { selfAlerts, queue } = context;
    const { signal } = this.#stop;
    const { name, parts, configHash: basis } = state.job;
    const subject = `checks.${name}`;
    await Promise.all([...after, setImmediate()]);
    const [now, began] = [context.now(), performance.now()];
    try {
      signal.throwIfAborted();
      const units = await (this.#units ??= recordedUnits(store, signal).finally(() => (this.#units = undefined)));
      const outcomes = await runEach(parts, { workspace, store, units, now, recording: true, signal });
      signal.throwIfAborted();
      // What it found or failed at says nothing of the team. The next cycle reports the cause.
      if (this.wasRootReplaced()) return;
      const last = { at: now, basis, failed: outcomes.some(({ failed }) => failed) };
      store.db.transaction(() => {
        saveOutcomes(store, outcomes, context.now());
        this.#schedule.set(name, last);
      });
      state.last = last;
      selfAlerts.set(subject, undefined);
    } catch (error) {
      if (signal.aborted) return;
      // The store is what failed, so the alert cannot be left to it.
      state.last = { at: now, basis, failed: true };
      const message = `The ${name} checks could not be recorded: ${messageOf(error).replace(/\.$/, '')}.`;
      selfAlerts.set(subject, selfAlert(subject, message, 'Run `a7sus4 doctor`. They are tried again.', '.'), now);
    }
    const pause = Math.max((performance.now() - began) * COOLDOWN.factor, workspace.units.size * COOLDOWN.perUnit);
    state.cooldownEnd = queue.dueAfter(Math.min(Math.max(pause, SECOND), MINUTE));
    queue.wake();
  }
}

function isDue({ job: { every = Infinity, configHash }, last }: JobState, now: number): boolean {
  if (last?.basis !== configHash) return true;
  // A last run in the future means that the clock has been set back.
  return now < last.at || now - last.at >= (last.failed ? Math.min(every, RETRY_AFTER) : every);
}
