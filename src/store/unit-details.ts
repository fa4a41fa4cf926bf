import type { UnitDetails } from '../report/unit-page.js';
import { adviceOn } from './advice.js';
import { refusalsOf } from './refusals.js';
import type { Store } from './store.js';

/** All that is on record of a unit, besides its assessment. */
export const detailsOf = (store: Store, key: string | undefined): UnitDetails =>
  key === undefined
    ? { revisions: [] }
    : { revisions: store.units.revisions(key), refusals: refusalsOf(store, key), advice: adviceOn(store, key) };
