import { Assessor } from '../engine/assessor.js';
import { layoutsInUse, shownResult } from '../engine/audit.js';
import type { Assessment } from '../model/report.js';
import type { UnitDetails } from '../report/unit-page.js';
import { detailsOf } from '../store/unit-details.js';
import { firstClaimsReader } from '../store/first-claims.js';
import { Refusal } from '../util/errors.js';
import type { AppContext } from './context.js';
import { findKey, unitNames } from './find-unit.js';
import { engineOf, withStore } from './engine-and-store.js';

/** Judges one unit, and adds what is on record of it. */
export async function unit(
  context: AppContext,
  name: string,
  now = Date.now(),
): Promise<{ unit: Assessment } & UnitDetails> {
  const engine = engineOf(context);
  await engine.refresh({ scan: 'all', progress: context.progress });
  return withStore(context.place, 'read', async (store) => {
    layoutsInUse(engine.workspace, store);
    const key = findKey(name, unitNames(engine.workspace, store), '`a7sus4 audit --json` lists them.');
    const judged = shownResult(await new Assessor(engine, store, now, false).assess(key));
    if (!judged) throw new Refusal(`There is no unit "${name}".`);
    return { unit: firstClaimsReader(store)(key, judged), ...detailsOf(store, key) };
  });
}
