import fs from 'node:fs';
import { statePath, type Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { Channels } from '../deliver/channels.js';
import { retryDelay, send, targetsOf, teamName } from '../deliver/notifier.js';
import type { Alert } from '../model/alert.js';
import { HOUR, MINUTE, SECOND, formatTime } from '../util/time.js';
import { messageFor } from '../report/message.js';
import { logLine } from '../report/work-log.js';
import type { Target } from '../store/sends.js';
import { Store } from '../store/store.js';
import { trouble } from './self-alerts.js';

/** Cycles must finish for this long before the alert ends, and four times as long whenever the trouble comes back. */
const FIRST_PROBATION = SECOND;
const LONGEST_PROBATION = 15 * MINUTE;

interface Spell {
  alert: Alert;
  /** For each target that has yet to take the alert, its failures and when to try again. */
  unsent: Map<Target, { failures: number; dueAt: number }>;
  finishingSince?: number;
}

/** Says that cycles are failing, by means that need no working store: the one fault that the usual way cannot report. */
export class OutageAlerter {
  #spell?: Spell;
  #probation = FIRST_PROBATION;
  #endedAt = -Infinity;

  constructor(
    private readonly place: Place,
    private readonly signal: AbortSignal,
  ) {}

  cycleFailed(config: Config, error: unknown, lastCheckAt: number, now: number): void {
    const spell = (this.#spell ??= this.#begin(config, error, now));
    spell.finishingSince = undefined;
    this.#post(config, spell.alert, lastCheckAt);
    this.#tell(config, spell);
  }

  /** With the store working again, what is still to be said goes the usual way, which outlasts a crash. */
  cycleFinished({ notify }: Config, store: Store, now: number): void {
    const spell = this.#spell;
    if (!spell || performance.now() - (spell.finishingSince ??= performance.now()) < this.#probation) return;
    const { alert, unsent } = spell;
    const team = teamName(this.place);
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
    [this.#spell, this.#endedAt] = [undefined, performance.now()];
  }

  #begin({ notify }: Config, error: unknown, now: number): Spell {
    const isRelapse = performance.now() - this.#endedAt < HOUR;
    this.#probation = isRelapse ? Math.min(this.#probation * 4, LONGEST_PROBATION) : FIRST_PROBATION;
    const finding = trouble.cycle(error);
    const { code, subject: label = '' } = finding;
    return {
      alert: { id: 0, code, label, findings: [finding], openedAt: now, baseline: false, acknowledged: false },
      unsent: new Map(targetsOf(notify).map((target) => [target, { failures: 0, dueAt: 0 }])),
    };
  }

  /** Puts the alert on the status page, with whatever can still be read of the rest. */
  #post({ channels }: Config, alert: Alert, lastCheckAt: number): void {
    // Where the home has gone with the root, writing would make a new root in its place.
    if (!fs.existsSync(statePath(this.place))) return;
    try {
      new Channels(this.place, channels).writeStatus([...this.#recorded(), alert], lastCheckAt);
    } catch {
      // On a full disk it has to wait. The next failed cycle tries again.
    }
  }

  #recorded(): Alert[] {
    let store: Store | undefined;
    try {
      store = Store.read(this.place);
      return store.alerts.openIn('team-status');
    } catch {
      return [];
    } finally {
      store?.close();
    }
  }

  #tell({ notify }: Config, { alert, unsent }: Spell): void {
    const message = messageFor({ alert, event: 'opened', at: alert.openedAt }, teamName(this.place));
    for (const target of targetsOf(notify)) {
      const { failures, dueAt } = unsent.get(target) ?? { failures: 0, dueAt: Infinity };
      if (performance.now() < dueAt) continue;
      unsent.set(target, { failures, dueAt: Infinity });
      void send(target, message, this.place, notify, this.signal).then((rejection) => {
        if (!rejection) unsent.delete(target);
        else unsent.set(target, { failures: failures + 1, dueAt: performance.now() + retryDelay(failures, rejection) });
      });
    }
  }
}
