import type { Config } from '../config/schema.js';
import { Channels } from '../deliver/channels.js';
import { retryDelay, send, targetsOf, teamName } from '../deliver/notifier.js';
import type { Alert } from '../model/problem.js';
import { HOUR, MINUTE, SECOND, formatTime } from '../util/time.js';
import { messageFor } from '../report/message.js';
import { logLine } from '../report/work-log.js';
import type { Target } from '../store/sends.js';
import { Store } from '../store/store.js';
import type { MonitorContext } from './context.js';
import { SELF_ALERTS } from './self-alerts.js';

/** Cycles must finish for this long before the alert ends, and four times as long each time the failures return. */
const FIRST_RECOVERY = SECOND;
const LONGEST_RECOVERY = 15 * MINUTE;

interface Outage {
  alert: Alert;
  /** For each target that has yet to take the alert, its failures and when to try again. */
  unsent: Map<Target, { failures: number; retryAt: number }>;
  endsAt?: number;
}

/** Alerts that cycles are failing. It needs no working store, which all other alerts do. */
export class OutageAlerter {
  #outage?: Outage;
  #recovery = FIRST_RECOVERY;
  #resetRecoveryAt = 0;

  constructor(private readonly context: MonitorContext) {}

  cycleFailed(config: Config, error: unknown, lastCheckAt: number): void {
    const outage = (this.#outage ??= this.#begin(config, error));
    outage.endsAt = undefined;
    this.#writeStatus(config, outage.alert, lastCheckAt);
    this.#notify(config, outage);
  }

  /** With the store working again, the remaining messages are queued in it, where they survive a crash. */
  cycleFinished({ notify }: Config, store: Store): void {
    const { place, queue } = this.context;
    if (!this.#outage || !queue.isDue((this.#outage.endsAt ??= queue.dueAfter(this.#recovery)))) return;
    const { alert, unsent } = this.#outage;
    const now = this.context.now();
    const team = teamName(place);
    store.db.transaction(() => {
      for (const target of targetsOf(notify)) {
        if (unsent.has(target))
          store.sends.add(target, messageFor({ alert, event: 'opened', at: alert.openedAt }, team), now);
        store.sends.add(target, messageFor({ alert, event: 'resolved', at: now }, team), now);
      }
      store.saveGap({ from: alert.openedAt, to: now, cause: 'frozen' });
      const text = `self-alert, from ${formatTime(alert.openedAt)} and now resolved: ${alert.findings[0].message}`;
      store.pending.addLine(now, logLine(text, now));
    });
    [this.#outage, this.#resetRecoveryAt] = [undefined, queue.dueAfter(HOUR)];
  }

  #begin({ notify }: Config, error: unknown): Outage {
    const isRepeat = !this.context.queue.isDue(this.#resetRecoveryAt);
    this.#recovery = isRepeat ? Math.min(this.#recovery * 4, LONGEST_RECOVERY) : FIRST_RECOVERY;
    const finding = SELF_ALERTS.cycles(error);
    const { code, subject = '' } = finding;
    return {
      alert: {
        id: 0,
        code,
        subject,
        findings: [finding],
        openedAt: this.context.now(),
        baseline: false,
        acknowledged: false,
      },
      unsent: new Map(targetsOf(notify).map((target) => [target, { failures: 0, retryAt: 0 }])),
    };
  }

  /** Puts the alert on the status page, with whatever can still be read of the rest. */
  #writeStatus({ channels }: Config, alert: Alert, lastCheckAt: number): void {
    try {
      new Channels(this.context.place, channels).writeStatus([...this.#recordedAlerts(), alert], lastCheckAt);
    } catch {
      // On a full disk, or with the home gone, it has to wait. The next failed cycle tries again.
    }
  }

  #recordedAlerts(): Alert[] {
    let store: Store | undefined;
    try {
      store = Store.read(this.context.place);
      return store.alerts.openIn('team-status');
    } catch {
      return [];
    } finally {
      store?.close();
    }
  }

  #notify({ notify }: Config, { alert, unsent }: Outage): void {
    const { place, queue, signal } = this.context;
    const message = messageFor({ alert, event: 'opened', at: alert.openedAt }, teamName(place));
    for (const target of targetsOf(notify)) {
      const { failures, retryAt } = unsent.get(target) ?? { failures: 0, retryAt: Infinity };
      if (!queue.isDue(retryAt)) continue;
      unsent.set(target, { failures, retryAt: Infinity });
      void send(target, message, place, notify, signal).then((rejection) => {
        if (!rejection) unsent.delete(target);
        else unsent.set(target, { failures: failures + 1, retryAt: queue.dueAfter(retryDelay(failures, rejection)) });
      });
    }
  }
}
