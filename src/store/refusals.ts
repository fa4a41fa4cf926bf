import type { GateRefusal, RecordedRefusal } from '../model/refusal.js';
import { logLine } from '../report/work-log.js';
import { groupBy } from '../util/collections.js';
import { compare } from '../util/words.js';
import type { KeyValueTable } from './key-value-table.js';
import type { Store } from './store.js';

/** By the unit's key, oldest first. */
const tableIn = (store: Store): KeyValueTable<RecordedRefusal[]> => store.table('refusals');

/** Every refusal of the gate's, oldest first. */
export const recordedRefusals = (store: Store): RecordedRefusal[] =>
  tableIn(store)
    .values()
    .flat()
    .sort((a, b) => compare(a.at, b.at));

export const refusalsByKey = (store: Store): Map<string, RecordedRefusal[]> =>
  groupBy(recordedRefusals(store), ({ key }) => key);

/** One unit's, as reports give them. Nothing, if it has none. */
export const refusalsOf = (store: Store, key: string): GateRefusal[] | undefined =>
  tableIn(store)
    .get(key)
    ?.map(({ at, attempt, codes, reasons }) => ({ at, attempt, codes, reasons }));

/** Records a refusal, and queues its line in the work-log. Call it inside a transaction. */
export function saveRefusal(store: Store, refusal: RecordedRefusal): void {
  const { key, id, agent, attempt, reasons } = refusal;
  const [table, at] = [tableIn(store), Date.parse(refusal.at)];
  table.set(key, [...(table.get(key) ?? []), refusal]);
  const who = `${agent === null ? '' : `${agent}, `}attempt ${attempt}`;
  store.pending.addLine(at, logLine([{ code: id }, ` (${who}) refused at the gate: ${reasons.join(' ')}`], at));
  if (store.units.has(key)) store.pending.addPage('unit', key);
}
