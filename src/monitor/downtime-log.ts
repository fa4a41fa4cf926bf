import { HOUR, formatTime } from '../util/time.js';
import { logLine } from '../report/work-log.js';
import type { Gap, Store } from '../store/store.js';
import type { Clock, Jump } from './clock.js';
import type { Logger } from './log.js';
import { trouble, type SelfAlerts } from './self-alerts.js';

/** The times when the monitor was not watching: down, asleep or frozen. Each is held until the store has taken it. */
export class DowntimeLog {
  #gaps: Gap[] = [];
  #jumps: Jump[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly selfAlerts: SelfAlerts,
    private readonly log: Logger,
  ) {}

  add(gap: Gap): void {
    this.#gaps.push(gap);
  }

  /** Takes over the alert on downtime that the last monitor left open, so that a restart does not resolve it. */
  recall(store: Store): void {
    for (const { code, label, findings, openedAt } of store.alerts.ofTeam())
      if (code === 'self-alert' && label === 'downtime') this.selfAlerts.set('downtime', findings[0], openedAt);
  }

  /** Puts them on record. Call it just before anything is judged by the clock. Returns whether the clock has jumped. */
  account(store: Store, stallAfter: number): boolean {
    const { selfAlerts } = this;
    const now = this.clock.now();
    if (now - (selfAlerts.since('downtime') ?? now) > Math.max(stallAfter, HOUR))
      selfAlerts.set('downtime', undefined, now);
    this.#jumps.push(...this.clock.takeJumps());
    const jumps = this.#jumps;
    const gaps = [
      ...this.#gaps,
      ...jumps.map(({ from, to, frozen }): Gap => ({ from, to, cause: frozen ? 'frozen' : 'asleep' })),
    ].filter(({ from, to }) => to > from);
    if (gaps.length + jumps.length === 0) return false;

    store.db.transaction(() => {
      for (const jump of jumps) store.saveJump(jump);
      for (const gap of gaps) {
        const text = `The monitor is watching again. It had not been since ${formatTime(gap.from)} (${gap.cause}).`;
        if (store.saveGap(gap)) store.pending.addLine(now, logLine(text, now));
      }
    });
    [this.#gaps, this.#jumps] = [[], []];
    for (const { from, to } of jumps)
      this.log.warn(
        `The clock went from ${formatTime(from)} to ${formatTime(to)}. That time is not held against any unit.`,
      );
    for (const gap of gaps) {
      const wasMeant = gap.cause === 'stopped' || gap.cause === 'asleep';
      if (!wasMeant && gap.to - gap.from > stallAfter) selfAlerts.set('downtime', trouble.gap(gap), now);
    }
    return jumps.length > 0;
  }
}
