import { SECOND, type ClockJump } from '../util/time.js';

const GLANCE_EVERY = SECOND;
const LONGEST_SILENCE = 5 * SECOND;
const LARGEST_DRIFT = 2 * SECOND;

export interface Jump extends ClockJump {
  /** Time ran on while the process did not, as opposed to the clock being set or the machine asleep. */
  frozen: boolean;
}

/** The wall clock, and the stretches of it that this process did not live through. */
export class Clock {
  #wall = Date.now();
  #steady = performance.now();
  #jumps: Jump[] = [];
  readonly #timer = setInterval(() => this.now(), GLANCE_EVERY).unref();

  now(): number {
    const [wall, steady] = [Date.now(), performance.now()];
    const [passed, lived] = [wall - this.#wall, steady - this.#steady];
    const wasSet = Math.abs(passed - lived) > LARGEST_DRIFT;
    // Only on Linux does the steady clock stand still during sleep, which tells sleep from a frozen process.
    if (wasSet || passed > LONGEST_SILENCE)
      this.#jumps.push({ from: this.#wall, to: wall, frozen: !wasSet && process.platform === 'linux' });
    [this.#wall, this.#steady] = [wall, steady];
    return wall;
  }

  /** The jumps noticed since the last call. */
  takeJumps(): Jump[] {
    const jumps = this.#jumps;
    this.#jumps = [];
    return jumps;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
