import { deliverNow } from '../deliver/deliver-now.js';
import { recordOnce } from '../engine/record-once.js';
import type { Assessment, Decision } from '../model/report.js';
import { takeLock } from '../store/lock.js';
import { shown } from '../store/units.js';
import { Refusal } from '../util/errors.js';
import type { AppContext } from './context.js';
import { findKey, unitNames } from './find-unit.js';
import { engineOf, withStore } from './engine-and-store.js';

/** Records a person's decision on a unit: an acknowledgement or, with a verdict, an override. */
export async function decide(
  context: AppContext,
  name: string,
  { verdict, reason }: Pick<Decision, 'verdict' | 'reason'>,
): Promise<Assessment> {
  const { place, warn } = context;
  const engine = engineOf(context);
  await engine.refresh({ scan: 'all' });
  const names = await withStore(place, 'read', (store) => unitNames(engine.workspace, store));
  const key = findKey(name, names, '`a7sus4 audit` shows those that need attention.');

  return withStore(place, 'open', async (store) => {
    // The decision is on the unit as it is now, which with no monitor running may not be on record yet.
    await recordOnce(engine, store, Date.now());
    const decided = store.db.transaction(() => {
      const before = store.units.get(key);
      if (!before) throw new Refusal(`The monitor has not recorded ${name} yet. Try again in a moment.`);
      if (!verdict && shown(before).findings.length === 0)
        throw new Refusal(`${name} has no finding to acknowledge. To change its verdict, use \`override\`.`);
      return (
        store.units.decide(key, { kind: verdict ? 'override' : 'ack', verdict, reason }, Date.now()) ?? shown(before)
      );
    });
    const lock = takeLock(place, 0);
    try {
      for (const message of lock ? await deliverNow(place, engine.workspace.config, store, Date.now()) : [])
        warn?.(message);
    } finally {
      lock?.release();
    }
    return decided;
  });
}
