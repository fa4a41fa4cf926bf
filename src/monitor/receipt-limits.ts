import fs from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../model/multimap.js';
import { DAY } from '../model/time.js';
import { addresseeOf, type Receipts } from '../observe/receipts.js';

const KEPT_FOR = 14 * DAY;
const KEPT_OF_A_KIND = 10;

/** Only the last words on a unit or an agent matter, and a verdict that rests on a receipt remembers it. */
export function pruneReceipts({ folder, byFile }: Receipts, now: number): void {
  const groups = groupBy(byFile, ([, receipt]) =>
    receipt ? `${addresseeOf(receipt)} ${receipt.kind} ${String(receipt.subagent === undefined)}` : '',
  );
  for (const group of groups.values()) {
    group.sort(([, a], [, b]) => (b?.at ?? 0) - (a?.at ?? 0));
    for (const [nth, [name, receipt]] of group.entries()) {
      if (nth >= KEPT_OF_A_KIND || (receipt && receipt.at < now - KEPT_FOR))
        fs.rmSync(join(folder, name), { force: true, recursive: true });
    }
  }
}
