import { setTimeout as sleep } from 'node:timers/promises';
import { statePath, type Place } from '../../config/places.js';
import { makeStateFolder } from '../../store/state-folder.js';
import { digest } from '../../util/digest.js';
import { lockFile, type FileLock } from '../../util/lock.js';
import { removeLeftovers } from './scratch.js';

const TRY_EVERY = 100;

/** Limits how many checks run at once for one home, in all processes together. */
export class Slots {
  /** Ends when each earlier caller in this process has had its slot. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly place: Place,
    private readonly count: number,
  ) {}

  /** Runs `work` once a slot is free, and gives it the slot's name. */
  async run<Result>(signal: AbortSignal, work: (name: string) => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(() => this.#take(signal));
    this.#queue = turn.catch(() => undefined);
    const { name, lock } = await turn;
    try {
      await removeLeftovers(name);
      return await work(name);
    } finally {
      lock.release();
    }
  }

  async #take(signal: AbortSignal): Promise<{ name: string; lock: FileLock }> {
    for (;;) {
      signal.throwIfAborted();
      makeStateFolder(this.place);
      for (let slot = 1; slot <= this.count; slot++) {
        const file = statePath(this.place, `check-${slot}.db`);
        const lock = lockFile(file, 0);
        if (lock) return { name: digest(file), lock };
      }
      await sleep(TRY_EVERY, undefined, { signal });
    }
  }
}
