import { join } from 'node:path';
import type { FSWatcher } from 'chokidar';
import type { Place } from '../config/places.js';
import { Channels } from '../deliver/channels.js';
import { Notifier } from '../deliver/notifier.js';
import { Publisher } from '../deliver/publisher.js';
import { Engine } from '../engine/engine.js';
import { Recorder } from '../engine/recorder.js';
import { pruneReceipts } from '../evidence/hooks/receipt-limits.js';
import type { Assessment } from '../model/report.js';
import type { Heartbeat } from '../store/heartbeat.js';
import { setAsideStores } from '../store/set-aside.js';
import { storePath, type Store } from '../store/store.js';
import { statIfThere } from '../util/files.js';
import { HOUR, iso, MINUTE, SECOND } from '../util/time.js';
import type { MonitorContext } from './context.js';
import { watchFolders } from './folder-watcher.js';
import { planJobs } from './job-plan.js';
import { JobScheduler } from './job-scheduler.js';
import { ScanScheduler } from './scan-scheduler.js';
import { SELF_ALERTS } from './self-alerts.js';

export interface SessionHooks {
  /** Called as a long pass makes progress. It throws to end the pass. */
  onProgress: () => void;
  onRecorded: (revisions: Assessment[]) => void;
}

/** A delivery "keeps failing" from this many failures in a row. */
const FAILURES_BEFORE_ALERT = 3;
/** The index counts every unit, so a large team's is rewritten less often: a millisecond for each unit. */
const indexEvery = (units: number): number => Math.max(SECOND, units);
const RETRY_PAGES_AFTER = 2 * SECOND;
/** How often pages are checked for having been replaced or removed. */
const checkPagesEvery = (units: number): number => Math.max(5 * SECOND, 6 * units);

const inodeOf = (path: string): string => {
  const stats = statIfThere(path);
  return stats ? `${stats.dev} ${stats.ino}` : '';
};
const inodesOf = (place: Place): string => `${inodeOf(place.root)} ${inodeOf(storePath(place))}`;

/** The monitor's work with one configuration and one open store. Any error ends it, and the next starts afresh. */
export class Session {
  readonly #recorder: Recorder;
  readonly #publisher: Publisher;
  readonly #notifier: Notifier;
  readonly #scans: ScanScheduler;
  readonly #jobs: JobScheduler;
  readonly #inodes: string;
  readonly #rootInode: string;
  #branchWatcher?: FSWatcher;
  #isFirst = true;
  #savedAlerts?: string;
  #minute = 0;
  #pageFailures = 0;
  #nextIndexAt = 0;
  #retryPagesAt = 0;
  #checkPagesAt = 0;

