import { PROTOCOLS } from './protocols.js';

export const GRACE = 30_000;
export const STALL_AFTER = 600_000;

const FAIL = 'FAIL-silent-completion';
/** How each kind of attempt must end. */
const ENDINGS = {
  sound: 'PASS',
  short: 'PASS-with-deviation length-under',
  missing: `${FAIL} artifact-missing`,
  hollow: `${FAIL} artifact-hollow`,
  stale: `${FAIL} artifact-stale`,
  late: `${FAIL} artifact-missing`,
  blocked: 'reported-failure reported-failure',
  stall: 'stalled stalled',
};
const FATES = ['sound', 'sound', 'sound', 'sound', ...Object.keys(ENDINGS)];

/** Yielded to have the monitor catch up, and what it then shows of this agent's unit checked. */
export const CHECKPOINT = Symbol('checkpoint');

/** One scripted agent with one unit. It knows the truth about its own work, which is what the auditor is held to. */
export class Agent {
  attempt = 0;
  /** The gist that its unit must come to. */
  expected;
  /** The accusations that would be true at this moment, and those that have ever been, once for each attempt. */
  guilt = new Set();
  faults = [];
  /** Its files no longer show what happened, so only a monitor can know. */
  needsHistory = false;
  /** The clock was set back, and the times of its files mislead. It must still never be failed wrongly. */
  isOutOfOrder = false;

  constructor(world, random, layout, number) {
    Object.assign(this, { world, random, layout, protocol: PROTOCOLS[layout] });
    this.name = `agent${number}`;
    this.id = layout === 'council' ? this.name : `T-${number}`;
    this.artifact = `${random.pick(['out', 'docs/plans'])}/${this.id}.md`;
  }

  *life() {
    const { random, world } = this;
    yield random.between(0, 60_000);
    for (;;) {
      const fate = random.pick(FATES);
      yield* this.#work(fate);
      if (this.attempt === 3 || !random.chance(0.25)) break;
      world.count('re-dispatch');
      yield random.between(3000, 60_000);
    }
    if (this.expected !== 'PASS' || this.isOutOfOrder || !random.chance(0.4)) return;
    yield CHECKPOINT;
    world.count('rename');
    yield* this.protocol.fileAway(this);
    if (random.chance(0.5)) return;
    this.needsHistory = true;
    world.move(this.artifact, `attic/${this.id}.txt`);
  }

  /** Writes a file as programs do: at once, in two goes, or under another name first. */
  *save(name, text) {
    const { random, world } = this;
    const way = random.pick(['whole', 'whole', 'partial write', 'rename']);
    if (way !== 'whole') world.count(way);
    if (way === 'partial write') {
      world.write(name, text.slice(0, random.pick([0, random.between(1, text.length - 1)])));
      yield random.between(1, 200);
    }
    if (way === 'rename') {
      world.write(`${name}.tmp`, text);
      yield random.between(1, 200);
      world.move(`${name}.tmp`, name);
    } else world.write(name, text);
  }

  *moveBrief(to) {
    if (to !== this.briefAt) this.world.move(this.briefAt, to);
    this.briefAt = to;
    yield this.random.between(0, 50);
  }

  *#work(fate) {
    const { random, world, protocol } = this;
    this.attempt++;
    world.count(fate);
    world.note(`${this.id}: attempt ${this.attempt} will be ${fate}`);
    if (fate === 'stale') world.write(this.artifact, this.#text(40));
    yield 5000;
    const isDated = fate === 'stale' || this.attempt > 1 || random.chance(0.5);
    yield* protocol.handOut(this, {
      to: this.name,
      attempt: this.attempt > 1 ? this.attempt : undefined,
      dispatched: isDated ? new Date(world.now()).toISOString() : undefined,
      artifacts: [{ path: this.artifact, words: '30-100' }],
    });
    this.guilt.clear();
    this.isOutOfOrder ||= world.skew < 0 && world.files.has(this.artifact);
    yield random.between(3000, 20_000);
    yield* protocol.start(this);
    yield random.between(0, 120_000);
    const startsAfresh = ['missing', 'late'].includes(fate);
    if (startsAfresh && world.files.has(this.artifact)) world.remove(this.artifact);

    this.expected = ENDINGS[fate];
    const code = this.expected.split(' ')[1];
    const accuse = () => code && this.faults.push(code) && this.guilt.add(code);
    if (fate === 'stall' || fate === 'blocked') {
      accuse();
      if (fate === 'blocked') yield* protocol.claim(this, true);
      yield fate === 'stall' ? STALL_AFTER + 1000 : 1000;
      yield CHECKPOINT;
      return;
    }

    // Any order will do, the claim first too, as long as all is there within the grace.
    const text = { sound: this.#text(40), short: this.#text(12), hollow: random.pick(['', '# Plan\n\nTODO\n']) }[fate];
    const steps = [...protocol.signals(this), ...(text === undefined ? [] : [this.save(this.artifact, text)])];
    accuse();
    for (const step of random.shuffle([...steps, protocol.claim(this)])) {
      yield* step;
      yield random.pick([0, 10, random.between(0, GRACE / 5)]);
    }
    if (fate === 'sound' && random.chance(0.5)) return;
    // A move is dated from the look that first sees it.
    if (this.layout === 'handoff') yield { look: true };
    yield GRACE + 1000;
    yield CHECKPOINT;
    if (fate !== 'late') return;
    yield* this.save(this.artifact, this.#text(40));
    this.guilt.clear();
    this.expected = 'PASS';
    yield 1000;
    yield CHECKPOINT;
  }

  #text(words) {
    const filler = ['totals', 'match', 'every', 'receipt'];
    return `Round${this.attempt}${this.world.elapsed} ${Array.from({ length: words - 1 }, (_, index) => filler[index % 4]).join(' ')}.\n`;
  }
}
