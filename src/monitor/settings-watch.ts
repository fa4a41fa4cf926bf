import fs from 'node:fs';
import { configPlaces } from '../observe/config.js';
import type { Team } from '../observe/team.js';

function stampOf(file: string): string {
  try {
    const { mtimeMs, size, ino } = fs.statSync(file);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return '';
  }
}

/** An editor empties a file before it fills it, and an empty configuration is a valid one. */
const STILL_FOR = 200;

/** Notices edits to the configuration, and to the files that the layouts were made from. */
export class SettingsWatch {
  readonly #files: string[];
  #applied: string;
  #seen: string;
  #seenAt = 0;

  constructor({ place, chosen }: Team) {
    this.#files = [...configPlaces(place), ...chosen.sources];
    this.#applied = this.#seen = this.#stamps();
  }

  /** True once for each edit, when it has stopped changing. */
  hasChanged(): boolean {
    const stamps = this.#stamps();
    if (stamps !== this.#seen) [this.#seen, this.#seenAt] = [stamps, performance.now()];
    if (stamps === this.#applied || performance.now() - this.#seenAt < STILL_FOR) return false;
    this.#applied = stamps;
    return true;
  }

  #stamps(): string {
    return this.#files.map(stampOf).join();
  }
}
