// Tells a file that somebody changed from one that git has exchanged for another branch's.
import { hashesOfRecords } from '../../layouts/document.js';
import { holdsMany } from '../../layouts/parts.js';
import type { CheckoutRelation } from '../../model/attempt.js';
import type { FileVersion } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { decode } from '../../util/file-contents.js';
import { memoizeByObject } from '../../util/memoize.js';
import type { Workspace } from '../../workspace/workspace.js';
import { hashesOfCheckouts } from './blobs.js';
import type { Commit } from './commits.js';
import { ancestorsOf } from './line.js';
import type { Repository, RepositoryState } from './repository.js';

/** With no blob, the commit deleted the file. */
interface Write {
  commit: Commit;
  blob?: string;
}

/** Of each file, only this many of the latest writes are read, on each side. */
const MOST_WRITES = 20;
const MOST_CACHED = 4 * MOST_WRITES;

/** Each path's writes in HEAD's history and outside it, latest first. */
const writesIn = memoizeByObject(({ reachable, stashes, head }: RepositoryState) => {
  const [onHead, elsewhere] = [new MultiMap<string, Write>(), new MultiMap<string, Write>()];
  const apart = [...reachable, ...stashes].filter(({ hash }) => !head.has(hash));
  for (const commit of apart.reverse())
    for (const { path, after } of commit.changes) elsewhere.add(path, { commit, blob: after });
  for (const commit of apart.length > 0 ? head.steps.flat().reverse() : [])
    for (const { path, after } of commit.changes)
      if (elsewhere.count(path) > 0) onHead.add(path, { commit, blob: after });
  return { onHead, elsewhere };
});

/** The commits of the local main branch that HEAD lacks. */
const aheadOnMain = memoizeByObject(({ commits, mainBranches, head }: RepositoryState) => {
  const tips = mainBranches.flatMap(({ name, shortName, tip }) => (name === shortName ? tip : []));
  return new Set(ancestorsOf(commits, tips, (hash) => head.has(hash)));
});

/** A folder may stand where a brief was meant to be, and git knows only the files in it. */
const fileAt = (state: RepositoryState, path: string): string =>
  [...writesIn(state).elsewhere.keys()].find((other) => other.startsWith(`${path}/`)) ?? path;

export class VersionHistory {
  readonly #hashes = new Map<string, Promise<Set<string>>>();

  constructor(
    private readonly repository: Repository,
    private readonly files: Workspace['files'],
  ) {}

  /** How a unit's files stand to those on record. Nothing, unless git holds a recorded version that HEAD never had. */
  async compare(
    recorded: readonly FileVersion[],
    present: readonly FileVersion[],
  ): Promise<CheckoutRelation | undefined> {
    const { state } = this.repository;
    if (!state) return undefined;
    const relations: (CheckoutRelation | undefined)[] = [];
    let isElsewhere = false;
    for (const path of new Set([...recorded, ...present].map((file) => file.path))) {
      const [was, is] = [recorded, present].map((files) => files.find((file) => file.path === path));
      if (was && is && was.hash === is.hash) continue;
      const found = await this.#find(state, is && is.hash === undefined ? fileAt(state, path) : path, was, is);
      relations.push(found?.relation);
      // Any branch may be about to move a file that has only just come, so its deletion there proves nothing.
      if (found && (was !== undefined || found.commit.isStash === true || aheadOnMain(state).has(found.commit)))
        isElsewhere = true;
    }
    if (!isElsewhere) return undefined;
    return relations.every((relation) => relation === 'older') ? 'older' : 'diverged';
  }

  /** The commit or stash outside HEAD's history that made the recorded version of one file, or deleted the file. */
  async #find(
    state: RepositoryState,
    path: string,
    was: FileVersion | undefined,
    is: FileVersion | undefined,
  ): Promise<{ commit: Commit; relation: CheckoutRelation } | undefined> {
    const { head, commits } = state;
    const [onHead, elsewhere] = [[...writesIn(state).onHead.get(path)], [...writesIn(state).elsewhere.get(path)]];
    const isIn = async (writes: (Write | undefined)[], version: FileVersion | undefined): Promise<boolean> => {
      for (const write of writes) if (await this.#holds(path, write?.blob, version)) return true;
      return false;
    };
    for (const write of elsewhere.slice(0, MOST_WRITES)) {
      const { commit } = write;
      if (!(await isIn([write], was))) continue;
      const side = new Set([commit, ...ancestorsOf(commits, commit.parents, (hash) => head.has(hash))]);
      const fork = [...side]
        .flatMap(({ parents }) => parents)
        .reduce((last, hash) => Math.max(last, head.stepOf(hash) ?? -1), -1);
      const since = onHead.filter((one) => (head.stepOf(one.commit.hash) ?? 0) > fork);
      const atFork = onHead[since.length];
      // A squash, a rebase or a cherry-pick has brought it to HEAD.
      if (await isIn([...since.slice(0, MOST_WRITES), atFork], was)) continue;
      const before = [atFork, ...elsewhere.filter((one) => side.has(one.commit)).slice(0, MOST_WRITES)];
      // A row that is gone leaves its file in place.
      const isRowGone = is === undefined && this.files.has(path);
      if (isRowGone || (await isIn(before, is))) return { commit, relation: 'older' };
      // A stash that was applied stays in the list, and what has been edited since is real.
      if (commit.isStash !== true || (await isIn([onHead[0]], is))) return { commit, relation: 'diverged' };
    }
    return undefined;
  }

  /** Whether the blob is this version of the file, or has this version of a row. One that could not be read may be any. */
  async #holds(path: string, blob: string | undefined, version: FileVersion | undefined): Promise<boolean> {
    if (blob === undefined || version === undefined) return blob === undefined && version === undefined;
    if (version.hash === undefined || blob === version.hash) return true;
    const key = `${blob} ${path}`;
    if (!this.#hashes.has(key) && this.#hashes.size >= MOST_CACHED) this.#hashes.clear();
    const hashes = this.#hashes.get(key) ?? this.#hashesIn(path, blob);
    this.#hashes.set(key, hashes);
    return (await hashes).has(version.hash);
  }

  async #hashesIn(path: string, blob: string): Promise<Set<string>> {
    const bytes = await this.repository.readObject(blob);
    if (!bytes) return new Set();
    const ofRows = this.files
      .matches(path)
      .flatMap((match) => (holdsMany(match.rule, path) ? hashesOfRecords(match, path, decode(bytes) ?? '') : []));
    return new Set([...hashesOfCheckouts(bytes), ...ofRows]);
  }
}
