import { posix } from 'node:path';
import type { UnitIndex } from '../../workspace/unit-index.js';
import { MINUTE, MTIME_SLACK } from '../../util/time.js';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { hollowness } from '../../text/hollow.js';
import { DELIVERABLE_LIMIT, type FileIndex } from '../../workspace/file-index.js';
import type { Disk, Entry, FileEntry } from '../../workspace/disk.js';
import type { NameIndex } from './name-index.js';
import type { GitHistory } from '../git/history.js';
import { isRespelled } from './similar-names.js';

export interface Surroundings {
  disk: Disk;
  git: GitHistory;
  finder: NameIndex;
  files: FileIndex;
  units: UnitIndex;
  /** Each glob's matches, newest first, for as long as one look lasts. */
  globs: Map<string, FileEntry[]>;
}

export interface Lookup {
  unit: Unit;
  now: number;
  dispatchedAt?: number;
  /** A FAIL could follow from this look, so nothing remembered of the tree will do. */
  decisive: boolean;
  claimed: boolean;
  /** Since when the auditor has seen this content at this path. */
  knownSince: (path: string, hash: string) => number | undefined;
}

/** What a change on disk would have to touch to alter a sighting. */
export interface Dependencies {
  entries: Entry[];
  /** Folders in which any file could be a match. */
  trees: string[];
  /** A match could turn up anywhere. */
  searched: boolean;
}

export const MOST_CANDIDATES = 8;
const TREE_MAX_AGE = 5 * MINUTE;

/** Looks through the whole tree for what could be one unit's file. */
export class TreeSearch {
  constructor(
    readonly around: Surroundings,
    readonly lookup: Lookup,
    readonly trail: Dependencies,
  ) {}

  isRecent(time: number): boolean {
    return time + MTIME_SLACK >= (this.lookup.dispatchedAt ?? -Infinity);
  }

  /** Another unit's folder is out of bounds, unless the written path itself names that folder. */
  mayBeMine(path: string, written: string): boolean {
    const owner = this.around.units.folderOwner(path);
    if (owner?.folder === undefined) return !this.around.files.has(path);
    return owner.key === this.lookup.unit.key || path.length - written.length < owner.folder.length;
  }

  endingWith(partial: string): string[] {
    this.trail.searched = true;
    return this.around.finder
      .endingWith(partial, this.lookup.now, this.#maxAge)
      .filter((path) => this.mayBeMine(path, partial));
  }

  /** Fresh work that is the file at `path` in all but its folder, extension or case style, and is no other unit's. */
  likeness(path: string): string | undefined {
    const { finder, units } = this.around;
    this.trail.searched = true;
    const isAnothers = (other: string): boolean =>
      !isRespelled(path, other) && units.isAskedFor(other, this.lookup.unit);
    return finder
      .like(path, this.lookup.now, this.#maxAge)
      .slice(0, MOST_CANDIDATES)
      .find((other) => this.#isFree(other) && !isAnothers(other) && this.#isFreshWork(other));
  }

  /** A file that may have been meant for `path`. It excuses nothing. */
  stray(path: string): string | undefined {
    const { finder } = this.around;
    return [...finder.nearly(path), ...finder.endingWith(posix.basename(path), this.lookup.now, TREE_MAX_AGE)].find(
      (other) => fold(other) !== fold(path) && this.#isFree(other),
    );
  }

  get #maxAge(): number {
    return this.lookup.decisive ? 0 : TREE_MAX_AGE;
  }

  #isFree(path: string): boolean {
    const { files, units } = this.around;
    return this.mayBeMine(path, posix.basename(path)) && !files.has(path) && !units.isDeclared(path);
  }

  #isFreshWork(path: string): boolean {
    const { disk, git } = this.around;
    const entry = disk.look(path);
    this.trail.entries.push(entry);
    if (entry.kind !== 'file') return false;
    const contents = disk.read(entry, DELIVERABLE_LIMIT);
    if (!contents || contents.cause !== undefined || contents.text === undefined) return false;
    return this.isRecent(git.timeOf(path, contents.hash, entry.mtime)) && !hollowness(contents.text, path);
  }
}
