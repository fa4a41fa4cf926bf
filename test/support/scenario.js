import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { auditOnce, history } from '../../src/engine/audit.js';
import { Recorder } from '../../src/engine/recorder.js';
import { deliverNow } from '../../src/deliver/deliver-now.js';
import { loadConfig } from '../../src/config/load.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { parseDuration } from '../../src/text/time.js';
import { gists } from './files.js';
import { Scratch } from './scratch.js';

/** A team on real files and a real store, audited in this process, on a clock that only `wait` moves. */
export class Scenario extends Scratch {
  #now = Date.parse('2026-03-02T09:00:00.250Z');
  #monitor;

  constructor(files = {}, age = undefined) {
    super();
    onTestFinished(() => this.restart());
    this.write(files, age);
  }

  now() {
    return this.#now;
  }

  wait(duration) {
    this.#now += parseDuration(duration);
    return this;
  }

  write(files, age = undefined) {
    super.write(files, age);
    if (!age)
      for (const name of Object.keys(files)) fs.utimesSync(this.path(name), new Date(this.#now), new Date(this.#now));
    return this;
  }

  /** One audit, which uses the record and does not change it. */
  async audit(layout = undefined) {
    const store = Store.read(this.place);
    try {
      return await auditOnce(new Engine(this.place, loadConfig(this.place), layout), store, this.#now);
    } finally {
      store.close();
    }
  }

  /** The gist of each unit in one audit. */
  async gists() {
    return gists(await this.audit());
  }

  /** One pass of a monitor, by default a full rescan, and its deliveries. Returns the history. */
  async record(pass = { scan: 'all' }) {
    if (!this.#monitor) {
      const [engine, store] = [new Engine(this.place, loadConfig(this.place)), Store.open(this.place)];
      this.#monitor = {
        engine,
        store,
        recorder: new Recorder(engine, store, { clock: () => this.#now, live: true, rulesVersion: this.rulesVersion }),
      };
    }
    const { engine, store, recorder } = this.#monitor;
    await recorder.pass(pass);
    await deliverNow(this.place, engine.workspace.config, store, this.#now);
    return history(store);
  }

  /** The gist of each unit after one pass of a monitor. */
  async look(pass = undefined) {
    return gists(await this.record(pass));
  }

  /** The monitor forgets all that it has not stored. */
  restart() {
    this.#monitor?.store.close();
    this.#monitor = undefined;
    return this;
  }
}
