import { groupBy } from '../../util/collections.js';
import { readRegularFile } from '../../util/files.js';
import { SECOND } from '../../util/time.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import type { Commit, FileChange } from '../git/commits.js';
import type { Worktree } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import type { UncommittedChange } from '../git/uncommitted.js';

/** One change to one file, in a commit or not yet committed in a worktree. */
export type WorkChange = FileChange & { time: number } & (
    | { commit: Commit; worktree?: undefined; file?: undefined }
    | ({ commit?: undefined; worktree: Worktree } & UncommittedChange)
  );

/** Of a merge, the files in which it resolved a conflict. */
export const withResolutions = (commit: Commit): WorkChange[] =>
  (commit.parents.length > 0 ? commit.changes : []).map((change) => ({
    ...change,
    commit,
    time: commit.committedAt + SECOND,
  }));

/** A merge's own changes resolve conflicts with other people's work, so they are left out. */
export const changesIn = (commit: Commit): WorkChange[] => (commit.parents.length === 1 ? withResolutions(commit) : []);

export const isDeletion = ({ after, file }: WorkChange): boolean => after === undefined && file === undefined;

/** For each path, its changes in order: commits first, then what is not committed. */
export const byPath = (changes: readonly WorkChange[]): Map<string, [WorkChange, ...WorkChange[]]> =>
  groupBy(
    changes.toSorted(
      (a, b) => (a.commit?.order ?? Number.MAX_SAFE_INTEGER) - (b.commit?.order ?? Number.MAX_SAFE_INTEGER),
    ),
    ({ path }) => path,
  );

export const lastOf = (changes: readonly [WorkChange, ...WorkChange[]]): WorkChange => changes.at(-1) ?? changes[0];

/** The file as a change left it. Nothing for a deletion, a link, a very large file, or a blob that the clone lacks. */
export async function bytesAfter(repository: Repository, { after, file }: WorkChange): Promise<Buffer | undefined> {
  if (after !== undefined) return repository.readObject(after);
  return file === undefined ? undefined : readRegularFile(file, DELIVERABLE_LIMIT);
}
