import fs from 'node:fs';
import { layoutsInUse } from '../engine/audit.js';
import type { Place } from '../config/places.js';
import { messageOf, Refusal } from '../util/errors.js';
import { SECOND } from '../util/time.js';
import { count } from '../util/words.js';
import { isDamage } from '../store/database.js';
import { setAside } from '../store/set-aside.js';
import { Store, storePath } from '../store/store.js';
import { DowntimeLog } from './downtime-log.js';
import { Wakeup } from './wakeup.js';
import { Clock } from './clock.js';
import { OutageAlerter } from './outage-alerter.js';
import { logRevisions, type Logger } from './log.js';
import { Pinger } from './ping.js';
import { LockAndHeartbeat } from './lock-and-heartbeat.js';
import { Session } from './session.js';
import { ConfigLoader } from './config-loader.js';
import { SelfAlerts } from './self-alerts.js';

const TICK = SECOND / 2;
/** Waking is most of what an idle monitor costs, so it wakes less often once nothing has happened for a while. */
const CALM = { tick: SECOND, after: 15 * SECOND };
const LONGEST_RETRY = 5 * SECOND;
/** One failed cycle may be a passing thing, such as another command's write. */
const FAILURES_BEFORE_ALERT = 2;

/** Runs cycles until it is stopped. It throws only what keeps it from starting: once running, it outlasts every fault. */
export class Monitor {
  readonly #wakeup = new Wakeup();
  readonly #clock: Clock;
  readonly #selfAlerts: SelfAlerts;
  readonly #settings: ConfigLoader;
  readonly #lockAndHeartbeat: LockAndHeartbeat;
  readonly #downtime: DowntimeLog;
  readonly #outageAlerter: OutageAlerter;
  readonly #pinger: Pinger;
  #session?: Session;
  #failures = 0;
  #hasRun = false;
  /** A new store that is damaged before its first cycle ends means a bad disk, which more new stores would only fill. */
  #maySetAside = true;

  constructor(
    private readonly place: Place,
    private readonly log: Logger,
    private readonly signal: AbortSignal,
    /** Called whenever it has got somewhere, if only to another failure. */
    private readonly onProgress: () => void = () => undefined,
  ) {
    this.#selfAlerts = new SelfAlerts(log);
    this.#settings = new ConfigLoader(place, this.#selfAlerts, log);
    this.#clock = new Clock();
    this.#lockAndHeartbeat = new LockAndHeartbeat(place, this.#clock);
    this.#downtime = new DowntimeLog(this.#clock, this.#selfAlerts, log);
    this.#outageAlerter = new OutageAlerter(place, signal);
    this.#pinger = new Pinger(log, signal);
    signal.addEventListener('abort', this.#wakeup.ring);
  }

  async run(): Promise<void> {
    try {
      await this.#checkLayouts();
      while (!this.signal.aborted) {
        const pause = await this.#cycle().catch((error: unknown) => this.#fail(error));
        this.onProgress();
        await this.#wakeup.wait(pause);
      }
      this.#lockAndHeartbeat.stopped();
      this.log.info('Stopped.');
    } finally {
      this.#clock.stop();
      await this.#endSession();
      this.#lockAndHeartbeat.release();
    }
  }

  /** A folder that is no team's is refused before anything is written into it. */
  async #checkLayouts(): Promise<void> {
    const team = this.#settings.newTeam();
    if (fs.existsSync(storePath(this.place)) || team.layouts().length > 0) return;
    await team.scan('all', this.onProgress);
    const none = Store.read(this.place);
    try {
      layoutsInUse(team, none);
    } finally {
      none.close();
    }
  }

  /** Returns how long to wait before the next. */
  async #cycle(): Promise<number> {
    const wasEdited = this.#settings.reload(this.#clock.now());
    if (wasEdited || this.#session?.isGrounded === false || !this.#lockAndHeartbeat.isHeld) await this.#endSession();
    const isNew = !this.#session;
    const session = (this.#session ??= this.#startSession());
    const { config } = this.#settings;
    await session.cycle(() => this.#downtime.account(session.store, config.stallAfter));

    this.#outageAlerter.cycleFinished(config, session.store, this.#clock.now());
    [this.#failures, this.#hasRun, this.#maySetAside] = [0, true, true];
    if (isNew || this.#lockAndHeartbeat.isDue) {
      const news = session.describe();
      this.#lockAndHeartbeat.finished(news);
      const what = `${count(news.units ?? 0, 'unit')} in ${this.place.root} (${news.watching?.layouts.join(', ') ?? ''})`;
      if (isNew) this.log.info(news.watching, `Watching ${what}.`);
    }
    this.#pinger.ping(config.heartbeatUrl);
    const isCalm = performance.now() - this.#wakeup.rungAt > CALM.after;
    return Math.min(isCalm ? CALM.tick : TICK, session.dueIn);
  }

  #startSession(): Session {
    const { place } = this;
    const team = this.#settings.newTeam();
    // A share that is not mounted leaves its mount point behind, empty.
    if ((this.#hasRun || fs.existsSync(storePath(place))) && fs.readdirSync(place.root).length === 0)
      throw new Refusal(`${place.root} is empty. If it is a mount point, mount it again.`);
    const gap = this.#lockAndHeartbeat.take();
    if (gap) this.#downtime.add(gap);

    const store = Store.open(place);
    try {
      if (!this.#hasRun) this.#downtime.recall(store);
      return new Session(team, store, this.#selfAlerts, {
        now: () => this.#clock.now(),
        wake: this.#wakeup.ring,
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

  async #fail(error: unknown): Promise<number> {
    if (this.signal.aborted) return 0;
    if (!this.#hasRun && error instanceof Refusal) throw error;
    await this.#endSession();
    this.#selfAlerts.forgetChecks();
    const { config } = this.#settings;
    const now = this.#clock.now();
    if (isDamage(error) && this.#maySetAside && this.#lockAndHeartbeat.isHeld) {
      try {
        setAside(this.place, now);
        this.#maySetAside = false;
        return 0;
      } catch {
        // It counts as a failed cycle, and the next one tries again.
      }
    }
    if (++this.#failures <= FAILURES_BEFORE_ALERT)
      this.log.error({ err: error instanceof Refusal ? undefined : error }, `A cycle failed: ${messageOf(error)}`);
    if (this.#failures >= FAILURES_BEFORE_ALERT) {
      this.#outageAlerter.cycleFailed(config, error, this.#lockAndHeartbeat.lastBeatAt, now);
      this.#lockAndHeartbeat.failing(messageOf(error));
      this.#pinger.ping(config.heartbeatUrl, messageOf(error));
    }
    return Math.min(TICK * 2 ** (this.#failures - 1), LONGEST_RETRY);
  }

  async #endSession(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.close().catch((error: unknown) => this.log.warn(`Closing down failed: ${messageOf(error)}`));
  }
}
