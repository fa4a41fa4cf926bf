import { posix } from 'node:path';
import { MultiMap } from '../util/collections.js';
import { fold } from '../util/words.js';
import type { Span } from '../evidence/hooks/attribution.js';

/** What is known of every unit, resting or not. */
export interface Outline {
  key: string;
  id: string;
  layout: string;
  agent?: string;
  attempt: number;
  round?: string;
  brief: { path: string };
}

/** All that is kept in memory of a unit whose verdict is on record, and which bears on no other. */
export interface Rested extends Outline {
  span: Span;
  files: string[];
  /** How each of `files` looked when it was judged. */
  stamps: number[];
  /** The ids by which a file would belong to it, with its own left out. */
  aliases?: string[];
  /** The paths that it held as artifacts, and those that its prose asked for, as they are compared. */
  holds?: string[];
  asks?: string[];
}

/** The resting units, by everything that could be a reason to wake one. */
export class Resting {
  readonly #units = new Map<string, Rested>();
  readonly #byFile = new Map<string, Rested>();
  readonly byId = new MultiMap<string, Rested>();
  readonly byAgent = new MultiMap<string, Rested>();
  readonly holders = new MultiMap<string, Rested>();
  /** By the file's name alone. */
  readonly askers = new MultiMap<string, Rested>();

  get size(): number {
    return this.#units.size;
  }

  get(key: string): Rested | undefined {
    return this.#units.get(key);
  }

  all(): IterableIterator<Rested> {
    return this.#units.values();
  }

  ownerOf(path: string): Rested | undefined {
    return this.#byFile.get(path);
  }

  files(): IterableIterator<string> {
    return this.#byFile.keys();
  }

  add(unit: Rested): void {
    this.#units.set(unit.key, unit);
    for (const path of unit.files) this.#byFile.set(path, unit);
    this.#file('add', unit);
  }

  /** Returns whether it was resting. */
  delete(unit: Rested): boolean {
    if (!this.#units.delete(unit.key)) return false;
    for (const path of unit.files) this.#byFile.delete(path);
    this.#file('delete', unit);
    return true;
  }

  #file(action: 'add' | 'delete', unit: Rested): void {
    this.byId[action](fold(unit.id), unit);
    for (const alias of unit.aliases ?? []) this.byId[action](alias, unit);
    if (unit.agent !== undefined) this.byAgent[action](fold(unit.agent), unit);
    for (const path of unit.holds ?? []) this.holders[action](path, unit);
    for (const path of unit.asks ?? []) this.askers[action](posix.basename(path), unit);
  }
}
