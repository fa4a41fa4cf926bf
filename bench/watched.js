// A running monitor, and a team that works under it.
import fs from 'node:fs';
import path from 'node:path';
import { Store } from '../dist/store/store.js';
import { BIN, start, until } from './measure.js';

export const GRACE = 3000;

const textOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

export class Watched {
  constructor(team, home, layout = 'dispatch') {
    Object.assign(this, { team, home, layout });
    fs.writeFileSync(path.join(home, 'a7sus4.yaml'), `grace: ${GRACE}ms\n`);
  }

  /** Returns the milliseconds until the heartbeat that `status` reads says that it is alive. */
  async start() {
    this.process = start([BIN, 'watch', this.team.root, '--home', this.home]);
    await until(
      'the monitor is alive',
      () => {
        const beat = JSON.parse(textOf(path.join(this.home, 'agent-A7sus4/state/heartbeat.json')) || '{}');
        return beat.pid === this.process.child.pid && beat.watching && !beat.stoppedAt;
      },
      10,
    );
    return performance.now() - this.process.began;
  }

  async stop() {
    this.process.child.kill('SIGTERM');
    await this.process.ended;
  }

  /** Puts a new brief in an inbox. */
  dispatch(options) {
    const unit = this.team.draw(options);
    this.team.write(`dispatch/inbox/writer/${unit.id}.md`, unit.brief[1]);
    return unit;
  }

  /** Leaves every signal but the claim. */
  work(unit) {
    this.team.write(...unit.artifact);
    this.team.write(...unit.reply);
    fs.renameSync(this.team.path(`dispatch/inbox/writer/${unit.id}.md`), this.team.path(unit.brief[0]));
  }

  /** The claim is written under another name and then moved, as careful agents do it. */
  claim(unit) {
    const [name, record] = unit.record();
    this.team.write(`${name}.tmp`, record);
    fs.renameSync(this.team.path(`${name}.tmp`), this.team.path(name));
    this.team.expected.set(unit.id, ['PASS']);
  }

  /** Waits until a unit's report leads with this outcome. */
  reported({ id }, outcome) {
    const page = path.join(this.home, `audit-history/${this.layout}/${id}.md`);
    return until(`${id} is ${outcome}`, () => textOf(page).includes(`\n**${outcome}** `));
  }

  /** Waits until this many more units have passed than had when it was called. */
  async passing(more, work) {
    const store = Store.read({ root: this.team.root, home: this.home });
    const passed = () => store.units.tally().find(({ verdict }) => verdict === 'PASS')?.units ?? 0;
    const before = passed();
    await work();
    await until(`${more} more have passed`, () => passed() >= before + more, 25).finally(() => store.close());
  }
}
