import { CAPABILITIES } from '../checks/check.js';
import { checksOf, cleared, runEach, saveOutcomes, switchedOn, takeNotes } from '../checks/run.js';
import { deliverNow } from '../deliver/deliver-now.js';
import { SECOND } from '../model/time.js';
import type { Progress } from '../observe/breath.js';
import type { Team } from '../observe/team.js';
import { takeLock } from '../store/lock.js';
import type { Store } from '../store/store.js';
import { recordedUnits } from './once.js';
import { Recorder } from './recorder.js';

async function recordChecks(team: Team, store: Store, now: number): Promise<void> {
  store.db.transaction(() => takeNotes(team, store));
  // A look at one layout cannot say that what was found in the others is over.
  if (team.chosen.partial) return;
  const on = switchedOn(team.config);
  const off = CAPABILITIES.filter((capability) => !on.includes(capability));
  const outcomes = await runEach(checksOf(on), {
    team,
    store,
    units: await recordedUnits(store),
    now,
    recording: true,
  });
  store.db.transaction(() => saveOutcomes(store, [...outcomes, ...cleared(checksOf(off))], now));
}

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
    await recordChecks(team, store, now);
    return await deliverNow(team.place, team.config, store, now);
  } finally {
    lock.release();
  }
}
