import fs from 'node:fs';
import { Recorder } from '../engine/recorder.js';
import type { Place } from '../config/places.js';
import { Channels } from '../deliver/channels.js';
import { Notifier } from '../deliver/notifier.js';
import { Publisher } from '../deliver/publisher.js';
import type { Assessment } from '../model/report.js';
import { iso, MINUTE, SECOND } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';
import { setAsideStores } from '../store/set-aside.js';
import { storePath, type Store } from '../store/store.js';
import { JobScheduler } from './job-scheduler.js';
import type { Heartbeat } from '../store/heartbeat.js';
import { pruneReceipts } from '../evidence/hooks/receipt-limits.js';
import { trouble, type SelfAlerts } from './self-alerts.js';
import { ScanScheduler } from './scan-scheduler.js';

export interface SessionHooks {
  now: () => number;
  wake: () => void;
  /** Called as a long pass gets on. It throws to end the pass. */
  onProgress: () => void;
  onRecorded: (revisions: Assessment[]) => void;
}

/** A delivery "keeps failing" from this many failures in a row. */
const FAILURES_BEFORE_ALERT = 3;
/** The index counts every unit, so a large team's is rewritten less often. */
const INDEX_EVERY = { least: SECOND, perUnit: 1 };
const RETRY_PAGES_AFTER = 2 * SECOND;

const identityOf = (path: string): string => {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.dev} ${stats.ino}` : '';
};
const footing = (place: Place): string => `${identityOf(place.root)} ${identityOf(storePath(place))}`;

/** The monitor's work with one configuration and one open store. Any error ends it, and the next starts afresh. */
export class Session {
  readonly #recorder: Recorder;
  readonly #publisher: Publisher;
  readonly #notifier: Notifier;
  readonly #scans: ScanScheduler;
  readonly #jobs: JobScheduler;
  readonly #footing: string;
  #isFirst = true;
  #savedTroubles?: string;
  #minute = 0;
  #indexedAt = -Infinity;
  #pageFailures = 0;
  #retryPagesAt = 0;

  constructor(
    readonly workspace: Workspace,
    readonly store: Store,
    private readonly selfAlerts: SelfAlerts,
    private readonly hooks: SessionHooks,
  ) {
    const { place, config } = workspace;
    this.#recorder = new Recorder(workspace, store, {
      clock: hooks.now,
      live: true,
      progress: hooks.onProgress,
      onRecorded: hooks.onRecorded,
      beforeCommit: () => {
        // An unmounted share leaves an empty folder, in which everything would look absent.
        if (!this.isGrounded) throw new Error('the root or the store was replaced in the middle of a cycle');
      },
    });
    this.#publisher = new Publisher(new Channels(place, config.channels), store);
    this.#notifier = new Notifier(place, config.notify, store, hooks.now, hooks.wake);
    this.#scans = new ScanScheduler(workspace, hooks.wake);
    this.#jobs = new JobScheduler(workspace, store, selfAlerts, hooks);
    this.#footing = footing(place);
  }

  /** False once the root or the store has been replaced or removed from under it. */
  get isGrounded(): boolean {
    return footing(this.workspace.place) === this.#footing;
  }

  /** How long until it has something to do, if no file changes. */
  get dueIn(): number {
    return Math.min(this.#scans.dueIn, (this.#recorder.nextDue()?.at ?? Infinity) - this.hooks.now());
  }

  /** Look, judge, record, deliver. `hasClockJumped` is asked at the last moment before the pass reads the clock. */
  async cycle(hasClockJumped: () => boolean): Promise<void> {
    await this.#scans.ensureWatching();
    await this.#scans.look((what) =>
      this.#recorder.pass(hasClockJumped() ? { ...what, scan: 'all', retime: true } : what),
    );
    const now = this.hooks.now();
    if (this.#isFirst) this.#publisher.catchUp();
    this.#isFirst = false;
    if (Math.floor(now / MINUTE) !== this.#minute) {
      this.#minute = Math.floor(now / MINUTE);
      this.store.pending.addPage('status');
      pruneReceipts(this.workspace.receipts, now);
    }
    this.#jobs.tick();
    this.#saveTroubles(now);
    this.#notifier.pump();
    await this.#publish(now);
  }

  describe(): Pick<Heartbeat, 'watching' | 'nextDue' | 'nextRescanAt' | 'units' | 'pendingDeliveries'> {
    const { workspace, store } = this;
    const due = this.#recorder.nextDue();
    return {
      watching: {
        layouts: store.meta.get('layouts') ?? [],
        folders: workspace.files.folders.length,
        by: this.#scans.isPolling ? 'polling' : 'events',
      },
      nextDue: due && { at: iso(due.at), unit: due.key === undefined ? undefined : workspace.units.get(due.key)?.id },
      nextRescanAt: iso(this.hooks.now() + Math.max(this.#scans.rescanIn, 0)),
      units: workspace.units.size,
      pendingDeliveries: store.pending.count() + store.sends.count(),
    };
  }

  async close(): Promise<void> {
    this.#notifier.abort();
    // A message that got through just now is put on record, or the next session would send it again.
    await this.#notifier.idle().catch(() => undefined);
    try {
      await Promise.all([this.#jobs.close(), this.#scans.close()]);
    } finally {
      this.store.close();
    }
  }

  #saveTroubles(now: number): void {
    const { selfAlerts, store } = this;
    const { failure } = this.#scans;
    const damaged = setAsideStores(this.workspace.place).at(-1);
    selfAlerts.set('watcher', failure === undefined ? undefined : trouble.watcher(failure), now);
    selfAlerts.set('store', damaged === undefined ? undefined : trouble.setAside(damaged), now);
    for (const target of ['command', 'webhook'] as const) {
      const { failures = 0, cause = '' } = store.sends.head(target) ?? {};
      selfAlerts.set(
        `notify.${target}`,
        failures >= FAILURES_BEFORE_ALERT ? trouble.target(target, cause) : undefined,
        now,
      );
    }
    const open = JSON.stringify(selfAlerts.all());
    if (open !== this.#savedTroubles)
      store.db.transaction(() => store.saveTeamFindings('monitor', selfAlerts.all(), now));
    this.#savedTroubles = open;
  }

  async #publish(now: number): Promise<void> {
    // While one page keeps failing, the others are still written as they come.
    const isResting = performance.now() < this.#retryPagesAt;
    const index =
      performance.now() - this.#indexedAt >=
      Math.max(INDEX_EVERY.least, this.workspace.units.size * INDEX_EVERY.perUnit);
    const { wroteIndex, error } = await this.#publisher.publish(now, {
      index,
      skipFailed: isResting,
      onProgress: this.hooks.onProgress,
    });
    if (wroteIndex) this.#indexedAt = performance.now();
    if (isResting) return;
    this.#pageFailures = error === undefined ? 0 : this.#pageFailures + 1;
    if (error !== undefined) this.#retryPagesAt = performance.now() + RETRY_PAGES_AFTER;
    this.selfAlerts.set('reports', this.#pageFailures >= FAILURES_BEFORE_ALERT ? trouble.pages(error) : undefined, now);
  }
}
