import type { Pass } from '../engine/recorder.js';
import { codeOf, messageOf } from '../util/errors.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';
import { Watcher } from './watcher.js';

/** A watcher can swallow a write that closely follows another, so each path is looked at once more. */
const SETTLE = 150;
/** Past this many events at once, the kernel's queue may have dropped some. */
const BURST = 1000;
const SHORTEST_RESCAN = 10 * SECOND;
/** Rescans are spaced so that they take one part in this many of the time. */
const RESCAN_SHARE = 1000;
const FALLBACK_POLL = 2 * SECOND;
const RETRY_EVENTS_AFTER = MINUTE;
/** Watches can run out as the first folders are added, so a new watcher must last this long to end the trouble. */
const PROBATION = 5 * SECOND;

/** Decides where and when to look: on file events, once more after them, and everywhere now and then. */
export class ScanScheduler {
  /** Why file events cannot be had, while they cannot. */
  failure?: string;
  #watcher?: Watcher;
  #retryAt = 0;
  #paths = new Set<string>();
  #foldersChanged = false;
  #later: { at: number; paths: string[]; list?: boolean }[] = [];
  #rescanAt = 0;
  #eventsSinceRescan = 0;
  #silentRescans = 0;
  #cost = 0;

  /** Times are on the monotonic clock. */
  constructor(
    private readonly workspace: Workspace,
    private readonly wake: () => void,
  ) {}

  /** Where mounts give no events, rescans keep finding changes that none announced. */
  get isPolling(): boolean {
    return this.workspace.config.poll !== undefined || this.failure !== undefined || this.#silentRescans >= 2;
  }

  get rescanIn(): number {
    return this.#rescanAt - performance.now();
  }

  /** How long until a look is due. */
  get dueIn(): number {
    return this.#later.reduce((first, { at }) => Math.min(first, at - performance.now()), this.rescanIn);
  }

  /** Starts the watcher if there is none and one is due. A scan must follow, for what happened before it was ready. */
  async ensureWatching(): Promise<void> {
    if (this.#watcher && performance.now() > this.#retryAt + PROBATION) this.failure = undefined;
    if (this.#watcher || this.workspace.config.poll !== undefined || performance.now() < this.#retryAt) return;
    const watcher = new Watcher(this.workspace, {
      onChange: (path, isFolder) => {
        this.#paths.add(path);
        this.#foldersChanged ||= isFolder;
        this.#eventsSinceRescan++;
        this.wake();
      },
      onError: (error) => {
        if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ELOOP' || this.#watcher !== watcher) return;
        this.failure = codeOf(error) ?? messageOf(error);
        this.#retryAt = performance.now() + RETRY_EVENTS_AFTER;
        this.#rescanAt = 0;
        void this.close();
        this.wake();
      },
    });
    this.#watcher = watcher;
    await watcher.ready;
    if (this.#watcher === watcher) this.#retryAt = performance.now();
    this.#rescanAt = 0;
  }

  /** Runs the look that is due, which may be at no path at all. */
  async look(pass: (what: Pass) => Promise<void>): Promise<void> {
    const began = performance.now();
    const fresh = [...this.#paths];
    const due = this.#later.filter(({ at }) => at <= began);
    const paths = [...new Set([...fresh, ...due.flatMap((entry) => entry.paths)])];
    const mustList = this.#foldersChanged || due.some(({ list }) => list);
    const scan = began >= this.#rescanAt ? 'all' : mustList ? 'names' : undefined;
    this.#paths = new Set();
    this.#foldersChanged = false;
    this.#later = this.#later.filter(({ at }) => at > began);
    const { version } = this.workspace.files;
    const wasScheduled = this.#rescanAt > 0;

    await pass({ scan, paths });

    const ended = performance.now();
    if (fresh.length > 0) this.#later.push({ at: ended + SETTLE, paths: fresh });
    // A new watch takes a moment to start, and says nothing of what came before it.
    const folders = this.#watcher?.extend() ?? [];
    for (const wait of folders.length > 0 ? [SETTLE, SECOND] : [])
      this.#later.push({ at: ended + wait, paths: folders, list: true });
    if (scan === 'all') {
      const wasUnannounced = wasScheduled && this.#eventsSinceRescan === 0 && this.workspace.files.version !== version;
      this.#silentRescans = this.#eventsSinceRescan > 0 ? 0 : this.#silentRescans + Number(wasUnannounced);
      this.#eventsSinceRescan = 0;
      this.#rescanAt =
        ended + this.#interval(wasScheduled && this.workspace.files.version === version ? ended - began : undefined);
    }
    if (fresh.length >= BURST) this.#rescanAt = Math.min(this.#rescanAt, ended + SECOND);
  }

  async close(): Promise<void> {
    const watcher = this.#watcher;
    this.#watcher = undefined;
    await watcher?.close();
  }

  /** `cost` is that of a rescan that found nothing; one that had work to do says little about the next. */
  #interval(cost: number | undefined): number {
    const { poll, rescan } = this.workspace.config;
    this.#cost = cost ?? this.#cost;
    if (this.isPolling) return Math.max(poll ?? Math.max(FALLBACK_POLL, this.#cost * 10), 100);
    return Math.max(rescan ?? Math.max(SHORTEST_RESCAN, this.#cost * RESCAN_SHARE), 100);
  }
}
