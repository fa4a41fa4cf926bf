/** Events come in clusters: a short wait makes one pass of them, and lets a file that is being written be finished. */
const GATHER_MS = 20;

/** A wait that can be cut short. A ring is never lost, even if nobody is waiting yet. */
export class Wakeup {
  /** On the monotonic clock. */
  rungAt = performance.now();
  #isRung = false;
  #onRing?: () => void;

  readonly ring = (): void => {
    if (this.#isRung) return;
    this.#isRung = true;
    this.rungAt = performance.now();
    this.#onRing?.();
  };

  async wait(ms: number): Promise<void> {
    await new Promise<void>((resolve) => {
      let timer = setTimeout(resolve, Math.max(ms, 1));
      this.#onRing = () => {
        clearTimeout(timer);
        timer = setTimeout(resolve, Math.min(ms, GATHER_MS));
      };
      if (this.#isRung) this.#onRing();
    });
    this.#onRing = undefined;
    this.#isRung = false;
  }
}
