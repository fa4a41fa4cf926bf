import { posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../util/collections.js';
import { memoizeByObject } from '../../util/memoize.js';
import { fold } from '../../util/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isSimilar, similarityKey } from './similar-names.js';
import { parentOf } from '../../workspace/folder-cache.js';
import { ListingCache, listUnder } from '../../workspace/listing.js';

const numbersIn = (name: string): string => (name.match(/\d+/g) ?? []).map(Number).join(' ');
const stem = (name: string): string => posix.parse(name).name.replace(/[\s._-]/g, '');
const parentName = (path: string): string => fold(posix.basename(posix.dirname(path)));
const byParentName = memoizeByObject((paths: string[]) => groupBy(paths, parentName));

/** Finds files by name anywhere under the root. The tree is walked only when asked, and only if the last walk is too old. */
export class NameIndex {
  #byName = new Map<string, string[]>();
  #bySimilarity?: Map<string, string[]>;
  #walkedAt = -Infinity;
  readonly #listed = new ListingCache();
  #byFolder = new Map<string, string[]>();
  /** A folder's names, grouped by the numbers in them. */
  readonly #neighbours = new WeakMap<object, Map<string, string[]>>();

  readonly #owners = new WeakMap<object, { version: number; places: Map<string | undefined, number[]> }>();

  constructor(private readonly workspace: Pick<Workspace, 'disk' | 'files' | 'units'>) {}

  /**
   * The files whose paths end with `partial`, as of `now` or a walk at most `maxAge` before it. A bare name is not
   * looked for in the folder of any unit but `key`, since thousands of them may each hold such a file.
   */
  endingWith(partial: string, key: string, now: number, maxAge: number): string[] {
    this.#walk(now, maxAge);
    const ending = `/${fold(partial)}`;
    const namesakes = this.#byName.get(posix.basename(ending));
    if (!namesakes) return [];
    if (partial.includes('/'))
      return (byParentName(namesakes).get(parentName(ending)) ?? []).filter((path) =>
        `/${fold(path)}`.endsWith(ending),
      );
    const owned = this.#byOwner(namesakes);
    const places = [...(owned.get(undefined) ?? []), ...(owned.get(key) ?? [])];
    return places.sort((a, b) => a - b).flatMap((place) => namesakes[place] ?? []);
  }

  /** The places in the list, by the key of the unit whose folder holds each. */
  #byOwner(paths: string[]): Map<string | undefined, number[]> {
    const { files, units } = this.workspace;
    const known = this.#owners.get(paths);
    if (known?.version === files.version) return known.places;
    const places = groupBy(paths.keys(), (place) => units.folderOwner(paths[place] ?? '')?.key);
    this.#owners.set(paths, { version: files.version, places });
    return places;
  }

  /** The files that may be `path` with another folder, extension or case style. */
  like(path: string, now: number, maxAge: number): string[] {
    this.#walk(now, maxAge);
    this.#bySimilarity ??= groupBy([...this.#byName.values()].flat(), similarityKey);
    return (this.#bySimilarity.get(similarityKey(path)) ?? []).filter((other) => isSimilar(path, other));
  }

  /** The files beside `path` whose names are nearly its own. `T-2.md` is no slip for `T-1.md`, so numbers must agree. */
  nearly(path: string): string[] {
    const [folder, name] = [posix.dirname(path).replace(/^\.$/, ''), fold(posix.basename(path))];
    const names = this.workspace.disk.folders.namesIn(folder);
    const groups = this.#neighbours.get(names) ?? groupBy(new Set(names.values()), numbersIn);
    this.#neighbours.set(names, groups);
    const slips = Math.min(2, Math.floor(stem(name).length / 4));
    const isNear = (other: string): boolean => other.startsWith(name) || distance(stem(other), stem(name)) <= slips;
    return (groups.get(numbersIn(name)) ?? [])
      .filter((other) => isNear(fold(other)))
      .map((other) => posix.join(folder, other));
  }

  #walk(now: number, maxAge: number): void {
    if (Math.abs(now - this.#walkedAt) <= maxAge) return;
    const listed = this.#listed;
    listed.begin({ skipUnchanged: true });
    const changed = groupBy(listUnder(this.workspace.disk, '', '**', { hidden: true, listed }).files, parentOf);
    const filesIn = (folder: string): string[] =>
      (listed.isUnchanged(folder) ? this.#byFolder : changed).get(folder) ?? [];
    this.#byFolder = new Map(listed.folders.map((folder) => [folder, filesIn(folder)]));
    this.#byName = groupBy([...this.#byFolder.values()].flat(), (path) => fold(posix.basename(path)));
    this.#bySimilarity = undefined;
    this.#walkedAt = now;
  }
}
