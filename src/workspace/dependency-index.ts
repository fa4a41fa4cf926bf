import { posix } from 'node:path';
import { MultiMap } from '../util/collections.js';
import { fold } from '../util/words.js';
import type { Disk, Entry } from './disk.js';

/** Something whose change is a reason to collect a unit's evidence again. */
export type Dependency =
  /** One path, as it was found. `stamp` is the file's, or else the kind of entry. */
  | { on: 'path'; path: string; stamp: number | string; mtime?: number }
  /** Any file under a folder, which is '' for the root. */
  | { on: 'tree'; path: string }
  /** Any file at all. Only a full scan notices. */
  | { on: 'anything' }
  /** Something that the source tracks itself, such as a git ref, and names when it changes. */
  | { on: 'name'; name: string }
  | { on: 'time'; at: number };

export const dependencyOn = (entry: Entry): Extract<Dependency, { on: 'path' }> =>
  entry.kind === 'file'
    ? { on: 'path', path: entry.path, stamp: entry.stamp, mtime: entry.mtime }
    : { on: 'path', path: entry.path, stamp: entry.kind };

function* foldersAbove(path: string): Generator<string> {
  for (let folder = posix.dirname(path); folder !== '.' && folder !== '/'; folder = posix.dirname(folder)) yield folder;
}

const foldersOf = (dependencies: readonly Dependency[]): string[] =>
  dependencies
    .flatMap((one) => (one.on === 'path' ? one.path : one.on === 'tree' && one.path ? `${one.path}/*` : []))
    .filter((path) => !path.startsWith('../'))
    .flatMap((path) => [...foldersAbove(path)]);

/** For each unit whose state can still change, what it depends on outside its layout's files. */
export class DependencyIndex {
  readonly #byUnit = new Map<string, readonly Dependency[]>();
  readonly #byPath = new MultiMap<string, string>();
  readonly #byTree = new MultiMap<string, string>();
  readonly #byFolder = new MultiMap<string, string>();
  readonly #byName = new MultiMap<string, string>();
  #newFolders = new Set<string>();

  /** Replaces what a unit depends on or, given nothing, forgets the unit. */
  set(key: string, dependencies?: readonly Dependency[]): void {
    for (const folder of foldersOf(dependencies ?? []))
      if (this.#byFolder.count(fold(folder)) === 0) this.#newFolders.add(folder);
    this.#index('delete', key, this.#byUnit.get(key) ?? []);
    this.#index('add', key, dependencies ?? []);
    if (dependencies) this.#byUnit.set(key, dependencies);
    else this.#byUnit.delete(key);
  }

  has(key: string): boolean {
    return this.#byUnit.has(key);
  }

  /** The units that a change to this file or folder affects. */
  unitsOnPath(path: string): string[] {
    const name = fold(path);
    const inTrees = ['', ...foldersAbove(name)].flatMap((folder) => [...this.#byTree.get(folder)]);
    return [...this.#byPath.get(name), ...this.#byFolder.get(name), ...inTrees];
  }

  unitsOnName(name: string): string[] {
    return [...this.#byName.get(name)];
  }

  /** The units with a path that is no longer as it was found, and those that a file anywhere could affect. */
  outdatedUnits(disk: Disk): string[] {
    const mayDiffer = (one: Dependency): boolean =>
      one.on === 'path'
        ? one.stamp === 'unreadable' || one.stamp !== dependencyOn(disk.locate(one.path)).stamp
        : one.on === 'tree' || one.on === 'anything';
    return [...this.#byUnit].filter(([, dependencies]) => dependencies.some(mayDiffer)).map(([key]) => key);
  }

  /** A glob at the root is left to full scans: following it would mean watching the whole repository. */
  wantsFolder(folder: string): boolean {
    const name = fold(folder);
    return this.#byFolder.count(name) > 0 || [...foldersAbove(name)].some((above) => this.#byTree.count(above) > 0);
  }

  /** The folders that have become wanted since the last call, outermost first. */
  takeNewFolders(): string[] {
    const folders = [...this.#newFolders].sort();
    this.#newFolders = new Set();
    return folders;
  }

  #index(action: 'add' | 'delete', key: string, dependencies: readonly Dependency[]): void {
    for (const one of dependencies) {
      if (one.on === 'path') this.#byPath[action](fold(one.path), key);
      if (one.on === 'tree') this.#byTree[action](fold(one.path), key);
      if (one.on === 'name') this.#byName[action](one.name, key);
    }
    for (const folder of foldersOf(dependencies)) this.#byFolder[action](fold(folder), key);
  }
}
