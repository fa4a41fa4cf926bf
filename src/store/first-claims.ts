import { withFirstClaims } from '../judge/first-claims.js';
import type { Assessment } from '../model/report.js';
import { refusalsByKey } from './refusals.js';
import type { Store } from './store.js';

/** A function that adds to a unit what the record has on its first claims. */
export function firstClaimsReader(
  store: Store,
  refusals = refusalsByKey(store),
): (key: string, unit: Assessment) => Assessment {
  return (key, unit) => withFirstClaims(unit, store.units.revisions(key), refusals.get(key) ?? []);
}
