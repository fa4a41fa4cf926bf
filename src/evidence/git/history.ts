import { join, posix } from 'node:path';
import type { FileVersion } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { readRegularFile } from '../../util/files.js';
import { memoizeByObject } from '../../util/memoize.js';
import { MINUTE, SECOND } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import { isCheckoutOf } from './blobs.js';
import type { Commit } from './commits.js';
import type { Line } from './line.js';
import type { Repository } from './repository.js';

/** The last commit that wrote a path. */
export interface LastWrite {
  path: string;
  blob: string;
  time: number;
  /** How far its committer's clock was ahead of UTC. */
  zone: number;
  /** The later commit that deleted it, or moved it away. */
  removedBy?: Commit;
}

const writesOn = memoizeByObject(({ steps }: Line) => {
  const [byPath, byName] = [new Map<string, LastWrite>(), new MultiMap<string, string>()];
  for (const commit of steps.flat().sort((a, b) => a.order - b.order)) {
    const { changes, committedAt: time, zone } = commit;
    for (const { path, after } of changes) {
      if (path.startsWith('../')) continue;
      const key = fold(path);
      const last = byPath.get(key);
      if (!last) byName.add(posix.basename(key), key);
      if (after !== undefined) byPath.set(key, { path, blob: after, time, zone });
      else if (last?.path === path) last.removedBy = commit;
    }
  }
  return { byPath, byName };
});

/** What the history of the checked-out branch says of the team's files. With no git, it knows nothing. */
export class GitHistory {
  /** For a write whose blob id is not the auditor's hash of the file, the last hash that was compared with it. */
  readonly #compared = new WeakMap<LastWrite, { hash: string; isSame: boolean }>();

  constructor(readonly repository: Repository) {}

  /** A clone or a branch switch resets mtimes, but a file cannot have changed after the commit that holds its content. */
  timeOf(path: string, hash: string | undefined, mtime: number): number {
    const write = this.#writes?.byPath.get(fold(path));
    const isLater = write && !write.removedBy && mtime > write.time + SECOND;
    return isLater && this.#holds(write, hash) ? write.time + SECOND : mtime;
  }

  /** The earliest that `timeOf` can give, which takes no reading of the file. */
  earliestTimeOf(path: string, mtime: number): number {
    const write = this.#writes?.byPath.get(fold(path));
    return write && !write.removedBy ? Math.min(mtime, write.time + SECOND) : mtime;
  }

  /**
   * How much too late a time that this file states may be, if it is its writer's local time. A file's own mtime would
   * expose that, but not a commit made hours afterwards.
   */
  clockLead({ path, hash, time }: FileVersion): number {
    const write = this.#writes?.byPath.get(fold(path));
    const isAsCommitted =
      write && (time === write.time + SECOND || (time > write.time + SECOND && write.blob === hash));
    if (!isAsCommitted) return 0;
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

  /** Whether the file, which has this hash, is as that commit wrote it. */
  #holds(write: LastWrite, hash: string | undefined): boolean {
    if (hash === undefined || hash === write.blob) return hash !== undefined;
    const last = this.#compared.get(write);
    if (last?.hash === hash) return last.isSame;
    const bytes = readRegularFile(join(this.repository.root, write.path), DELIVERABLE_LIMIT);
    const isSame = bytes !== undefined && isCheckoutOf(write.blob, bytes);
    this.#compared.set(write, { hash, isSame });
    return isSame;
  }

  get #writes(): ReturnType<typeof writesOn> | undefined {
    const { state } = this.repository;
    return state && writesOn(state.head);
  }
}
