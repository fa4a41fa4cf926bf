import { Recorder } from '../../dist/engine/recorder.js';
import { configSchema } from '../../dist/config/schema.js';
import { Channels } from '../../dist/deliver/channels.js';
import { Notifier } from '../../dist/deliver/notifier.js';
import { Publisher } from '../../dist/deliver/publisher.js';
import { layoutSchema } from '../../dist/layouts/schema.js';
import { readSettings } from '../../dist/config/load.js';
import { BUILT_IN, builtInFile } from '../../dist/workspace/layouts.js';
import { Engine } from '../../dist/engine/engine.js';
import { Store } from '../../dist/store/store.js';
import { GRACE, STALL_AFTER } from './agent.js';

const SETTINGS = configSchema.parse({
  grace: `${GRACE}ms`,
  stallAfter: `${STALL_AFTER}ms`,
  notify: { command: ['stands-for-the-receiver'] },
});
const SPECS = Object.fromEntries(BUILT_IN.map((name) => [name, readSettings(builtInFile(name), layoutSchema)]));

export const configFor = (layouts) => ({ ...SETTINGS, layouts: layouts.map((name) => SPECS[name]) });

/** One life of the monitor: its real parts, in a cycle's order, with the clock and the receiver handed in. */
export class Auditor {
  #isFirst = true;

  constructor({ place, now }, config, { onRecorded, receive }) {
    this.now = now;
    this.store = Store.open(place);
    this.recorder = new Recorder(new Engine(place, config), this.store, { clock: now, live: true, onRecorded });
    this.publisher = new Publisher(new Channels(place, config.channels), this.store);
    this.notifier = new Notifier(place, config.notify, this.store, now, undefined, async (_, message) =>
      receive(message),
    );
  }

  async cycle(pass, { index }) {
    await this.recorder.pass(pass);
    if (this.#isFirst) this.publisher.catchUp();
    this.#isFirst = false;
    this.notifier.pump();
    const { error } = await this.publisher.publish(this.now(), { index });
    if (error) throw error;
    await this.notifier.idle();
  }
}
