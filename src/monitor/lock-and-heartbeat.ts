import { Refusal } from '../util/errors.js';
import { iso, SECOND } from '../util/time.js';
import { takeLock } from '../store/lock.js';
import type { FileLock } from '../util/lock.js';
import type { Gap } from '../store/store.js';
import type { MonitorContext } from './context.js';
import { HEARTBEAT_EVERY, readHeartbeat, writeHeartbeat, type Heartbeat } from '../store/heartbeat.js';

/** How other processes see this monitor: the lock that it holds on its home, and its heartbeat. */
export class LockAndHeartbeat {
  #lock?: FileLock;
  #beat: Heartbeat;
  #nextAt = 0;

  constructor(private readonly context: MonitorContext) {
    this.#beat = { pid: process.pid, startedAt: iso(context.now()), heartbeatAt: null };
  }

  get isHeld(): boolean {
    return this.#lock?.isHeld() ?? false;
  }

  get isDue(): boolean {
    return this.context.queue.isDue(this.#nextAt);
  }

  get lastBeatAt(): number {
    return Date.parse(this.#beat.heartbeatAt ?? this.#beat.startedAt);
  }

  /** Takes the lock if it is not held. Returns the time since the monitor before this one, if there was one. */
  take(): Gap | undefined {
    if (this.isHeld) return undefined;
    const { place, now } = this.context;
    this.release();
    this.#lock = takeLock(place, SECOND);
    if (!this.#lock) {
      throw new Refusal(
        `A monitor is already running on ${place.home}. Stop it first (\`a7sus4 status\` shows its pid), or use another --home.`,
      );
    }
    const last = this.#beat.heartbeatAt === null ? readHeartbeat(place) : undefined;
    // Both are carried over until a cycle finishes, so that a start that fails does not hide the gap from the next.
    this.write(last ? { heartbeatAt: last.heartbeatAt, stoppedAt: last.stoppedAt } : {});
    const from = Date.parse(last?.heartbeatAt ?? '');
    return Number.isNaN(from) ? undefined : { from, to: now(), cause: last?.stoppedAt ? 'stopped' : 'died' };
  }

  finished(fields: Partial<Heartbeat> = {}): void {
    this.#nextAt = this.context.queue.dueAfter(HEARTBEAT_EVERY, { canWait: true });
    this.write({ heartbeatAt: iso(this.context.now()), stoppedAt: undefined, trouble: undefined, ...fields });
  }

  release(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }

  write(fields: Partial<Heartbeat>): void {
    this.#beat = { ...this.#beat, ...fields };
    try {
      if (this.isHeld) writeHeartbeat(this.context.place, this.#beat);
    } catch {
      // A heartbeat that cannot be written goes stale, and `status` then reports the monitor as not alive.
    }
  }
}
