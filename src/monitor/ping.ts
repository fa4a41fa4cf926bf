import { post } from '../deliver/targets.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { Logger } from './log.js';

/** Tells an outside service that cycles are finishing, or failing, by the Healthchecks convention. */
export class Pinger {
  #last?: { address: string; at: number };
  #wasRejected = false;

  constructor(
    private readonly log: Logger,
    private readonly signal: AbortSignal,
  ) {}

  /** At most once a minute, but at once when health has changed. */
  ping(heartbeatUrl: string | undefined, failure?: string): void {
    if (heartbeatUrl === undefined) return;
    const url = new URL(heartbeatUrl);
    if (failure !== undefined) url.pathname = `${url.pathname.replace(/\/$/, '')}/fail`;
    if (this.#last?.address === url.href && performance.now() - this.#last.at < MINUTE) return;
    this.#last = { address: url.href, at: performance.now() };
    void post(url.href, failure ?? 'ok', 'text/plain', { timeout: 10 * SECOND, signal: this.signal }).then(
      (rejection) => {
        if (rejection && !this.#wasRejected && !this.signal.aborted)
          this.log.warn(`The heartbeat URL was not pinged: ${rejection.cause}.`);
        this.#wasRejected = rejection !== undefined;
      },
    );
  }
}
