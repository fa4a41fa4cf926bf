import { join, posix } from 'node:path';
import type { FileVersion } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { memoizeByObject } from '../../util/memoize.js';
import { MINUTE, SECOND } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Line } from './line.js';
import type { Repository } from './repository.js';

/** The last commit that wrote a path. */
export interface LastWrite {
  path: string;
  blob: string;
  time: number;
  /** How far its committer's clock was ahead of UTC. */
  zone: number;
  /** A later commit deleted it, or moved it away. */
  removed: boolean;
}

export const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';

const writesOn = memoizeByObject(({ steps }: Line) => {
  const [byPath, byName] = [new Map<string, LastWrite>(), new MultiMap<string, string>()];
  for (const { changes, committedAt: time, zone } of steps.flat().sort((a, b) => a.order - b.order)) {
    for (const { path, after } of changes) {
      if (path.startsWith('../')) continue;
      const key = fold(path);
      const last = byPath.get(key);
      if (!last) byName.add(posix.basename(key), key);
      if (after !== undefined) byPath.set(key, { path, blob: after, time, zone, removed: false });
      else if (last?.path === path) last.removed = true;
    }
  }
  return { byPath, byName };
});

/** What the history of the checked-out branch says of the team's files. With no git, it knows nothing. */
export class GitHistory {
  constructor(readonly repository: Repository) {}

  /** A clone or a branch switch resets mtimes, but a file cannot have changed after the commit that holds its content. */
  timeOf(path: string, hash: string | undefined, mtime: number): number {
    const write = this.#writes?.byPath.get(fold(path));
    return write && write.blob === hash && !write.removed ? Math.min(mtime, write.time + SECOND) : mtime;
  }

  /**
   * How much too late a time that this file states may be, if it is its writer's local time. A file's own mtime would
   * expose that, but not a commit made hours afterwards.
   */
  clockLead({ path, hash, time }: FileVersion): number {
    const write = this.#writes?.byPath.get(fold(path));
    if (!write || write.blob !== hash || time < write.time + SECOND) return 0;
    return Math.max(0, write.zone, write.zone + new Date(time).getTimezoneOffset() * MINUTE);
  }

  /** Every committed path that is this one or, if `partial`, ends with it. */
  commitsOf(path: string, partial: boolean): LastWrite[] {
    const [wanted, writes] = [fold(path), this.#writes];
    return [...(writes?.byName.get(posix.basename(wanted)) ?? [])]
      .filter((other) => other === wanted || (partial && other.endsWith(`/${wanted}`)))
      .flatMap((other) => writes?.byPath.get(other) ?? []);
  }

  /** Whether a path from the root leads into another worktree, whose files are not this checkout's. */
  isInWorktree(path: string): boolean {
    const { state } = this.repository;
    if (!state || state.refs.worktrees.length < 2) return false;
    const file = join(state.rootIn(state.checkout), path);
    return state.refs.worktrees.some(
      (other) => isWithin(other.path, file) && !isWithin(other.path, state.checkout.path),
    );
  }

  /** Whether the checked-out branch has never had a file that another branch or a stash has. */
  isOnlyElsewhere(path: string): boolean {
    const { state } = this.repository;
    if (!state || this.#writes?.byPath.has(fold(path))) return false;
    const { reachable, stashes, head } = state;
    const last = [...reachable, ...stashes]
      .flatMap(({ hash, changes }) => (head.has(hash) ? [] : changes))
      .findLast((change) => change.path === path);
    return last?.after !== undefined;
  }

  all(): Iterable<LastWrite> {
    return this.#writes?.byPath.values() ?? [];
  }

  get #writes(): ReturnType<typeof writesOn> | undefined {
    const { state } = this.repository;
    return state && writesOn(state.head);
  }
}
