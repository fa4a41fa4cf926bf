import { posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../util/collections.js';
import { fold } from '../../util/words.js';
import type { Disk } from '../../workspace/disk.js';
import { isSimilar, similarityKey } from './similar-names.js';
import { listUnder } from '../../workspace/listing.js';

const numbersIn = (name: string): string => (name.match(/\d+/g) ?? []).map(Number).join(' ');
const stem = (name: string): string => posix.parse(name).name.replace(/[\s._-]/g, '');

/** Finds files by name anywhere under the root. The tree is walked only when asked, and only if the last walk is too old. */
export class NameIndex {
  #byName = new Map<string, string[]>();
  #bySimilarity?: Map<string, string[]>;
  #walkedAt = -Infinity;
  /** A folder's names, grouped by the numbers in them. */
  readonly #neighbours = new WeakMap<object, Map<string, string[]>>();

  constructor(private readonly disk: Disk) {}

  /** The files whose paths end with `partial`, as of `now` or a walk at most `maxAge` before it. */
  endingWith(partial: string, now: number, maxAge: number): string[] {
    this.#walk(now, maxAge);
    const ending = `/${fold(partial)}`;
    return (this.#byName.get(posix.basename(ending)) ?? []).filter((path) => `/${fold(path)}`.endsWith(ending));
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
    const names = this.disk.folders.namesIn(folder);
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
    this.#byName = groupBy(listUnder(this.disk, '', '**', { hidden: true }).files, (path) =>
      fold(posix.basename(path)),
    );
    this.#bySimilarity = undefined;
    this.#walkedAt = now;
  }
}
