import { gist } from '../support/files.js';
import { Agent, CHECKPOINT, STALL_AFTER } from './agent.js';
import { Auditor, configFor } from './auditor.js';
import * as invariant from './invariants.js';
import { PROTOCOLS } from './protocols.js';
import { Random } from './random.js';
import { withTripwire } from './tripwire.js';
import { World } from './world.js';

const HOUR = 3_600_000;

/** A few agents, a monitor and bad luck, all drawn from one seed. */
class Simulation {
  /** What is to happen, soonest first. */
  #agenda = [];
  #auditor;
  #lives = 0;
  #received = [];
  /** How many more writes this life of the monitor gets. */
  #fuse = Infinity;
  /** The events that are on their way, and whether any has been lost since the last scan. */
  #inFlight = new Set();
  #hasLostEvents = false;

  constructor(world, random) {
    const names = Object.keys(PROTOCOLS);
    const layouts = random.shuffle(names).slice(0, random.pick([1, 1, 1, 1, 2]));
    Object.assign(this, { world, random, config: configFor(layouts) });
    this.odds = { lost: random.pick([0, 0.1, 0.6]), crash: random.pick([0, 0.7, 0.9]), refused: random.pick([0, 0.3]) };
    this.agents = Array.from({ length: random.pick([1, 1, 1, 2, 2, 3]) }, (_, index) => {
      const layout = random.pick(layouts);
      world.count(`${layout} unit`);
      return new Agent(world, random, layout, index + 1);
    });
    world.onChange = (name) => this.#announce(name);
  }

  async run() {
    const { world, random, agents, config } = this;
    // A move cannot be dated before the first look ever, so a handoff team is met before it begins.
    const safe = agents.some(({ layout }) => layout === 'handoff');
    this.#at(safe ? 0 : random.pick([0, 0, 0, 90_000]), () => this.#cycle({}, { revive: true, safe }));
    for (const agent of agents) this.#resume(agent, agent.life(), 0);
    for (let left = random.between(0, 2); left > 0; left--)
      this.#at(random.between(0, 300_000), () => this.#cycle({ scan: 'all' }));
    if (random.chance(0.4)) this.#at(random.between(0, 240_000), () => this.#jump());
    await this.#play();

    for (const pause of [2 * STALL_AFTER, 0]) {
      world.elapsed += pause;
      await this.#catchUp();
    }
    const { store } = this.#auditor;
    for (let tries = 0; tries < 100 && store.sends.count() + store.alerts.notices().length > 0; tries++) {
      world.elapsed += STALL_AFTER;
      await this.#cycle({}, { safe: true });
    }
    await this.#cycle({ index: true }, { safe: true });
    for (const agent of agents) invariant.faultIsReported(world, store, agent);
    await invariant.liveEqualsOneShot(world, config, store, agents);
    await invariant.pagesAreCurrent(world, this.#auditor);
    invariant.nothingIsRecordedTwice(world, store);
    invariant.nothingIsNotifiedTwice(this.#received, agents);
    invariant.teamFilesAreUntouched(world);
  }

  stop() {
    this.#auditor?.store.close();
    this.#auditor = undefined;
  }

  #at(delay, act, { byAgent = false } = {}) {
    const at = this.world.elapsed + delay;
    this.#agenda.splice(this.#agenda.findLastIndex((other) => other.at <= at) + 1, 0, { at, act, byAgent });
  }

  async #play() {
    const { world } = this;
    while (this.#agenda.length > 0) {
      const timer = world.elapsed + Math.max((this.#auditor?.recorder.nextDue()?.at ?? Infinity) - world.now(), 1);
      const { at, act } = timer < this.#agenda[0].at ? { at: timer, act: () => this.#cycle({}) } : this.#agenda.shift();
      world.elapsed = Math.max(world.elapsed, at);
      await act();
    }
  }

  #resume(agent, life, delay) {
    const step = () => {
      const { value, done } = life.next();
      if (done) return;
      if (typeof value === 'number') return this.#resume(agent, life, value);
      this.#at(0, async () => {
        await this.#catchUp();
        if (value === CHECKPOINT) invariant.faultIsReported(this.world, this.#auditor.store, agent);
        this.#resume(agent, life, 0);
      });
    };
    this.#at(delay, step, { byAgent: true });
  }

