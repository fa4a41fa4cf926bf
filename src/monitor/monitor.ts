import fs from 'node:fs';
import { layoutsInUse } from '../engine/audit.js';
import type { Place } from '../config/places.js';
import { messageOf, Refusal } from '../util/errors.js';
import { iso, SECOND } from '../util/time.js';
import { count } from '../util/words.js';
import { logLine } from '../report/work-log.js';
import { isDamage } from '../store/database.js';
import { putBack, setAside } from '../store/set-aside.js';
import { Store, storePath } from '../store/store.js';
import { DowntimeLog } from './downtime-log.js';
import { DueQueue, SYSTEM_CLOCK } from './due-queue.js';
import type { MonitorContext } from './context.js';
import { OutageAlerter } from './outage-alerter.js';
import { logRevisions, type Logger } from './log.js';
import { Pinger } from './ping.js';
import { LockAndHeartbeat } from './lock-and-heartbeat.js';
import { Session } from './session.js';
import { ConfigLoader } from './config-loader.js';
import { SELF_ALERTS, SelfAlerts } from './self-alerts.js';

/** The longest time between cycles, for the changes that give no event, such as another command's write to the store. */
const TICK = SECOND / 2;
/** Waking is most of what an idle monitor costs, so it wakes less often once nothing has happened for a while. */
const IDLE = { tick: SECOND, after: 15 * SECOND };
const LONGEST_RETRY = 5 * SECOND;
/** One failed cycle may be a brief fault, such as a lock held by another command. */
const FAILURES_BEFORE_ALERT = 2;

/** Runs cycles until it is stopped. It throws only what keeps it from starting: once running, it survives every fault. */
export class Monitor {
  readonly #context: MonitorContext;
  readonly #configLoader: ConfigLoader;
  readonly #lockAndHeartbeat: LockAndHeartbeat;
  readonly #downtime: DowntimeLog;
  readonly #outageAlerter: OutageAlerter;
  readonly #pinger: Pinger;
  #session?: Session;
  #failures = 0;
  #hasRun = false;
  /** A new store that is damaged before its first cycle ends means a bad disk, which more new stores would only fill. */
  #maySetAside = true;
  /** The image of a store that was removed while it was open, until it is put back. */
  #removedStore?: Buffer;

