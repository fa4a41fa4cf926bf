import { posix } from 'node:path';
import type { Roster } from '../judge/roster.js';
import { MINUTE, MTIME_SLACK } from '../model/time.js';
import type { Unit } from '../model/unit.js';
import { fold } from '../model/words.js';
import { hollowness } from '../text/hollow.js';
import { DELIVERABLE_LIMIT, type Catalog } from './catalog.js';
import type { Disk, Entry, FileEntry } from './disk.js';
import type { Finder } from './finder.js';
import type { GitHistory } from './git.js';
import { isRespelled } from './likeness.js';

export interface Surroundings {
  disk: Disk;
  git: GitHistory;
  finder: Finder;
  catalog: Catalog;
  roster: Roster;
  /** Each glob's matches, newest first, for as long as one look lasts. */
  globs: Map<string, FileEntry[]>;
}

export interface Errand {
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
export interface Trail {
  entries: Entry[];
  /** Folders in which any file could be a match. */
  trees: string[];
  /** A match could turn up anywhere. */
  searched: boolean;
}

export const MOST_CANDIDATES = 8;
const TREE_MAX_AGE = 5 * MINUTE;

/** Looks through the whole tree for what could be one unit's file. */
export class Search {
  constructor(
    readonly around: Surroundings,
    readonly errand: Errand,
    readonly trail: Trail,
  ) {}

  isRecent(time: number): boolean {
    return time + MTIME_SLACK >= (this.errand.dispatchedAt ?? -Infinity);
  }

  /** Another unit's folder is out of bounds, unless the written path itself names that folder. */
  mayBeMine(path: string, written: string): boolean {
    const owner = this.around.roster.folderOwner(path);
    if (owner?.folder === undefined) return !this.around.catalog.has(path);
    return owner.key === this.errand.unit.key || path.length - written.length < owner.folder.length;
  }

  endingWith(partial: string): string[] {
    this.trail.searched = true;
    return this.around.finder
      .endingWith(partial, this.errand.now, this.#maxAge)
      .filter((path) => this.mayBeMine(path, partial));
  }

  /** Fresh work that is the file at `path` in all but its folder, extension or case style, and is no other unit's. */
  likeness(path: string): string | undefined {
    const { finder, roster } = this.around;
    this.trail.searched = true;
    const isAnothers = (other: string): boolean =>
      !isRespelled(path, other) && roster.isAskedFor(other, this.errand.unit);
    return finder
      .like(path, this.errand.now, this.#maxAge)
      .slice(0, MOST_CANDIDATES)
      .find((other) => this.#isFree(other) && !isAnothers(other) && this.#isFreshWork(other));
  }

  /** A file that may have been meant for `path`. It excuses nothing. */
  stray(path: string): string | undefined {
    const { finder } = this.around;
    return [...finder.nearly(path), ...finder.endingWith(posix.basename(path), this.errand.now, TREE_MAX_AGE)].find(
      (other) => fold(other) !== fold(path) && this.#isFree(other),
    );
  }

  get #maxAge(): number {
    return this.errand.decisive ? 0 : TREE_MAX_AGE;
  }

  #isFree(path: string): boolean {
    const { catalog, roster } = this.around;
    return this.mayBeMine(path, posix.basename(path)) && !catalog.has(path) && !roster.isDeclared(path);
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
