import type { Pass } from '../engine/recorder.js';
import { codeOf, messageOf } from '../util/errors.js';
import { MINUTE, SECOND } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';
import type { DueQueue } from './due-queue.js';
import { Watcher } from './watcher.js';

/** A watcher can miss a write that closely follows another, so each path is checked once more. */
const SETTLE = 150;
/** Past this many events at once, the kernel's queue may have dropped some. */
const BURST = 1000;
const SHORTEST_RESCAN = 10 * SECOND;
/** Rescans are spaced so that they take one part in this many of the time. */
const RESCAN_SHARE = 1000;
const FALLBACK_POLL = 2 * SECOND;
const RETRY_EVENTS_AFTER = MINUTE;
/** Watches can run out as the first folders are added, so a new watcher must last this long to count as working. */
const WORKING_AFTER = 5 * SECOND;

/** Decides what to scan and when: paths on file events, the same paths once more after them, and everything at times. */
export class ScanScheduler {
  /** Why file events are not available, while they are not. */
  failure?: string;
  /** When the next full scan is due. 0 asks for one outside the schedule. */
  rescanAt = 0;
  #watcher?: Watcher;
  /** With a watcher, when it counts as working; without, when to try another. */
  #checkWatcherAt = 0;
  #paths = new Set<string>();
  #foldersChanged = false;
  #rechecks: { at: number; paths: string[]; list?: boolean }[] = [];
  #eventsSinceRescan = 0;
  #silentRescans = 0;
  #cost = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly queue: DueQueue,
  ) {}

  /** Where mounts give no events, rescans keep finding changes that no event reported. */
  get isPolling(): boolean {
    return this.workspace.config.poll !== undefined || this.failure !== undefined || this.#silentRescans >= 2;
  }

  /** Starts the watcher if there is none and one is due. A scan must follow, for what happened before it was ready. */
  async ensureWatching(): Promise<void> {
    if (this.workspace.config.poll !== undefined || !this.queue.isDue(this.#checkWatcherAt)) return;
    if (this.#watcher) return void (this.failure = undefined);
    const onChange = (path: string, isFolder: boolean): void => {
      this.#paths.add(path);
      this.#foldersChanged ||= isFolder;
      this.#eventsSinceRescan++;
      this.queue.wake();
    };
    const watcher = new Watcher(this.workspace, onChange, (error) => {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ELOOP' || this.#watcher !== watcher) return;
      this.failure = codeOf(error) ?? messageOf(error);
      this.#checkWatcherAt = this.queue.dueAfter(RETRY_EVENTS_AFTER);
      this.rescanAt = 0;
      void this.close();
      this.queue.wake();
    });
    this.#watcher = watcher;
    await watcher.ready;
    if (this.#watcher === watcher) this.#checkWatcherAt = this.queue.dueAfter(WORKING_AFTER);
    this.rescanAt = 0;
  }

  /** Runs the pass that is due, which may have no path to check. */
  async runDue(pass: (what: Pass) => Promise<void>): Promise<void> {
    const { queue } = this;
    const began = performance.now();
    const fresh = [...this.#paths];
    const due = this.#rechecks.filter(({ at }) => queue.isDue(at));
    const paths = [...new Set([...fresh, ...due.flatMap((entry) => entry.paths)])];
    const mustList = this.#foldersChanged || due.some(({ list }) => list);
    const wasScheduled = this.rescanAt > 0;
    const scan = queue.isDue(this.rescanAt) ? 'all' : mustList ? 'names' : undefined;
    [this.#paths, this.#foldersChanged] = [new Set(), false];
    this.#rechecks = this.#rechecks.filter((entry) => !due.includes(entry));
    const { version } = this.workspace.files;

    await pass({ scan, paths });

    const took = performance.now() - began;
    if (fresh.length > 0) this.#rechecks.push({ at: queue.dueAfter(SETTLE), paths: fresh });
    // A new watch takes a moment to start, and reports nothing that came before it.
    const folders = this.#watcher?.extend() ?? [];
    for (const wait of folders.length > 0 ? [SETTLE, SECOND] : [])
      this.#rechecks.push({ at: queue.dueAfter(wait), paths: folders, list: true });
    if (scan === 'all') {
      const foundChanges = this.workspace.files.version !== version;
      this.#silentRescans =
        this.#eventsSinceRescan > 0 ? 0 : this.#silentRescans + Number(wasScheduled && foundChanges);
      this.#eventsSinceRescan = 0;
      // Only a rescan that found nothing says what the next will cost.
      if (wasScheduled && !foundChanges) this.#cost = took;
      const { poll, rescan } = this.workspace.config;
      const interval = this.isPolling
        ? (poll ?? Math.max(FALLBACK_POLL, this.#cost * 10))
        : (rescan ?? Math.max(SHORTEST_RESCAN, this.#cost * RESCAN_SHARE));
      this.rescanAt = queue.dueAfter(Math.max(interval, 100));
    }
    if (fresh.length >= BURST) this.rescanAt = Math.min(this.rescanAt, queue.dueAfter(SECOND));
  }

  async close(): Promise<void> {
    const watcher = this.#watcher;
    this.#watcher = undefined;
    await watcher?.close();
  }
}
