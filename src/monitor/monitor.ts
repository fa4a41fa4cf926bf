import fs from 'node:fs';
import { layoutsInUse } from '../audit/once.js';
import type { Place } from '../config/places.js';
import { messageOf, Refusal } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import { count } from '../model/words.js';
import { isDamage } from '../store/database.js';
import { setAside } from '../store/set-aside.js';
import { Store, storePath } from '../store/store.js';
import { Absences } from './absences.js';
import { Bell } from './bell.js';
import { Clock } from './clock.js';
import { Distress } from './distress.js';
import { logRevisions, type Logger } from './log.js';
import { Pinger } from './ping.js';
import { Presence } from './presence.js';
import { Session } from './session.js';
import { Settings } from './settings.js';
import { Troubles } from './troubles.js';

const TICK = SECOND / 2;
/** Waking is most of what an idle monitor costs, so it wakes less often once nothing has happened for a while. */
const CALM = { tick: SECOND, after: 15 * SECOND };
const LONGEST_RETRY = 5 * SECOND;
/** One failed cycle may be a passing thing, such as another command's write. */
const FAILURES_BEFORE_ALERT = 2;

/** Runs cycles until it is stopped. It throws only what keeps it from starting: once running, it outlasts every fault. */
export class Monitor {
  readonly #bell = new Bell();
  readonly #clock: Clock;
  readonly #troubles: Troubles;
  readonly #settings: Settings;
  readonly #presence: Presence;
  readonly #absences: Absences;
  readonly #distress: Distress;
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
    this.#troubles = new Troubles(log);
    this.#settings = new Settings(place, this.#troubles, log);
    this.#clock = new Clock();
    this.#presence = new Presence(place, this.#clock);
    this.#absences = new Absences(this.#clock, this.#troubles, log);
    this.#distress = new Distress(place, signal);
    this.#pinger = new Pinger(log, signal);
    signal.addEventListener('abort', this.#bell.ring);
  }

  async run(): Promise<void> {
    try {
      await this.#checkLayouts();
      while (!this.signal.aborted) {
        const pause = await this.#cycle().catch((error: unknown) => this.#fail(error));
        this.onProgress();
        await this.#bell.wait(pause);
      }
      this.#presence.stopped();
      this.log.info('Stopped.');
    } finally {
      this.#clock.stop();
      await this.#endSession();
      this.#presence.release();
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
    if (wasEdited || this.#session?.isGrounded === false || !this.#presence.isHeld) await this.#endSession();
    const isNew = !this.#session;
    const session = (this.#session ??= this.#startSession());
    const { config } = this.#settings;
    await session.cycle(() => this.#absences.account(session.store, config.stallAfter));

    this.#distress.cycleFinished(config, session.store, this.#clock.now());
    [this.#failures, this.#hasRun, this.#maySetAside] = [0, true, true];
    if (isNew || this.#presence.isDue) {
      const news = session.describe();
      this.#presence.finished(news);
      const what = `${count(news.units ?? 0, 'unit')} in ${this.place.root} (${news.watching?.layouts.join(', ') ?? ''})`;
      if (isNew) this.log.info(news.watching, `Watching ${what}.`);
    }
    this.#pinger.ping(config.heartbeatUrl);
    const isCalm = performance.now() - this.#bell.rungAt > CALM.after;
    return Math.min(isCalm ? CALM.tick : TICK, session.dueIn);
  }

  #startSession(): Session {
    const { place } = this;
    const team = this.#settings.newTeam();
    // A share that is not mounted leaves its mount point behind, empty.
    if ((this.#hasRun || fs.existsSync(storePath(place))) && fs.readdirSync(place.root).length === 0)
      throw new Refusal(`${place.root} is empty. If it is a mount point, mount it again.`);
    const gap = this.#presence.take();
    if (gap) this.#absences.add(gap);

    const store = Store.open(place);
    try {
      if (!this.#hasRun) this.#absences.recall(store);
      return new Session(team, store, this.#troubles, {
        now: () => this.#clock.now(),
        wake: this.#bell.ring,
        onProgress: () => {
          this.signal.throwIfAborted();
          this.onProgress();
          // A burst can make one cycle last longer than `status` waits.
          if (this.#hasRun && this.#failures === 0 && this.#presence.isDue) this.#presence.finished();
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
    this.#troubles.forgetChecks();
    const { config } = this.#settings;
    const now = this.#clock.now();
    if (isDamage(error) && this.#maySetAside && this.#presence.isHeld) {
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
      this.#distress.cycleFailed(config, error, this.#presence.lastBeatAt, now);
      this.#presence.failing(messageOf(error));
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
