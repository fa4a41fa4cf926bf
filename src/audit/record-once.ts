import { deliverNow } from '../deliver/deliver-now.js';
import { SECOND } from '../model/time.js';
import type { Progress } from '../observe/breath.js';
import type { Team } from '../observe/team.js';
import { takeLock } from '../store/lock.js';
import type { Store } from '../store/store.js';
import { Recorder } from './recorder.js';

/**
 * Records and routes one pass, as the monitor would. Returns what could not be notified, or nothing at all if another
 * process has the lock, and so is doing the same already.
 */
export async function recordOnce(
  team: Team,
  store: Store,
  now: number,
  progress?: Progress,
): Promise<string[] | undefined> {
  const lock = takeLock(team.place, SECOND);
  if (!lock) return undefined;
  try {
    await new Recorder(team, store, { clock: () => now, live: false, progress }).pass();
    return await deliverNow(team.place, team.config, store, now);
  } finally {
    lock.release();
  }
}
