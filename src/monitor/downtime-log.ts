import { SECOND, formatTime } from '../util/time.js';
import { logLine } from '../report/work-log.js';
import type { Gap, Store } from '../store/store.js';
import type { Clock } from './due-queue.js';
import type { MonitorContext } from './context.js';
import { SELF_ALERTS } from './self-alerts.js';

const LONGEST_PAUSE = 5 * SECOND;
const LARGEST_DRIFT = 2 * SECOND;

/** Notices the times when the monitor was not watching (down, asleep or frozen), and keeps them until they are saved. */
export class DowntimeLog {
  /** From before this process started. */
  readonly gaps: Gap[] = [];
  /** Where the wall clock moved and this process did not run. They may run backwards. */
  readonly #jumps: Gap[] = [];
  #last: [wall: number, monotonic: number];

  constructor(private readonly clock: Clock) {
    this.#last = [clock.wall(), clock.monotonic()];
  }

  /** Reads the wall clock. A long time without a call counts as a jump. */
  readonly now = (): number => {
    const [from, began] = this.#last;
    const [to, ended] = (this.#last = [this.clock.wall(), this.clock.monotonic()]);
    const wasSet = Math.abs(to - from - (ended - began)) > LARGEST_DRIFT;
    // Only on Linux does the monotonic clock stop during sleep, which tells sleep from a frozen process.
    if (wasSet || to - from > LONGEST_PAUSE)
      this.#jumps.push({ from, to, cause: !wasSet && process.platform === 'linux' ? 'frozen' : 'asleep' });
    return to;
  };

  /** Call it just before anything is judged by the clock. Returns whether the clock has jumped. */
  save({ selfAlerts, log }: MonitorContext, store: Store, stallAfter: number): boolean {
    const now = this.now();
    const gaps = [...this.gaps, ...this.#jumps].filter(({ from, to }) => to > from);
    if (gaps.length + this.#jumps.length === 0) return false;

    store.db.transaction(() => {
      for (const jump of this.#jumps) store.saveJump(jump);
      for (const gap of gaps) {
        const text = `The monitor is watching again. It had not been since ${formatTime(gap.from)} (${gap.cause}).`;
        if (store.saveGap(gap)) store.pending.addLine(now, logLine(text, now));
      }
    });
    this.gaps.length = 0;
    const jumps = this.#jumps.splice(0);
    for (const { from, to } of jumps)
      log.warn(`The clock went from ${formatTime(from)} to ${formatTime(to)}. That time is not held against any unit.`);
    for (const gap of gaps) {
      const wasIntended = gap.cause === 'stopped' || gap.cause === 'asleep';
      if (!wasIntended && gap.to - gap.from > stallAfter) selfAlerts.set('downtime', SELF_ALERTS.downtime(gap), now);
    }
    return jumps.length > 0;
  }
}
