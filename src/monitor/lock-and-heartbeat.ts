import type { Place } from '../config/places.js';
import { Refusal } from '../util/errors.js';
import { iso, SECOND } from '../util/time.js';
import { takeLock, type Lock } from '../store/lock.js';
import type { Gap } from '../store/store.js';
import type { Clock } from './clock.js';
import { BEAT_EVERY, readHeartbeat, writeHeartbeat, type Heartbeat } from '../store/heartbeat.js';

/** How others know of this monitor: the lock that it holds on its home, and its heartbeat. */
export class LockAndHeartbeat {
  #lock?: Lock;
  #beat: Heartbeat;
  #beatAt = -Infinity;

  constructor(
    private readonly place: Place,
    private readonly clock: Clock,
  ) {
    this.#beat = { pid: process.pid, startedAt: iso(clock.now()), heartbeatAt: null };
  }

  get isHeld(): boolean {
    return this.#lock?.isHeld() ?? false;
  }

  get isDue(): boolean {
    return performance.now() - this.#beatAt >= BEAT_EVERY;
  }

  get lastBeatAt(): number {
    return Date.parse(this.#beat.heartbeatAt ?? this.#beat.startedAt);
  }

  /** Takes the lock if it is not held. Returns the time since the monitor before this one, if there was one. */
  take(): Gap | undefined {
    if (this.isHeld) return undefined;
    this.release();
    this.#lock = takeLock(this.place, SECOND);
    if (!this.#lock) {
      throw new Refusal(
        `A monitor is already running on ${this.place.home}. Stop it first (\`a7sus4 status\` shows its pid), or use another --home.`,
      );
    }
    const last = this.#beat.heartbeatAt === null ? readHeartbeat(this.place) : undefined;
    // Both are carried over until a cycle finishes, so that a start that fails does not hide the gap from the next.
    this.#write(last ? { heartbeatAt: last.heartbeatAt, stoppedAt: last.stoppedAt } : {});
    const from = Date.parse(last?.heartbeatAt ?? '');
    return Number.isNaN(from) ? undefined : { from, to: this.clock.now(), cause: last?.stoppedAt ? 'stopped' : 'died' };
  }

  finished(news: Partial<Heartbeat> = {}): void {
    this.#write({ heartbeatAt: iso(this.clock.now()), stoppedAt: undefined, trouble: undefined, ...news });
  }

  failing(trouble: string): void {
    this.#write({ trouble });
  }

  stopped(): void {
    this.#write({ stoppedAt: iso(this.clock.now()) });
  }

  release(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }

  #write(news: Partial<Heartbeat>): void {
    this.#beat = { ...this.#beat, ...news };
    this.#beatAt = performance.now();
    try {
      if (this.isHeld) writeHeartbeat(this.place, this.#beat);
    } catch {
      // A heartbeat that cannot be written goes stale, which tells `status` the truth: something is wrong.
    }
  }
}
