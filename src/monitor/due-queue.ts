/** Where the monitor gets its time from. Tests give it a clock that they can move. */
export const SYSTEM_CLOCK = {
  wall: (): number => Date.now(),
  monotonic: (): number => performance.now(),
  setTimeout: (call: () => void, ms: number): NodeJS.Timeout => setTimeout(call, ms),
};
export type Clock = typeof SYSTEM_CLOCK;

/** Events come in clusters: a short wait makes one pass of them, and lets a file that is being written be finished. */
const DEBOUNCE = 20;

/** Holds every due time, on the monotonic clock, and sleeps until the earliest. The next cycle asks what is due. */
export class DueQueue {
  #times: number[] = [];
  #resumedAt = -Infinity;
  #isWoken = false;
  #onWake?: () => void;
  /** When `wake` was last called. */
  wokenAt: number;

  constructor(private readonly clock = SYSTEM_CLOCK) {
    this.wokenAt = clock.monotonic();
  }

  /** Returns a due time. One that `canWait` ends no wait, and is served by the next cycle that runs anyway. */
  dueAfter(ms: number, { canWait = false } = {}): number {
    const at = this.clock.monotonic() + ms;
    if (!canWait) this.#times.push(at);
    return at;
  }

  readonly until = (at: number): number => at - this.clock.monotonic();
  readonly isDue = (at: number): boolean => this.until(at) <= 0;

  /** The times added so far no longer end a wait. */
  clear(): void {
    this.#times = [];
  }

  /** Ends the current wait or, if there is none, the next. */
  readonly wake = (): void => {
    if (this.#isWoken) return;
    [this.#isWoken, this.wokenAt] = [true, this.clock.monotonic()];
    this.#onWake?.();
  };

  async wait(atMost: number): Promise<void> {
    this.#times = this.#times.filter((at) => at > this.#resumedAt);
    const ms = Math.max(Math.min(atMost, this.until(Math.min(...this.#times))), 0);
    await new Promise<void>((resolve) => {
      // Node's timers can fire a millisecond early, which would cost a cycle with nothing due.
      const timeout = this.clock.setTimeout(resolve, Math.ceil(ms) + 1);
      this.#onWake = () => {
        clearTimeout(timeout);
        setTimeout(resolve, Math.min(ms, DEBOUNCE));
      };
      if (this.#isWoken) this.#onWake();
    });
    [this.#onWake, this.#isWoken, this.#resumedAt] = [undefined, false, this.clock.monotonic()];
  }
}
