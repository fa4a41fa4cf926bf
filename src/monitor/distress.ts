import fs from 'node:fs';
import { statePath, type Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { Channels } from '../deliver/channels.js';
import { send, targetsOf, teamName } from '../deliver/notifier.js';
import type { Alert, Notice } from '../model/alert.js';
import type { Finding } from '../model/report.js';
import { messageFor } from '../report/message.js';
import { Store } from '../store/store.js';

/** Says that cycles are failing, by means that need no working store: the one fault that the usual way cannot report. */
export class Distress {
  readonly #alert: Alert;
  #isOnPage = false;

  constructor(
    private readonly place: Place,
    private readonly config: Config,
    private readonly signal: AbortSignal,
    finding: Finding,
    now: number,
  ) {
    this.#alert = {
      id: 0,
      code: finding.code,
      label: finding.subject ?? '',
      findings: [finding],
      openedAt: now,
      baseline: false,
      acknowledged: false,
    };
    this.#tell('opened', now);
  }

  /** Puts the alert on the status page, above whatever can still be read of the rest. On a full disk it has to wait. */
  post(lastCheckAt: number): void {
    // Where the home has gone with the root, writing would make a new root in its place.
    if (this.#isOnPage || !fs.existsSync(statePath(this.place))) return;
    try {
      new Channels(this.place, this.config.channels).writeStatus([...this.#recorded(), this.#alert], lastCheckAt);
      this.#isOnPage = true;
    } catch {
      // The next failed cycle tries again.
    }
  }

  end(now: number): void {
    this.#tell('resolved', now);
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

  #tell(event: Notice['event'], at: number): void {
    const message = messageFor({ alert: this.#alert, event, at }, teamName(this.place));
    for (const target of targetsOf(this.config.notify))
      void send(target, message, this.place, this.config.notify, this.signal);
  }
}
