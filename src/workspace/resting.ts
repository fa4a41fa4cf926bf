// A monitor keeps only a summary of each unit that has ended, and the gate's cache of any unit: the unit rests. Its files
// are not read again, even after a restart, until one of them changes or something else needs it. Nothing outside this
// folder knows which units rest.
import { posix } from 'node:path';
import type { HeldUnit } from '../model/holding.js';
import type { UnitSummary } from '../model/unit.js';
import { MultiMap } from '../util/collections.js';
import { fold } from '../util/words.js';

export interface RestingUnit extends UnitSummary, HeldUnit {
  /** Of each of `files`, when it was judged. */
  stamps: number[];
  /** The ids by which a file would belong to it, with its own left out. */
  aliases?: string[];
  /** The paths that it held as artifacts, and those that its prose asked for, as they are compared. */
  holds?: string[];
  asks?: string[];
}

/** The resting units, by everything that could be a reason to wake one. */
export class RestingUnits {
  readonly byKey = new Map<string, RestingUnit>();
  readonly byFile = new Map<string, RestingUnit>();
  readonly byId = new MultiMap<string, RestingUnit>();
  readonly byAgent = new MultiMap<string, RestingUnit>();
  readonly byHeldPath = new MultiMap<string, RestingUnit>();
  readonly byAskedName = new MultiMap<string, RestingUnit>();

  add(unit: RestingUnit): void {
    this.byKey.set(unit.key, unit);
    for (const path of unit.files) this.byFile.set(path, unit);
    this.#index('add', unit);
  }

  /** Returns whether it was resting. */
  delete(unit: RestingUnit): boolean {
    if (!this.byKey.delete(unit.key)) return false;
    for (const path of unit.files) this.byFile.delete(path);
    this.#index('delete', unit);
    return true;
  }

  #index(action: 'add' | 'delete', unit: RestingUnit): void {
    this.byId[action](fold(unit.id), unit);
    for (const alias of unit.aliases ?? []) this.byId[action](alias, unit);
    if (unit.agent !== undefined) this.byAgent[action](fold(unit.agent), unit);
    for (const path of unit.holds ?? []) this.byHeldPath[action](path, unit);
    for (const path of unit.asks ?? []) this.byAskedName[action](posix.basename(path), unit);
  }
}
