import type { Place } from '../../config/places.js';
import type { CheckRun } from '../../model/checks.js';
import { checkResults, saveCheckResult, type StoredRun } from '../../store/check-results.js';
import { canWriteState } from '../../store/state-folder.js';
import { Store, using } from '../../store/store.js';
import { digest } from '../../util/digest.js';
import { messageOf } from '../../util/errors.js';
import { installedIn } from './dependencies.js';
import { runCheck, type CheckJob } from './run.js';
import { Slots } from './slots.js';

const MOST_REMEMBERED = 500;

const keyOf = ({ check, prefix }: CheckJob, treeId: string): string =>
  `${treeId} ${digest(JSON.stringify([check, prefix]))}`;

const isCurrent = ({ shared }: StoredRun): boolean => !shared || shared.installed === installedIn(shared.folders);

/** Runs checks, and keeps each result by its tree and its check. */
export class CheckRunner {
  /** What this process has run. On a read-only home there is nothing else. */
  readonly #own = new Map<string, StoredRun>();
  readonly #slots: Slots;

  constructor(
    private readonly place: Place,
    atOnce: number,
  ) {
    this.#slots = new Slots(place, atOnce);
  }

  /** With `mayRetry`, a check that another process could not run counts as having no result. */
  kept(job: CheckJob, store: Store, mayRetry: boolean): CheckRun | undefined {
    const key = keyOf(job, job.treeId);
    const [stored, own] = [checkResults(store).get(key), this.#own.get(key)];
    const inOrder = stored?.run.result === 'not-run' ? [own, mayRetry ? undefined : stored] : [stored, own];
    return inOrder.find((one) => one && isCurrent(one))?.run;
  }

  /** Nothing, if the files changed before the check had them. It rejects only when it is aborted. */
  async run(job: CheckJob, signal: AbortSignal): Promise<CheckRun | undefined> {
    try {
      if (!canWriteState(this.place)) return await this.#runNow(job, String(process.pid), signal, false);
      return await this.#slots.run(
        signal,
        // Another process may have run it while this one waited.
        async (slot) =>
          using(Store.read(this.place), (store) => this.kept(job, store, true)) ??
          this.#runNow(job, slot, signal, true),
      );
    } catch (error) {
      signal.throwIfAborted();
      return this.giveUp(job, messageOf(error).replace(/\.$/, ''));
    }
  }

  /** Has this process take the check as one that cannot be run on this tree. */
  giveUp(job: CheckJob, cause: string): CheckRun {
    const run = { result: 'not-run', cause, output: '' } as const;
    this.#remember(keyOf(job, job.treeId), { run, at: Date.now() });
    return run;
  }

  async #runNow(job: CheckJob, slot: string, signal: AbortSignal, isKept: boolean): Promise<CheckRun | undefined> {
    const ended = await runCheck(job, slot, signal);
    if (!ended) return undefined;
    const { run, shared: folders, treeIds } = ended;
    const shared = run.result === 'passed' ? undefined : { folders, installed: installedIn(folders) };
    const result = { run, at: Date.now(), shared };
    for (const key of new Set(treeIds.map((id) => keyOf(job, id)))) {
      this.#remember(key, result);
      if (isKept) using(Store.open(this.place), (store) => saveCheckResult(store, key, result));
    }
    return run;
  }

  #remember(key: string, result: StoredRun): void {
    const [oldest] = this.#own.keys();
    if (oldest !== undefined && this.#own.size >= MOST_REMEMBERED) this.#own.delete(oldest);
    this.#own.set(key, result);
  }
}
