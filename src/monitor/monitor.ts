import fs from 'node:fs';
import { layoutsInUse } from '../audit/once.js';
import { statePath, type Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../model/errors.js';
import type { Assessment } from '../model/report.js';
import { HOUR, iso, SECOND, stamp } from '../model/time.js';
import { outcomeOf } from '../model/verdict.js';
import { count } from '../model/words.js';
import { loadConfig } from '../observe/config.js';
import { Team } from '../observe/team.js';
import { logLine } from '../report/work-log.js';
import { isDamage } from '../store/database.js';
import { takeLock, type Lock } from '../store/lock.js';
import { setAside } from '../store/set-aside.js';
import { Store, storePath, type Gap } from '../store/store.js';
import { Bell } from './bell.js';
import { Clock } from './clock.js';
import { Distress } from './distress.js';
import { BEAT_EVERY, readHeartbeat, writeHeartbeat, type Heartbeat } from './heartbeat.js';
import type { Logger } from './log.js';
import { Pinger } from './ping.js';
import { Session } from './session.js';
import { SettingsWatch } from './settings-watch.js';
import { trouble, Troubles } from './troubles.js';

const TICK = SECOND / 2;
const LONGEST_RETRY = 5 * SECOND;
/** One failed cycle may be a passing thing, such as another command's write. */
const FAILURES_BEFORE_ALERT = 2;
const JUMPS_KEPT = 50;
const REVISIONS_LOGGED_AT_ONCE = 20;

/** Runs cycles until it is stopped. It throws only what keeps it from starting: once running, it outlasts every fault. */
export class Monitor {
  readonly #clock = new Clock();
  readonly #bell = new Bell();
  readonly #troubles: Troubles;
  readonly #pinger: Pinger;
  #config: Config;
  #beat: Heartbeat;
  #beatAt = -Infinity;
  #lock?: Lock;
  #session?: Session;
  #settings?: SettingsWatch;
  #distress?: Distress;
  #gaps: Gap[] = [];
  #failures = 0;
  #hasRun = false;

  constructor(
    private readonly place: Place,
    private readonly log: Logger,
    private readonly signal: AbortSignal,
    /** Called whenever it has got somewhere, if only to another failure. */
    private readonly onProgress: () => void = () => undefined,
  ) {
    this.#config = loadConfig(place);
    this.#troubles = new Troubles(log);
    this.#pinger = new Pinger(log, signal);
    this.#beat = { pid: process.pid, startedAt: iso(this.#clock.now()), heartbeatAt: null };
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
      this.#writeBeat({ stoppedAt: iso(this.#clock.now()) });
      this.log.info('Stopped.');
    } finally {
      this.#clock.stop();
      await this.#session?.close();
      this.#lock?.release();
    }
  }

  /** A folder that is no team's is refused before anything is written into it. */
  async #checkLayouts(): Promise<void> {
    const team = new Team(this.place, this.#config);
    if (fs.existsSync(storePath(this.place)) || team.layouts().length > 0) return;
    await team.scan('all', this.onProgress);
    const none = Store.read(this.place);
    try {
      layoutsInUse(team, none);
    } finally {
      none.close();
    }
  }

  async #cycle(): Promise<number> {
    const reloaded = this.#settings?.hasChanged() ? this.#reload() : undefined;
    if (reloaded ?? this.#session?.isGrounded === false) await this.#endSession();
    const isNew = !this.#session;
    const session = (this.#session ??= this.#startSession(reloaded));
    this.#accountForTime(session);
    await session.cycle();

    const now = this.#clock.now();
    if (this.#distress) {
      this.#distress.end(now);
      session.store.pending.addLine(
        now,
        logLine(`self-alert: cycles had been failing, and have recovered. ${this.#beat.trouble ?? ''}`, now),
      );
    }
    [this.#distress, this.#failures, this.#hasRun] = [undefined, 0, true];
    if (isNew || performance.now() - this.#beatAt >= BEAT_EVERY)
      this.#writeBeat({ heartbeatAt: iso(now), trouble: undefined, ...session.describe() });
    if (isNew)
      this.log.info(
        this.#beat.watching,
        `Watching ${count(session.team.roster.size, 'unit')} in ${this.place.root} (${this.#beat.watching?.layouts.join(', ') ?? ''}).`,
      );
    this.#pinger.ping(this.#config.heartbeatUrl);
    return Math.min(TICK, session.dueIn);
  }

  #reload(): Team | undefined {
    try {
      const team = new Team(this.place, loadConfig(this.place));
      this.#troubles.set('configuration', undefined, this.#clock.now());
      return team;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (fs.existsSync(this.place.root)) this.#troubles.set('configuration', trouble.config(error), this.#clock.now());
      return undefined;
    }
  }

  #startSession(reloaded: Team | undefined): Session {
    const { place } = this;
    // A share that is not mounted leaves its mount point behind, empty.
    if (
      (this.#hasRun || fs.existsSync(storePath(place))) &&
      fs.existsSync(place.root) &&
      fs.readdirSync(place.root).length === 0
    ) {
      throw new Refusal(`${place.root} is empty. If it is a mount point, mount it again.`);
    }
    const team = reloaded ?? new Team(place, this.#config);
    if (reloaded) this.log.info('The configuration has changed, and is applied.');
    this.#config = team.config;
    if (reloaded ?? !this.#settings) this.#settings = new SettingsWatch(team);
    if (!this.#lock?.isHeld()) this.#takeLock();

    const store = Store.open(place);
    for (const { findings, openedAt } of this.#hasRun ? [] : store.alerts.ofTeam()) {
      if (findings[0].subject === 'downtime' && findings[0].code === 'self-alert')
        this.#troubles.set('downtime', findings[0], openedAt);
    }
    return new Session(team, store, this.#troubles, {
      now: () => this.#clock.now(),
      wake: this.#bell.ring,
      onProgress: () => {
        this.signal.throwIfAborted();
        this.onProgress();
      },
      onRecorded: (revisions) => this.#logRevisions(revisions),
    });
  }

  #takeLock(): void {
    this.#lock?.release();
    this.#lock = undefined;
    this.#lock = takeLock(this.place, SECOND);
    if (!this.#lock)
      throw new Refusal(
        `A monitor is already running on ${this.place.home}. Stop it first (\`a7sus4 status\` shows its pid), or use another --home.`,
      );
    const last = readHeartbeat(this.place);
    if (last?.heartbeatAt && !this.#hasRun) {
      this.#gaps.push({
        from: Date.parse(last.heartbeatAt),
        to: this.#clock.now(),
        cause: last.stoppedAt ? 'stopped' : 'died',
      });
      this.#beat.heartbeatAt = last.heartbeatAt;
    }
    this.#writeBeat({});
  }

  /** Puts on record the time that it did not watch, before anything is judged by the clock. */
  #accountForTime(session: Session): void {
    const { store } = session;
    const now = this.#clock.now();
    for (const { from, to, frozen } of this.#clock.takeJumps()) {
      store.meta.set('jumps', [...(store.meta.get('jumps') ?? []), { from, to }].slice(-JUMPS_KEPT));
      if (to > from) this.#gaps.push({ from, to, cause: frozen ? 'frozen' : 'asleep' });
      this.log.warn(
        `The clock went from ${stamp(from)} to ${stamp(to)} between two cycles. That time is not held against any unit.`,
      );
      session.rescanNow();
    }
    for (const gap of this.#gaps) {
      const wasMeant = gap.cause === 'stopped' || gap.cause === 'asleep';
      if (!wasMeant && gap.to - gap.from > this.#config.stallAfter)
        this.#troubles.set('downtime', trouble.gap(gap), now);
      store.db.transaction(() => {
        store.saveGap(gap);
        store.pending.addLine(
          now,
          logLine(`The monitor is watching again. It had not been since ${stamp(gap.from)} (${gap.cause}).`, now),
        );
      });
    }
    this.#gaps = [];
    if (now - (this.#troubles.since('downtime') ?? now) > Math.max(this.#config.stallAfter, HOUR))
      this.#troubles.set('downtime', undefined, now);
  }

  async #fail(error: unknown): Promise<number> {
    if (this.signal.aborted) return 0;
    if (!this.#hasRun && error instanceof Refusal) throw error;
    await this.#endSession();
    const now = this.#clock.now();
    this.#failures++;
    if (isDamage(error) && this.#lock?.isHeld() && this.#failures <= FAILURES_BEFORE_ALERT) {
      setAside(this.place, now);
      return 0;
    }
    if (this.#failures <= FAILURES_BEFORE_ALERT)
      this.log.error({ err: error instanceof Refusal ? undefined : error }, `A cycle failed: ${messageOf(error)}`);
    if (this.#failures >= FAILURES_BEFORE_ALERT) {
      this.#distress ??= new Distress(this.place, this.#config, this.signal, trouble.cycle(error), now);
      this.#distress.post(Date.parse(this.#beat.heartbeatAt ?? this.#beat.startedAt));
      this.#writeBeat({ trouble: messageOf(error) });
      this.#pinger.ping(this.#config.heartbeatUrl, messageOf(error));
    }
    return Math.min(TICK * 2 ** (this.#failures - 1), LONGEST_RETRY);
  }

  async #endSession(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.close();
  }

  #logRevisions(revisions: Assessment[]): void {
    if (this.#hasRun && performance.now() - this.#beatAt >= BEAT_EVERY && this.#failures === 0)
      this.#writeBeat({ heartbeatAt: iso(this.#clock.now()) });
    if (revisions.length > REVISIONS_LOGGED_AT_ONCE) {
      this.log.info({ revisions: revisions.length }, `Recorded ${count(revisions.length, 'revision')}.`);
      return;
    }
    for (const { id, agent, attempt, state, verdict, reason, findings } of revisions) {
      const level = findings.some(({ action }) => action === 'fix-now') ? 'warn' : 'info';
      this.log[level](
        { unit: id, agent, attempt, state, verdict },
        `${id}${agent === null ? '' : ` (${agent})`}: ${outcomeOf({ state, verdict })}. ${reason}`,
      );
    }
  }

  #writeBeat(news: Partial<Heartbeat>): void {
    this.#beat = { ...this.#beat, ...news };
    this.#beatAt = performance.now();
    try {
      if (this.#lock?.isHeld() && fs.existsSync(statePath(this.place))) writeHeartbeat(this.place, this.#beat);
    } catch {
      // A heartbeat that cannot be written goes stale, which tells `status` the truth: something is wrong.
    }
  }
}
