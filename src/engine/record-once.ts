import { deliverNow } from '../deliver/deliver-now.js';
import { CAPABILITIES } from '../model/finding.js';
import { takeLock } from '../store/lock.js';
import type { Store } from '../store/store.js';
import { SECOND } from '../util/time.js';
import type { Progress } from '../util/yield.js';
import type { Workspace } from '../workspace/workspace.js';
import { recordedUnits } from './audit.js';
import { Engine } from './engine.js';
import { Recorder } from './recorder.js';
import { checksOf, cleared, runEach, saveOutcomes, switchedOn, takeNotes } from './team-checks.js';

async function recordChecks(workspace: Workspace, store: Store, now: number): Promise<void> {
  store.db.transaction(() => takeNotes(workspace, store));
  // A look at one layout cannot say that what was found in the others is over.
  if (workspace.chosen.partial) return;
  const on = switchedOn(workspace.config);
  const off = CAPABILITIES.filter((capability) => !on.includes(capability));
  const outcomes = await runEach(checksOf(on), {
    workspace,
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
  engine: Engine,
  store: Store,
  now: number,
  progress?: Progress,
): Promise<string[] | undefined> {
  const { workspace } = engine;
  const lock = takeLock(workspace.place, SECOND);
  if (!lock) return undefined;
  try {
    await new Recorder(engine, store, { clock: () => now, live: false, progress }).pass();
    await recordChecks(workspace, store, now);
    return await deliverNow(workspace.place, workspace.config, store, now);
  } finally {
    lock.release();
  }
}
