import { post } from '../deliver/targets.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { MonitorContext } from './context.js';

/** Tells an outside service that cycles are finishing, or failing, by the Healthchecks convention. */
export class Pinger {
  #last?: { href: string; repeatAt: number };
  #wasRejected = false;

  constructor(private readonly context: MonitorContext) {}

  /** At most once a minute, but at once when health has changed. */
  ping(heartbeatUrl: string | undefined, failure?: string): void {
    if (heartbeatUrl === undefined) return;
    const { queue, log, signal } = this.context;
    const url = new URL(heartbeatUrl);
    if (failure !== undefined) url.pathname = `${url.pathname.replace(/\/$/, '')}/fail`;
    if (this.#last?.href === url.href && !queue.isDue(this.#last.repeatAt)) return;
    this.#last = { href: url.href, repeatAt: queue.dueAfter(MINUTE, { canWait: true }) };
    void post(url.href, failure ?? 'ok', 'text/plain', { timeout: 10 * SECOND, signal }).then((rejection) => {
      if (rejection && !this.#wasRejected && !signal.aborted)
        log.warn(`The heartbeat URL was not pinged: ${rejection.cause}.`);
      this.#wasRejected = rejection !== undefined;
    });
  }
}
