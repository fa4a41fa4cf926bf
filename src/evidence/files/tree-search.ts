import { posix } from 'node:path';
import type { Unit } from '../../model/unit.js';
import { hollowness } from '../../text/hollow.js';
import { MINUTE, MTIME_SLACK } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { dependencyOn, type Dependency } from '../../workspace/dependency-index.js';
import type { FileEntry } from '../../workspace/disk.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import { Workspace } from '../../workspace/workspace.js';
import type { Commit } from '../git/commits.js';
import type { GitHistory } from '../git/history.js';
import type { NameIndex } from './name-index.js';
import { isRespelled } from './similar-names.js';

/** What every lookup shares. */
export interface SearchScope extends Pick<Workspace, 'disk' | 'files' | 'units'> {
  git: GitHistory;
  names: NameIndex;
  /** Each glob's matches, newest first, for the length of one pass. */
  globs: Map<string, FileEntry[]>;
}

export interface Lookup {
  unit: Unit;
  /** In its layout, a path in prose is placed even if its first folder does not exist. */
  pathsStartAtRoot: boolean;
  now: number;
  dispatchedAt?: number;
  /** Where the dispatch is not known: whether a commit was made before the brief first appeared. */
  wasBeforeBrief?: (commit: Commit) => boolean;
  /** A FAIL could follow, so a cached listing of the tree will not do. */
  mayFail: boolean;
  claimed: boolean;
  /** Since when the auditor has seen this content at this path. */
  knownSince: (path: string, hash: string) => number | undefined;
}

export const MOST_CANDIDATES = 8;
const TREE_MAX_AGE = 5 * MINUTE;

/** Looks through the whole tree for what could be one unit's file. */
export class TreeSearch {
  constructor(
    readonly scope: SearchScope,
    readonly lookup: Lookup,
    readonly dependsOn: Dependency[],
  ) {}

  isRecent(time: number): boolean {
    return time + MTIME_SLACK >= (this.lookup.dispatchedAt ?? -Infinity);
  }

  /** Another unit's folder is out of bounds, unless the written path itself names that folder. */
  mayBeMine(path: string, written: string): boolean {
    if (this.scope.git.isInWorktree(path)) return false;
    const owner = this.scope.units.folderOwner(path);
    if (owner?.folder === undefined) return !this.scope.files.has(path);
    return owner.key === this.lookup.unit.key || path.length - written.length < owner.folder.length;
  }

  endingWith(partial: string): string[] {
    this.dependsOn.push({ on: 'anything' });
    return this.scope.names
      .endingWith(partial, this.lookup.unit.key, this.lookup.now, this.#maxAge)
      .filter((path) => this.mayBeMine(path, partial));
  }

  /** Fresh work that is the file at `path` in all but its folder, extension or case style, and is no other unit's. */
  similarFile(path: string): string | undefined {
    const { names, units } = this.scope;
    this.dependsOn.push({ on: 'anything' });
    const isAnothers = (other: string): boolean =>
      !isRespelled(path, other) && units.isAskedFor(other, this.lookup.unit);
    return names
      .like(path, this.lookup.now, this.#maxAge)
      .slice(0, MOST_CANDIDATES)
      .find((other) => this.#isFree(other) && !isAnothers(other) && this.#isFreshWork(other));
  }

  /** A file that may have been meant for `path`. It excuses nothing. */
  stray(path: string): string | undefined {
    const { names } = this.scope;
    const { unit, now } = this.lookup;
    return [...names.nearly(path), ...names.endingWith(posix.basename(path), unit.key, now, this.#maxAge)].find(
      (other) => fold(other) !== fold(path) && this.#isFree(other),
    );
  }

  get #maxAge(): number {
    return this.lookup.mayFail ? 0 : TREE_MAX_AGE;
  }

  #isFree(path: string): boolean {
    const { files, units } = this.scope;
    return this.mayBeMine(path, posix.basename(path)) && !files.has(path) && !units.isDeclared(path);
  }

  #isFreshWork(path: string): boolean {
    const { disk, git } = this.scope;
    const entry = disk.look(path);
    this.dependsOn.push(dependencyOn(entry));
    if (entry.kind !== 'file') return false;
    const contents = disk.read(entry, DELIVERABLE_LIMIT);
    if (!contents || contents.cause !== undefined || contents.text === undefined) return false;
    return this.isRecent(git.timeOf(path, contents.hash, entry.mtime)) && !hollowness(contents.text, path);
  }
}