  constructor(
    private readonly place: Place,
    private readonly log: Logger,
    private readonly signal: AbortSignal,
    /** Called whenever a cycle makes progress or ends, even by failing. */
    private readonly onProgress: () => void = () => undefined,
    clock = SYSTEM_CLOCK,
  ) {
    const { now } = (this.#downtime = new DowntimeLog(clock));
    this.#context = { place, log, signal, now, queue: new DueQueue(clock), selfAlerts: new SelfAlerts(log, now) };
    this.#configLoader = new ConfigLoader(this.#context);
    this.#lockAndHeartbeat = new LockAndHeartbeat(this.#context);
    this.#outageAlerter = new OutageAlerter(this.#context);
    this.#pinger = new Pinger(this.#context);
    signal.addEventListener('abort', this.#context.queue.wake);
  }

  async run(): Promise<void> {
    // The clock is read during long waits too, so that they are not taken for downtime.
    const reading = setInterval(this.#context.now, SECOND).unref();
    try {
      await this.#checkLayouts();
      while (!this.signal.aborted) {
        const pause = await this.#cycle().catch((error: unknown) => this.#fail(error));
        this.onProgress();
        await this.#context.queue.wait(pause);
      }
      this.#lockAndHeartbeat.write({ stoppedAt: iso(this.#context.now()) });
      this.log.info('Stopped.');
    } finally {
      clearInterval(reading);
      await this.#endSession();
      this.#lockAndHeartbeat.release();
      if (this.#removedStore && !this.#isRootEmpty()) putBack(this.place, this.#removedStore);
    }
  }

  /** A folder that matches no layout is refused before anything is written into it. */
  async #checkLayouts(): Promise<void> {
    const { workspace } = this.#configLoader.newEngine();
    if (fs.existsSync(storePath(this.place)) || workspace.layouts().length > 0) return;
    await workspace.refresh({ scan: 'all', progress: this.onProgress });
    const none = Store.read(this.place);
    try {
      layoutsInUse(workspace, none);
    } finally {
      none.close();
    }
  }

  /** Returns the longest time to wait before the next cycle. */
  async #cycle(): Promise<number> {
    const wasEdited = this.#configLoader.reload();
    if (wasEdited || this.#session?.wasReplaced || !this.#lockAndHeartbeat.isHeld) await this.#endSession();
    const isNew = !this.#session;
    const session = (this.#session ??= this.#startSession());
    const { config } = this.#configLoader;
    this.#context.selfAlerts.endPast(config.stallAfter);
    await session.cycle(() => this.#downtime.save(this.#context, session.store, config.stallAfter));

    this.#outageAlerter.cycleFinished(config, session.store);
    [this.#failures, this.#hasRun, this.#maySetAside] = [0, true, true];
    if (isNew || this.#lockAndHeartbeat.isDue) {
      const summary = session.describe();
      this.#lockAndHeartbeat.finished(summary);
      const what = `${count(summary.units ?? 0, 'unit')} in ${this.place.root} (${summary.watching?.layouts.join(', ') ?? ''})`;
      if (isNew) this.log.info(summary.watching, `Watching ${what}.`);
    }
    this.#pinger.ping(config.heartbeatUrl);
    const { isDue, wokenAt } = this.#context.queue;
    return Math.min(isDue(wokenAt + IDLE.after) ? IDLE.tick : TICK, session.dueIn);
  }

  #startSession(): Session {
    const { place } = this;
    const engine = this.#configLoader.newEngine();
    if ((this.#hasRun || fs.existsSync(storePath(place))) && this.#isRootEmpty())
      throw new Refusal(`${place.root} is empty. If it is a mount point, mount it again.`);
    const gap = this.#lockAndHeartbeat.take();
    if (gap) this.#downtime.gaps.push(gap);

    const wasPutBack = this.#removedStore !== undefined && putBack(place, this.#removedStore);
    const store = Store.open(place);
    this.#removedStore = undefined;
    try {
      if (!this.#hasRun) this.#context.selfAlerts.restorePast(store);
      if (wasPutBack) {
        const [finding, now] = [SELF_ALERTS.removed(), this.#context.now()];
        this.#context.selfAlerts.set('state', finding);
        store.pending.addLine(now, logLine(finding.message, now));
      }
      return new Session(engine, store, this.#context, {
        onProgress: () => {
          this.signal.throwIfAborted();
          this.onProgress();
          // A burst can make one cycle last longer than `status` waits.
          if (this.#hasRun && this.#failures === 0 && this.#lockAndHeartbeat.isDue) this.#lockAndHeartbeat.finished();
        },
        onRecorded: (revisions) => logRevisions(this.log, revisions),
      });
    } catch (error) {
      store.close();
      throw error;
    }
  }

  /** A share that is not mounted leaves its mount point behind, empty. */
  #isRootEmpty(): boolean {
    return !fs.existsSync(this.place.root) || fs.readdirSync(this.place.root).length === 0;
  }

  async #fail(error: unknown): Promise<number> {
    if (this.signal.aborted) return 0;
    if (!this.#hasRun && error instanceof Refusal) throw error;
    await this.#endSession();
    this.#context.selfAlerts.clearChecks();
    // The due times of the ended session must not shorten the wait before the retry.
    this.#context.queue.clear();
    const { config } = this.#configLoader;
    if (isDamage(error) && this.#maySetAside && this.#lockAndHeartbeat.isHeld) {
      try {
        setAside(this.place, this.#context.now());
        this.#maySetAside = false;
        return 0;
      } catch {
        // It counts as a failed cycle, and the next one tries again.
      }
    }
    if (++this.#failures <= FAILURES_BEFORE_ALERT)
      this.log.error({ err: error instanceof Refusal ? undefined : error }, `A cycle failed: ${messageOf(error)}`);
    if (this.#failures >= FAILURES_BEFORE_ALERT) {
      this.#outageAlerter.cycleFailed(config, error, this.#lockAndHeartbeat.lastBeatAt);
      this.#lockAndHeartbeat.write({ trouble: messageOf(error) });
      this.#pinger.ping(config.heartbeatUrl, messageOf(error));
    }
    return Math.min(TICK * 2 ** (this.#failures - 1), LONGEST_RETRY);
  }

  async #endSession(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    try {
      this.#removedStore = (await session?.close()) ?? this.#removedStore;
    } catch (error) {
      this.log.warn(`Closing down failed: ${messageOf(error)}`);
    }
  }
}
