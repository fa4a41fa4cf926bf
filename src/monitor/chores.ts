import type { Team } from '../observe/team.js';
import type { Store } from '../store/store.js';
import type { SessionHooks } from './session.js';
import type { Troubles } from './troubles.js';

/** Runs the slow checks and chores on a schedule that survives restarts, beside the cycles and never inside one. */
export class Chores {
  constructor(
    readonly team: Team,
    readonly store: Store,
    readonly troubles: Troubles,
    readonly hooks: SessionHooks,
  ) {}

  /** Starts whatever is due. */
  tick(): void {
    return;
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
