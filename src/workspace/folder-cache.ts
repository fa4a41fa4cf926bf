import fs from 'node:fs';
import { fold } from '../util/words.js';
import type { Disk } from './disk.js';
import { isRacy, stampOf } from '../util/file-stamp.js';

interface Entries {
  names: Map<string, string>;
  /** Those that are not plain files. */
  others: Set<string>;
  stamp?: number;
  isExpired: boolean;
}

export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** The names in the folders that have been looked into. A large folder is not listed again for each event in it. */
export class FolderCache {
  /** Whether a folder's times change whenever its entries do, as they may not on a mount that needs polling. */
  areTimesTrue = true;
  readonly #known = new Map<string, Entries>();

  constructor(private readonly disk: Pick<Disk, 'look' | 'absolute' | 'raw'>) {}

  /** A folder's entries, under their own names and their folded ones. Empty if it cannot be listed. */
  namesIn(folder: string): ReadonlyMap<string, string> {
    return this.#entriesOf(folder).names;
  }

  get lookedInto(): string[] {
    return [...this.#known.keys()];
  }

  /** The entries that may be folders, or lead to one. */
  subfoldersOf(folder: string): string[] {
    return [...this.#entriesOf(folder).others];
  }

  /** Differs whenever a folder's entries may have changed. Nothing, if that cannot be told. */
  stampOf(absolute: string): number | undefined {
    const stats = this.areTimesTrue ? fs.statSync(this.disk.raw(absolute), { throwIfNoEntry: false }) : undefined;
    return stats && !isRacy(stats.ctimeMs) ? stampOf(stats) : undefined;
  }

  /** Has each folder checked before its next use. One that nothing has used since the last time is dropped. */
  expire(): void {
    for (const [folder, entries] of this.#known) {
      if (entries.isExpired || entries.stamp === undefined) this.#known.delete(folder);
      else entries.isExpired = true;
    }
  }

  update(path: string): void {
    this.#known.delete(path);
    const { names, others } = this.#known.get(parentOf(path)) ?? {};
    if (!names || !others) return;
    const [name, { kind }] = [path.slice(path.lastIndexOf('/') + 1), this.disk.look(path)];
    others[kind === 'absent' || kind === 'file' ? 'delete' : 'add'](name);
    if (kind !== 'absent') names.set(fold(name), name).set(name, name);
    else for (const key of [name, fold(name)]) if (names.get(key) === name) names.delete(key);
  }

  #entriesOf(folder: string): Entries {
    const known = this.#known.get(folder);
    if (known?.isExpired === false) return known;
    let entries: Entries = { names: new Map(), others: new Set(), isExpired: false };
    try {
      if (this.disk.look(folder).kind === 'folder') {
        const stamp = this.stampOf(this.disk.absolute(folder));
        entries = known && known.stamp === stamp ? { ...known, isExpired: false } : this.#list(folder, stamp);
      }
    } catch {
      // Looking at a file below it reports the cause.
    }
    this.#known.set(folder, entries);
    return entries;
  }

  #list(folder: string, stamp: number | undefined): Entries {
    const listed = fs.readdirSync(this.disk.raw(this.disk.absolute(folder)), { withFileTypes: true });
    const names = new Map<string, string>();
    for (const { name } of listed) names.set(fold(name), name);
    for (const { name } of listed) names.set(name, name);
    const others = new Set(listed.filter((entry) => !entry.isFile()).map(({ name }) => name));
    return { names, others, stamp, isExpired: false };
  }
}
