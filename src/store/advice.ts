import type { Advice } from '../report/unit-page.js';
import type { KeyValueTable } from './key-value-table.js';
import type { Store } from './store.js';
import { signatureOf, type Recorded } from './units.js';

export interface StoredAdvice extends Omit<Advice, 'outdated'> {
  /** What the unit's judgment was when the advice was asked for. */
  revision: string;
}

export const adviceTable = (store: Store): KeyValueTable<StoredAdvice> => store.table('advice');

/** A person's decision is left out: it changes nothing that the adviser was shown. */
export const revisionOf = ({ judgment }: Recorded): string => signatureOf(judgment.assessment);

/** The second context's latest advice on a unit. */
export function adviceOn(store: Store, key: string): Advice | undefined {
  const stored = adviceTable(store).get(key);
  const recorded = stored && store.units.get(key);
  if (!stored || !recorded) return undefined;
  const { attempt, at, text, revision } = stored;
  return { attempt, at, text, outdated: revision !== revisionOf(recorded) };
}