  constructor(
    private readonly engine: Engine,
    readonly store: Store,
    private readonly context: MonitorContext,
    private readonly hooks: SessionHooks,
  ) {
    const { workspace } = engine;
    const { place, config } = workspace;
    engine.checks.mode = 'background';
    this.#recorder = new Recorder(engine, store, {
      clock: context.now,
      live: true,
      progress: hooks.onProgress,
      onRecorded: hooks.onRecorded,
      beforeCommit: () => {
        // An unmounted share leaves an empty folder, in which everything would look absent.
        if (this.wasReplaced) throw new Error('the root or the store was replaced in the middle of a cycle');
      },
    });
    this.#publisher = new Publisher(new Channels(place, config.channels), store);
    this.#notifier = new Notifier(place, config.notify, store, context.now, context.queue.wake);
    this.#scans = new ScanScheduler(workspace, context.queue);
    this.#jobs = new JobScheduler(workspace, store, context, planJobs(config), () => this.wasReplaced);
    [this.#inodes, this.#rootInode] = [inodesOf(place), inodeOf(place.root)];
  }

  /** Whether the root or the store has been replaced or removed since the session began. */
  get wasReplaced(): boolean {
    return inodesOf(this.engine.workspace.place) !== this.#inodes;
  }

  /** How long until time alone could change a verdict. */
  get dueIn(): number {
    return (this.#recorder.nextDue()?.at ?? Infinity) - this.context.now();
  }

  /** Scans, judges, records and delivers. `hasClockJumped` is asked at the last moment before the pass reads the clock. */
  async cycle(hasClockJumped: () => boolean): Promise<void> {
    await this.#scans.ensureWatching();
    await this.#scans.runDue((what) =>
      this.#recorder.pass(hasClockJumped() ? { ...what, scan: 'all', retime: true } : what),
    );
    this.#watchBranches();
    const now = this.context.now();
    if (this.#isFirst) this.#publisher.catchUp();
    this.#isFirst = false;
    if (Math.floor(now / MINUTE) !== this.#minute) {
      this.#minute = Math.floor(now / MINUTE);
      this.store.pending.addPage('status');
      pruneReceipts(this.engine.hooks.receipts, now);
    }
    this.#jobs.startDue();
    this.#saveSelfAlerts(now);
    this.#notifier.pump();
    await this.#publish(now);
  }

  describe(): Pick<Heartbeat, 'watching' | 'nextDue' | 'nextRescanAt' | 'units' | 'pendingDeliveries'> {
    const { store } = this;
    const { workspace } = this.engine;
    const due = this.#recorder.nextDue();
    return {
      watching: {
        layouts: store.meta.get('layouts') ?? [],
        folders: workspace.files.folders.length,
        by: this.#scans.isPolling ? 'polling' : 'events',
      },
      nextDue: due && { at: iso(due.at), unit: due.key === undefined ? undefined : workspace.units.get(due.key)?.id },
      nextRescanAt: iso(this.context.now() + Math.max(this.context.queue.until(this.#scans.rescanAt), 0)),
      units: workspace.units.size,
      pendingDeliveries: store.pending.count() + store.sends.count(),
    };
  }

  /** If the store has been removed from a root that is still there, this returns its image, from the open connection. */
  async close(): Promise<Buffer | undefined> {
    try {
      await Promise.all([
        this.#notifier.close().catch(() => undefined),
        this.#jobs.close(),
        this.#scans.close(),
        this.#branchWatcher?.close(),
        this.engine.checks.stop(),
      ]);
      const { place } = this.engine.workspace;
      const wasRemoved = inodeOf(place.root) === this.#rootInode && inodeOf(storePath(place)) === '';
      return wasRemoved ? this.store.db.image() : undefined;
    } finally {
      this.store.close();
    }
  }

  /** Every cycle notices a commit, so this only brings the next one forward, and may fail. */
  #watchBranches(): void {
    const { state } = this.engine.git.repository;
    if (!state || this.#branchWatcher || this.#scans.isPolling) return;
    const listener = { wants: () => true, onChange: this.context.queue.wake };
    this.#branchWatcher = watchFolders(join(state.location.gitFolder, 'refs/heads'), listener).on(
      'error',
      () => undefined,
    );
  }

  #saveSelfAlerts(now: number): void {
    const { store } = this;
    const { selfAlerts } = this.context;
    const { failure } = this.#scans;
    const damaged = setAsideStores(this.engine.workspace.place).at(-1);
    selfAlerts.set('watcher', failure === undefined ? undefined : SELF_ALERTS.watcher(failure));
    selfAlerts.set('store', damaged === undefined ? undefined : SELF_ALERTS.setAside(damaged));
    for (const target of ['command', 'webhook'] as const) {
      const { failures = 0, cause = '' } = store.sends.head(target) ?? {};
      const keepsFailing = failures >= FAILURES_BEFORE_ALERT;
      selfAlerts.set(`notify.${target}`, keepsFailing ? SELF_ALERTS.target(target, cause) : undefined);
      const subject = `notify.${target}.rejected`;
      // Were this alert's own message counted, a target that rejects everything would keep it open for ever.
      const rejected = store.sends.setAsideSince(target, now - HOUR).filter((one) => one.subject !== subject);
      selfAlerts.set(subject, rejected.length > 0 ? SELF_ALERTS.rejected(subject, target, rejected) : undefined);
    }
    const open = JSON.stringify(selfAlerts.all());
    if (open !== this.#savedAlerts)
      store.db.transaction(() => store.saveTeamFindings('monitor', selfAlerts.all(), now));
    this.#savedAlerts = open;
  }

  async #publish(now: number): Promise<void> {
    const { queue, selfAlerts } = this.context;
    if (queue.isDue(this.#checkPagesAt)) {
      this.#publisher.queueChanged();
      this.#checkPagesAt = queue.dueAfter(checkPagesEvery(this.engine.workspace.units.size), { canWait: true });
    }
    // While one page keeps failing, the others are still written as they come.
    const skipFailed = !queue.isDue(this.#retryPagesAt);
    const index = queue.isDue(this.#nextIndexAt);
    const { onProgress } = this.hooks;
    const { wroteIndex, error } = await this.#publisher.publish(now, { index, skipFailed, onProgress });
    if (wroteIndex) this.#nextIndexAt = queue.dueAfter(indexEvery(this.engine.workspace.units.size));
    if (skipFailed) return;
    this.#pageFailures = error === undefined ? 0 : this.#pageFailures + 1;
    if (error !== undefined) this.#retryPagesAt = queue.dueAfter(RETRY_PAGES_AFTER);
    selfAlerts.set('reports', this.#pageFailures >= FAILURES_BEFORE_ALERT ? SELF_ALERTS.pages(error) : undefined);
  }
}
