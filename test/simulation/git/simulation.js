import assert from 'node:assert/strict';
import { auditOnce, history } from '../../../dist/engine/audit.js';
import { Engine } from '../../../dist/engine/engine.js';
import { VERDICTS } from '../../../dist/model/verdict.js';
import { Database } from '../../../dist/store/database.js';
import { Store } from '../../../dist/store/store.js';
import { gist } from '../../support/files.js';
import { stampOfGitFolder } from '../../support/git.js';
import { CHECKPOINT, GRACE } from '../agent.js';
import { Auditor, configFor } from '../auditor.js';
import * as invariant from '../invariants.js';
import { Random } from '../random.js';
import { play } from '../simulation.js';
import { AUDIT, Coder, FAIL } from './coder.js';
import { MOST_AGENTS, Project } from './project.js';

const DAY = 86_400_000;

/** A liar fails for its missing work or for the file that it left as it was, and either will do. */
const outcome = (unit) => (unit.verdict === FAIL ? FAIL : gist(unit));

/** A few agents in one git repository, their lead, and a monitor that is sometimes down, all drawn from one seed. */
class GitSimulation {
  #auditor;
  #lives = 0;
  #received = [];
  #verdicts = new Map();

  constructor(world, random) {
    const layout = random.pick(['dispatch', 'board']);
    const isTracked = random.chance(0.75);
    // Nobody can leave changes lying in a checkout that another agent switches.
    const inRoot = random.pick(['main', 'main', 'switching']);
    const ways = [inRoot, inRoot, 'worktree', 'worktree', ...(isTracked ? ['clone'] : [])];
    Object.assign(this, { world, random, config: { ...configFor([layout]), stallAfter: DAY } });
    this.oddsOfStop = random.pick([0, 0, 0.1]);
    world.found([...(isTracked ? [] : [layout]), ...(random.chance(0.5) ? ['.trees'] : [])]);
    this.agents = Array.from(
      { length: random.between(2, MOST_AGENTS) },
      (_, index) => new Coder(world, random, { layout, isTracked }, random.pick(ways), index + 1),
    );
  }

  async run() {
    const { world, random, agents } = this;
    const waiting = agents.map((agent) => ({ agent, life: agent.life(), at: 0 }));
    while (waiting.length > 0) {
      const [next] = waiting.sort((a, b) => a.at - b.at);
      await this.#passTime(next.at);
      const { value, done } = next.life.next();
      if (done) waiting.shift();
      else if (value === CHECKPOINT) await this.#check(next.agent);
      else if (value === AUDIT) await this.#auditWithNoRecord();
      else next.at = world.elapsed + value;
      if (this.#auditor && random.chance(this.oddsOfStop)) this.stop();
      await this.#cycle({}, random.chance(0.3));
    }

    await this.#passTime(world.elapsed + 2 * GRACE);
    for (const agent of agents) await this.#check(agent);
    await this.#cycle({ index: true }, true);
    await this.#compareWithOneShot();
    await invariant.pagesAreCurrent(world, this.#auditor);
    invariant.nothingIsNotifiedTwice(this.#received, agents);
  }

  stop() {
    if (this.#auditor) this.world.note('  stop');
    this.#auditor?.store.close();
    this.#auditor = undefined;
  }

  async #passTime(until) {
    const { world } = this;
    for (;;) {
      const wait = Math.max((this.#auditor?.recorder.nextDue()?.at ?? Infinity) - world.now(), 1);
      if (world.elapsed + wait >= until) break;
      world.elapsed += wait;
      await this.#cycle({});
    }
    world.elapsed = Math.max(world.elapsed, until);
  }

  /** A liar can hide behind changes that nothing ties to their author. */
  #isKnowable(agent) {
    return !(agent.expected === FAIL && this.world.hasUnnamedWork);
  }

  async #check(agent) {
    await this.#cycle({ scan: 'all' }, true);
    const unit = history(this.#auditor.store).units.find(({ id }) => id === agent.id);
    if (!this.#isKnowable(agent)) return;
    assert.equal(
      outcome(unit),
      agent.expected,
      `every fault is reported: ${agent.id} is ${gist(unit)}, not ${agent.expected}`,
    );
    if (agent.expected === FAIL) this.world.count('liar failed');
  }

  #audit(store) {
    return auditOnce(new Engine(this.world.place, this.config), store, this.world.now());
  }

  async #auditWithNoRecord() {
    this.world.note('  audit with no record');
    const blank = new Store(Database.read(this.world.path('no-store')));
    const report = await this.#audit(blank).finally(() => blank.close());
    for (const unit of report.units) this.#noSoundUnitIsFaulted(unit);
    return report;
  }

  async #compareWithOneShot() {
    const { agents } = this;
    const { store } = this.#auditor;
    const reports = [history(store), await this.#audit(store), await this.#auditWithNoRecord()];
    for (const agent of agents) {
      const [live, informed, fresh] = reports.map(({ units }) => units.find(({ id }) => id === agent.id));
      const showsAll = this.#isKnowable(agent) && (agent.expected === 'PASS' || !agent.needsHistory);
      for (const shot of showsAll ? [informed, fresh] : [informed])
        assert.equal(
          outcome(shot),
          outcome(live),
          `live equals one-shot: ${agent.id} is ${gist(live)} live, and ${gist(shot)} ${shot === fresh ? 'with no record' : 'at one shot'}`,
        );
    }
  }

  #noSoundUnitIsFaulted(unit) {
    const { faults } = this.agents.find(({ id }) => id === unit.id);
    for (const code of gist(unit).split(' ').slice(1))
      assert(faults.includes(code), `no sound unit is failed: ${unit.id} got ${code}. ${unit.reason}`);
  }

  #verdictOnlyGetsBetter({ id, verdict, state }) {
    const before = this.#verdicts.get(id);
    assert(
      !before || before === FAIL || (verdict && VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(before)),
      `a verdict only gets better: ${id} went from ${before} to ${verdict ?? state}`,
    );
    this.#verdicts.set(id, verdict);
  }

  async #cycle(pass, revive = false) {
    const { world } = this;
    // A monitor refuses a folder that holds no team yet.
    if (!this.#auditor && !(revive && this.agents.some(({ dispatched }) => dispatched))) return;
    this.#auditor ??= this.#start();
    const before = stampOfGitFolder(world.path('.git'));
    await this.#auditor.cycle({ scan: pass.scan, paths: world.takeEvents() }, { index: pass.index });
    assert.deepEqual(stampOfGitFolder(world.path('.git')), before, 'the repository is never locked or changed');
  }

  #start() {
    const { world } = this;
    const life = ++this.#lives;
    world.note('  start');
    if (life > 1) world.count('restart');
    return new Auditor(world, this.config, {
      onRecorded: (revisions) => {
        for (const unit of revisions) {
          world.note(`  recorded ${unit.id}, attempt ${unit.attempt}: ${gist(unit)}`);
          this.#noSoundUnitIsFaulted(unit);
          this.#verdictOnlyGetsBetter(unit);
        }
      },
      receive: (message) => void this.#received.push({ message, life }),
    });
  }
}

/** Plays one seed with real git, as `simulate` does without. */
export function simulateGit(seed) {
  const world = new Project();
  return play(new GitSimulation(world, new Random(seed)), `--git --seed ${seed}`, seed);
}
