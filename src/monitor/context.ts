import type { Place } from '../config/places.js';
import type { DueQueue } from './due-queue.js';
import type { Logger } from './log.js';
import type { SelfAlerts } from './self-alerts.js';

/** What the parts of one monitor share. */
export interface MonitorContext {
  place: Place;
  log: Logger;
  signal: AbortSignal;
  /** The wall clock. */
  now: () => number;
  queue: DueQueue;
  selfAlerts: SelfAlerts;
}