  /** A file event, which may be lost, doubled, or overtaken by later ones. */
  #announce(path) {
    const { random, world } = this;
    const fate = random.chance(this.odds.lost)
      ? 'lost'
      : random.pick(['prompt', 'prompt', 'prompt', 'doubled', 'delayed']);
    if (fate !== 'prompt') world.count(`event ${fate}`);
    this.#hasLostEvents ||= fate === 'lost';
    for (const longest of { lost: [], prompt: [20], doubled: [20, 5000], delayed: [60_000] }[fate]) {
      const event = { path, at: world.elapsed + random.between(0, longest) };
      this.#inFlight.add(event);
      this.#at(event.at - world.elapsed, async () => {
        if (this.#inFlight.has(event)) await this.#cycle({ paths: this.#takeEvents(world.elapsed + 20) });
      });
    }
  }

  #takeEvents(until) {
    const taken = [...this.#inFlight].filter(({ at }) => at <= until);
    for (const event of taken) this.#inFlight.delete(event);
    return taken.map(({ path }) => path);
  }

  /** The machine sleeps, agents and all, or its clock is set back. Only a running monitor can notice either. */
  async #jump() {
    const { world, random } = this;
    await this.#catchUp();
    const [from, by] = [world.now(), random.pick([1, 1, -1]) * random.between(10_000, 9 * HOUR)];
    world.skew += by;
    world.count(by > 0 ? 'clock jump forward' : 'clock jump back');
    world.note(`the clock jumps by ${by} ms`);
    for (const agent of by < 0 ? this.agents : []) {
      agent.needsHistory = true;
      agent.isOutOfOrder = agent.attempt > 0;
    }
    this.#auditor.store.saveJump({ from, to: world.now() });
    await this.#cycle({ scan: 'all', retime: true });
  }

  /** The monitor gets a whole cycle with all events. It rescans only if it has to, so that events must do their job. */
  #catchUp() {
    const scan = this.#hasLostEvents ? 'all' : undefined;
    this.#hasLostEvents = false;
    return this.#cycle({ scan, paths: this.#takeEvents(Infinity) }, { revive: true, safe: true });
  }

  async #cycle(pass, { revive = false, safe = false } = {}) {
    const { world, random } = this;
    if (!this.#auditor && !revive) return;
    this.#auditor ??= this.#start();
    world.note(`  cycle ${JSON.stringify(pass)}`);
    const wires = {
      onWrite: (file) => {
        if (file) invariant.writeIsOwn(world, file);
        return !safe && this.#fuse-- <= 0;
      },
      tear: (size) => random.between(0, size),
      onList: () => {
        const [next] = this.#agenda;
        if (safe || !next?.byAgent || next.at > world.elapsed + 200 || !random.chance(0.2)) return;
        world.count('change during a look');
        world.elapsed = Math.max(world.elapsed, this.#agenda.shift().at);
        next.act();
      },
    };
    const { hasCrashed } = await withTripwire(wires, () =>
      this.#auditor.cycle(pass, { index: pass.index ?? random.chance(0.1) }),
    );
    if (!hasCrashed) return;
    world.count('crash');
    world.note('  crash');
    this.stop();
    invariant.pagesAreWhole(world);
    this.#at(random.pick([500, 500, random.between(0, 120_000)]), () => this.#cycle({}, { revive: true }));
  }

  #start() {
    const { world, random } = this;
    const life = ++this.#lives;
    this.#fuse = random.chance(this.odds.crash) ? random.between(0, 120) : Infinity;
    world.note('  start');
    return new Auditor(world, this.config, {
      onRecorded: (revisions) => {
        for (const unit of revisions) {
          world.note(`  recorded ${unit.id}, attempt ${unit.attempt}: ${gist(unit)}`);
          world.count('revision');
          invariant.noSoundUnitIsFailed(
            this.agents.find(({ id }) => id === unit.id),
            unit,
          );
        }
      },
      receive: (message) => {
        if (random.chance(this.odds.refused)) return { cause: 'it answered 503' };
        world.count('notification');
        this.#received.push({ message, life });
        return undefined;
      },
    });
  }
}

export const simulate = (seed) => play(new Simulation(new World(), new Random(seed)), `--seed ${seed}`, seed);

/** Plays one seed, and returns how often each thing happened. A failure names its seed, and carries its `diary`. */
export async function play(simulation, flags, seed) {
  const { world } = simulation;
  try {
    await simulation.run();
    return world.tally;
  } catch (cause) {
    const rerun = `node test/simulation/run.js ${flags}`;
    const error = new Error(`Seed ${seed}: ${cause.message}\nTo see its steps: ${rerun}`, { cause });
    throw Object.assign(error, { diary: world.diary });
  } finally {
    simulation.stop();
    world.dispose();
  }
}
