import { posix } from 'node:path';
import { MultiMap } from '../util/collections.js';
import { fold } from '../util/words.js';
import type { Disk, Entry } from './disk.js';
import type { Dependencies } from '../evidence/files/locator.js';

const stampOf = (entry: Entry): string | number => (entry.kind === 'file' ? entry.stamp : entry.kind);

function* foldersAbove(path: string): Generator<string> {
  for (let folder = posix.dirname(path); folder !== '.' && folder !== '/'; folder = posix.dirname(folder)) yield folder;
}

/** The paths outside the layouts on which some unit's state still depends. */
export class DependencyIndex {
  readonly #trails = new Map<string, Dependencies>();
  readonly #files = new MultiMap<string, string>();
  readonly #trees = new MultiMap<string, string>();
  readonly #folders = new MultiMap<string, string>();
  #newFolders = new Set<string>();

  /** Replaces what a unit depends on. With no trail, it depends on nothing. */
  set(key: string, trail?: Dependencies): void {
    const old = this.#trails.get(key);
    for (const folder of trail ? this.#foldersOf(trail) : [])
      if (this.#folders.count(fold(folder)) === 0) this.#newFolders.add(folder);
    if (old) this.#file('delete', key, old);
    if (trail) this.#file('add', key, trail);
    if (trail) this.#trails.set(key, trail);
    else this.#trails.delete(key);
  }

  has(key: string): boolean {
    return this.#trails.has(key);
  }

  units(): Iterable<string> {
    return this.#trails.keys();
  }

  /** The units that a change to this file, or to this folder, bears on. */
  unitsOn(path: string): string[] {
    const name = fold(path);
    const inTrees = ['', ...foldersAbove(name)].flatMap((folder) => [...this.#trees.get(folder)]);
    return [...this.#files.get(name), ...this.#folders.get(name), ...inTrees];
  }

  /** A glob at the root is served by rescans: following it would mean watching the whole repository. */
  wantsFolder(folder: string): boolean {
    const name = fold(folder);
    return this.#folders.count(name) > 0 || [...foldersAbove(name)].some((above) => this.#trees.count(above) > 0);
  }

  /** The folders that have become wanted since the last call, outermost first. */
  takeNewFolders(): string[] {
    const folders = [...this.#newFolders].sort();
    this.#newFolders = new Set();
    return folders;
  }

  /** The units whose files no longer look as they did, or could have turned up anywhere. */
  changed(disk: Disk): string[] {
    const differs = (entry: Entry): boolean =>
      entry.kind === 'unreadable' || stampOf(disk.locate(entry.path)) !== stampOf(entry);
    return [...this.#trails]
      .filter(([, { entries, trees, searched }]) => searched || trees.length > 0 || entries.some(differs))
      .map(([key]) => key);
  }

  #foldersOf({ entries, trees }: Dependencies): string[] {
    return [...entries.map(({ path }) => path), ...trees.filter(Boolean).map((tree) => `${tree}/*`)]
      .filter((path) => !path.startsWith('../'))
      .flatMap((path) => [...foldersAbove(path)]);
  }

  #file(action: 'add' | 'delete', key: string, trail: Dependencies): void {
    for (const { path } of trail.entries) this.#files[action](fold(path), key);
    for (const tree of trail.trees) this.#trees[action](fold(tree), key);
    for (const folder of this.#foldersOf(trail)) this.#folders[action](fold(folder), key);
  }
}
