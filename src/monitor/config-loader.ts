import fs from 'node:fs';
import { configPlaces, loadConfig } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { Engine } from '../engine/engine.js';
import { Refusal } from '../util/errors.js';
import { stampAt } from '../util/file-stamp.js';
import { Workspace } from '../workspace/workspace.js';
import type { MonitorContext } from './context.js';
import { SELF_ALERTS } from './self-alerts.js';

/** An editor empties a file before it fills it, and an empty configuration is a valid one. */
const SETTLE = 500;
/** The fault may lie in a layout file that is not yet known to be one of the sources. */
const RETRY_BROKEN_AFTER = 2000;

/** The last good configuration. It notices edits to it, and to the files that the layouts were made from. */
export class ConfigLoader {
  config: Config;
  /** Each file's stamp when it was last read. */
  #read = new Map<string, string>();
  #seen = '';
  #settledAt = 0;
  #retryAt = Infinity;

  constructor(private readonly context: MonitorContext) {
    this.config = this.#load();
  }

  newEngine(): Engine {
    return new Engine(this.context.place, this.config);
  }

  /** Applies an edit once the files have stopped changing. Returns whether there is a new configuration. */
  reload(): boolean {
    const { place, log, queue, selfAlerts } = this.context;
    const stamps = Array.from(this.#read.keys(), (file) => stampAt(file)).join();
    if (stamps !== this.#seen) [this.#seen, this.#settledAt] = [stamps, queue.dueAfter(SETTLE)];
    const isStale = stamps !== [...this.#read.values()].join() || queue.isDue(this.#retryAt);
    if (!isStale || !queue.isDue(this.#settledAt)) return false;
    // A file that has gone with the whole root has not been edited, and its notify targets are needed now.
    if (!fs.existsSync(place.root) || fs.readdirSync(place.root).length === 0) return false;
    try {
      this.config = this.#load();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      selfAlerts.set('configuration', SELF_ALERTS.config(error));
      this.#retryAt = queue.dueAfter(RETRY_BROKEN_AFTER);
      return false;
    }
    this.#retryAt = Infinity;
    selfAlerts.set('configuration', undefined);
    log.info('The configuration has changed, and is applied.');
    return true;
  }

  #load(): Config {
    const { place } = this.context;
    // Stamps are taken before the reading, so that an edit in between is read again.
    this.#read = new Map([...configPlaces(place), ...this.#read.keys()].map((file) => [file, stampAt(file)]));
    const config = loadConfig(place);
    for (const file of new Workspace(place, config).chosen.sources)
      if (!this.#read.has(file)) this.#read.set(file, stampAt(file));
    return config;
  }
}
