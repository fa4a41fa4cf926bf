import type { CheckJob } from './run.js';
import type { CheckRunner } from './runner.js';

/** A check that rewrites the code on which it runs would otherwise run for ever. */
const MOST_RESTARTS = 3;
export const KEPT_CHANGING = 'the files changed while it ran';

interface Started {
  treeId: string;
  abort: AbortController;
  done: Promise<void>;
}

/** Runs checks beside a monitor's passes. Each has a name, under which only the latest tree is wanted. */
export class BackgroundChecks {
  readonly #started = new Map<string, Started>();
  readonly #restarts = new Map<string, number>();
  #finished: string[] = [];

  constructor(private readonly runner: CheckRunner) {}

  start(name: string, job: CheckJob): void {
    const earlier = this.#started.get(name);
    // A check that runs in place may itself be changing the tree.
    if (earlier && (earlier.treeId === job.treeId || job.inPlace)) return;
    earlier?.abort.abort();
    const abort = new AbortController();
    const done = this.runner.run(job, abort.signal).then(
      (run) => {
        const restarts = run || !job.inPlace ? 0 : (this.#restarts.get(name) ?? 0) + 1;
        if (restarts > 0) this.#restarts.set(name, restarts);
        else this.#restarts.delete(name);
        if (this.#started.get(name)?.abort === abort) this.#started.delete(name);
        this.#finished.push(name);
      },
      () => undefined,
    );
    this.#started.set(name, { treeId: job.treeId, abort, done });
  }

  keepsChanging(name: string): boolean {
    return (this.#restarts.get(name) ?? 0) >= MOST_RESTARTS;
  }

  /** The names of those that have ended since the last call. */
  takeFinished(): string[] {
    return this.#finished.splice(0);
  }

  async stop(): Promise<void> {
    const all = [...this.#started.values()];
    this.#started.clear();
    for (const { abort } of all) abort.abort();
    await Promise.all(all.map(({ done }) => done));
  }
}
