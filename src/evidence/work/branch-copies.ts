import { hash } from 'node:crypto';
import picomatch from 'picomatch';
import type { Observation } from '../../model/observation.js';
import type { Deliverable } from '../../model/unit.js';
import { decode } from '../../util/file-contents.js';
import { Disk } from '../../workspace/disk.js';
import { tidy } from '../files/candidate-paths.js';
import { observeContents } from '../files/contents.js';
import { MOST_CANDIDATES } from '../files/tree-search.js';
import type { RepositoryState } from '../git/repository.js';
import { byPath, bytesAfter, isDeletion, lastOf, type WorkChange } from './changes.js';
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
  const isMatch = picomatch(asked.endsWith('/') ? `${asked}**` : asked, { dot: true });
  return (path) => path === asked || (asked.endsWith('/') && path.startsWith(asked)) || isMatch(path);
}

/** `own` changes are on the unit's own branches, and decide; `others` are tied to it less surely, and only add to the root's. */
export function branchCopiesOf(
  view: RepositoryView,
  state: RepositoryState,
  branches: readonly OwnBranch[],
  own: readonly WorkChange[],
  others: readonly WorkChange[],
): BranchCopies {
  const observe = async (deliverable: Deliverable, change: WorkChange): Promise<Observation> => {
    const { path, time, commit, worktree } = change;
    const bytes = await bytesAfter(view.repository, change);
    const branch = branches.find((one) => (commit ? one.commits.includes(commit) : one.worktree === worktree))?.name;
    const location = worktree
      ? `in the worktree ${view.describe(state, worktree)}`
      : branch
        ? `on the branch ${branch}`
        : `in commit ${commit.hash.slice(0, 7)}`;
    // A blob that the clone lacks, like a very large file, is known only to be there.
    const contents = bytes ? { hash: change.after ?? hash('sha1', bytes), text: decode(bytes) } : {};
    return observeContents(deliverable, { path, time, size: bytes?.length ?? 0, location }, contents);
  };

  /** An ignored file shows as no change, so it is looked for in the worktree itself. */
  const ignoredCopies = ({ path: written }: Deliverable): WorkChange[] =>
    branches.flatMap(({ worktree }) => {
      const entry = worktree && worktree !== state.checkout && new Disk(state.rootIn(worktree)).look(tidy(written));
      return entry && entry.kind === 'file'
        ? { path: entry.path, file: entry.real, time: entry.mtime, worktree, isUntracked: true, isRepository: false }
        : [];
    });

  return async (deliverable, inRoot) => {
    if (deliverable.source === 'reply') return inRoot;
    const isMatch = matcherOf(deliverable);
    const latest = (changes: readonly WorkChange[]): WorkChange[] =>
      Array.from(byPath(changes.filter(({ path }) => isMatch(path))).values(), lastOf);
    const onOwn = latest(own);
    const changes = onOwn.length > 0 ? onOwn : latest(others);
    const written =
      changes.length === 0 && inRoot[0].kind === 'absent'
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
    return first ? [first, ...rest] : [{ kind: 'absent', path: inRoot[0].path, excuse }];
  };
}
