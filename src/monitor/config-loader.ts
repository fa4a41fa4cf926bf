import fs from 'node:fs';
import type { Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { Refusal } from '../util/errors.js';
import { stampAt } from '../util/file-stamp.js';
import { configPlaces, loadConfig } from '../config/load.js';
import { Workspace } from '../workspace/workspace.js';
import type { Logger } from './log.js';
import { trouble, type SelfAlerts } from './self-alerts.js';

/** An editor empties a file before it fills it, and an empty configuration is a valid one. */
const STILL_FOR = 200;
/** The fault may lie in a layout file that is not yet known to be one of the sources. */
const RETRY_BROKEN_AFTER = 2000;

/** The last good configuration. It notices edits to it, and to the files that the layouts were made from. */
export class ConfigLoader {
  config: Config;
  /** Each file's stamp when it was last read. */
  #read = new Map<string, string>();
  #seen = '';
  #seenAt = 0;
  #retryAt = Infinity;

  constructor(
    private readonly place: Place,
    private readonly selfAlerts: SelfAlerts,
    private readonly log: Logger,
  ) {
    this.config = this.#load();
  }

  newTeam(): Workspace {
    return new Workspace(this.place, this.config);
  }

  /** Takes up an edit once it has stopped changing. Returns whether there is a new configuration. */
  reload(now: number): boolean {
    const stamps = Array.from(this.#read.keys(), (file) => stampAt(file)).join();
    if (stamps !== this.#seen) [this.#seen, this.#seenAt] = [stamps, performance.now()];
    const isDue = stamps !== [...this.#read.values()].join() || performance.now() >= this.#retryAt;
    if (!isDue || performance.now() - this.#seenAt < STILL_FOR) return false;
    // A file that has gone with the whole root has not been edited, and its notify targets are needed now.
    if (!fs.existsSync(this.place.root) || fs.readdirSync(this.place.root).length === 0) return false;
    try {
      this.config = this.#load();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.selfAlerts.set('configuration', trouble.config(error), now);
      this.#retryAt = performance.now() + RETRY_BROKEN_AFTER;
      return false;
    }
    this.#retryAt = Infinity;
    this.selfAlerts.set('configuration', undefined, now);
    this.log.info('The configuration has changed, and is applied.');
    return true;
  }

  #load(): Config {
    // Stamps are taken before the reading, so that an edit in between is read again.
    this.#read = new Map([...configPlaces(this.place), ...this.#read.keys()].map((file) => [file, stampAt(file)]));
    const config = loadConfig(this.place);
    for (const file of new Workspace(this.place, config).chosen.sources)
      if (!this.#read.has(file)) this.#read.set(file, stampAt(file));
    return config;
  }
}
