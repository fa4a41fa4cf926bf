import { randomUUID } from 'node:crypto';
import type { Place } from '../config/places.js';
import { messageOf } from '../util/errors.js';
import { SECOND } from '../util/time.js';
import { liveness } from '../store/heartbeat.js';
import type { Pulse } from '../report/dashboard/types.js';
import type { StoreCache } from '../app/dashboard/store-cache.js';

const LOOK_EVERY = 100;
const BEAT_EVERY = SECOND;

/** Tells every open page at once when the record changes, and each second how the monitor is. */
export class Pulses {
  /** So that a page which outlives one server does not take the next one's versions for its own. */
  readonly #epoch = randomUUID();
  readonly #listeners = new Set<(pulse: Pulse) => void>();
  readonly #timer: NodeJS.Timeout;
  #last = { changes: -1, at: 0 };

  constructor(
    private readonly place: Place,
    private readonly storeCache: StoreCache,
  ) {
    this.#timer = setInterval(() => this.#look(), LOOK_EVERY).unref();
  }

  now(): Pulse {
    const now = Date.now();
    const version = `${this.#epoch} ${this.storeCache.changes()}`;
    try {
      const { alive, heartbeatAt, reason } = liveness(this.place, now);
      return { version, now, monitor: { alive, heartbeatAt, reason } };
    } catch (error) {
      const reason = `Its lock cannot be read: ${messageOf(error)}.`;
      return { version, now, monitor: { alive: false, heartbeatAt: null, reason } };
    }
  }

  /** Returns how to stop listening. */
  listen(listener: (pulse: Pulse) => void): () => void {
    this.#listeners.add(listener);
    listener(this.now());
    return () => void this.#listeners.delete(listener);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #look(): void {
    const changes = this.storeCache.changes();
    const isDue = changes !== this.#last.changes || performance.now() - this.#last.at >= BEAT_EVERY;
    if (!isDue || this.#listeners.size === 0) return;
    this.#last = { changes, at: performance.now() };
    const pulse = this.now();
    for (const listener of this.#listeners) listener(pulse);
  }
}
