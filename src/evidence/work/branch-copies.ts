import { hash } from 'node:crypto';
import type { Observation } from '../../model/observation.js';
import type { Deliverable } from '../../model/unit.js';
import { pathMatcher } from '../../text/glob.js';
import { decode } from '../../util/file-contents.js';
import { statIfThere } from '../../util/files.js';
import { Disk } from '../../workspace/disk.js';
import { tidy } from '../files/candidate-paths.js';
import { observeContents } from '../files/contents.js';
import { MOST_CANDIDATES } from '../files/tree-search.js';
import type { RepositoryState } from '../git/repository.js';
import { byPath, bytesAfter, isDeletion, lastOf, type WorkChange } from './changes.js';
import { pathsIn } from './commit-index.js';
import type { OwnBranch } from './own-branches.js';
import type { RepositoryView } from './repository-view.js';
import { canMean } from './tie.js';

/** Given what the root has of a deliverable, all that could be it, the unit's work on other branches included. */
export type BranchCopies = (
  deliverable: Deliverable,
  inRoot: [Observation, ...Observation[]],
) => Promise<[Observation, ...Observation[]]>;

function matcherOf({ path: written, source }: Deliverable): (path: string) => boolean {
  const asked = tidy(written);
  if (source === 'prose' || /^(\/|~|[a-z]:)/i.test(asked)) return (path) => canMean(asked, path);
  return pathMatcher(asked);
}

interface ChangesApart {
  /** On the unit's own branches. These decide. */
  own: readonly WorkChange[];
  /** Tied to it less surely. These only add to the root's. */
  others: readonly WorkChange[];
  /** In the root, while it has another unit's branch checked out. These clear no FAIL. */
  foreign: readonly WorkChange[];
}

export function branchCopiesOf(
  view: RepositoryView,
  state: RepositoryState,
  branches: readonly OwnBranch[],
  { own, others, foreign }: ChangesApart,
): BranchCopies {
  const observe = async (deliverable: Deliverable, change: WorkChange): Promise<Observation> => {
    const { path, time, commit, worktree } = change;
    const bytes = await bytesAfter(view.repository, change);
    const branch = branches.find((one) => (commit ? one.commits.includes(commit) : one.worktree === worktree))?.name;
    const location = worktree
      ? `in the worktree ${view.describe(state, worktree)}`
      : branch
        ? `on the branch ${branch}`
        : commit.isStash
          ? 'in a stash'
          : `in commit ${commit.hash.slice(0, 7)}`;
    // A blob that the clone lacks, like a very large file, is known only to be there.
    const contents = bytes ? { hash: change.after ?? hash('sha1', bytes), text: decode(bytes) } : {};
    return observeContents(deliverable, { path, time, size: bytes?.length ?? 0, location }, contents);
  };

  /** An ignored file shows as no change, so it is looked for in the worktree itself. */
  const ignoredCopies = ({ path: written }: Deliverable): WorkChange[] =>
    branches.flatMap(({ worktree }) => {
      // It may have been removed since git listed it, or be on a commit that lacks the root's folder.
      if (!worktree || worktree === state.checkout || !statIfThere(state.rootIn(worktree))?.isDirectory()) return [];
      const entry = new Disk(state.rootIn(worktree)).look(tidy(written));
      return entry.kind === 'file'
        ? { path: entry.path, file: entry.real, time: entry.mtime, worktree, isUntracked: true, isRepository: false }
        : [];
    });

  /** The root's copy as the main branch has it, if another unit's branch has changed it. */
  const withoutForeign = async (deliverable: Deliverable, seen: Observation): Promise<Observation> => {
    const { path } = seen;
    if (!foreign.some((change) => change.path === path && !(change.commit && state.isMerged(change.commit.hash))))
      return seen;
    const commit = [...pathsIn(state).commitsByPath.get(path)].findLast(({ hash }) => state.isMerged(hash));
    const after = commit?.changes.find((change) => change.path === path)?.after;
    return commit && after !== undefined
      ? observe(deliverable, { path, after, commit, time: commit.committedAt })
      : { kind: 'absent', path };
  };

  return async (deliverable, found) => {
    if (deliverable.source === 'reply') return found;
    const inRoot = await Promise.all(found.map((seen) => withoutForeign(deliverable, seen)));
    const isMatch = matcherOf(deliverable);
    const latest = (changes: readonly WorkChange[]): WorkChange[] =>
      Array.from(byPath(changes.filter(({ path }) => isMatch(path))).values(), lastOf);
    const onOwn = latest(own);
    const changes = onOwn.length > 0 ? onOwn : latest(others);
    const written =
      changes.length === 0 && inRoot[0]?.kind === 'absent'
        ? ignoredCopies(deliverable)
        : changes.filter((change) => !isDeletion(change));
    const copies = await Promise.all(written.slice(0, MOST_CANDIDATES).map((change) => observe(deliverable, change)));
    // The root's copy still counts if it was changed later, as when a fault is fixed after the merge.
    const isOverruled = (seen: Observation): boolean =>
      onOwn.some(({ path, time }) => path === seen.path && !('time' in seen && seen.time > time));
    const [first, ...rest] = [
      ...copies,
      ...inRoot.filter((seen) => !isOverruled(seen) && (copies.length === 0 || seen.kind !== 'absent')),
    ];
    const excuse = deliverable.intent === 'write' ? undefined : 'its own work deleted it';
    return first ? [first, ...rest] : [{ kind: 'absent', path: found[0].path, excuse }];
  };
}
