import { randomUUID } from 'node:crypto';
import type { DashboardSource } from '../app/dashboard/source.js';
import type { LiveUpdate } from '../report/dashboard/types.js';
import { SECOND } from '../util/time.js';

const CHECK_EVERY = 100;
const SEND_EVERY = SECOND;

/** Sends every open page an update when the store changes, and the monitor's status each second. */
export class LiveUpdates {
  /** So that a page which outlives one server does not take the next one's versions for its own. */
  readonly #epoch = randomUUID();
  readonly #listeners = new Set<(update: LiveUpdate) => void>();
  readonly #timer: NodeJS.Timeout;
  #last = { changes: -1, at: 0 };

  constructor(private readonly source: DashboardSource) {
    this.#timer = setInterval(() => this.#check(), CHECK_EVERY).unref();
  }

  now(): LiveUpdate {
    const now = Date.now();
    return { version: `${this.#epoch} ${this.source.changes()}`, now, monitor: this.source.monitor(now) };
  }

  /** Returns how to stop listening. */
  listen(listener: (update: LiveUpdate) => void): () => void {
    this.#listeners.add(listener);
    listener(this.now());
    return () => void this.#listeners.delete(listener);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #check(): void {
    const changes = this.source.changes();
    const isDue = changes !== this.#last.changes || performance.now() - this.#last.at >= SEND_EVERY;
    if (!isDue || this.#listeners.size === 0) return;
    this.#last = { changes, at: performance.now() };
    const update = this.now();
    for (const listener of this.#listeners) listener(update);
  }
}
