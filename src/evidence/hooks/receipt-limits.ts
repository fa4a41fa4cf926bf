import fs from 'node:fs';
import { join } from 'node:path';
import { seriesOf, namesToPrune } from './receipt-files.js';
import { HOUR } from '../../util/time.js';
import type { Receipts } from './receipts.js';

/** Applies the hook's own limits while no hook fires, and clears out files that are no receipts. */
export function pruneReceipts({ folder, byFile }: Receipts, now: number): void {
  // One that could not be read is kept as long as few are: the fault may be the reader's.
  const files = Array.from(byFile, ([name, receipt]) =>
    receipt ? { name, at: receipt.at, series: seriesOf(receipt) } : { name, at: now - HOUR, series: '' },
  );
  for (const name of namesToPrune(files, now)) {
    try {
      fs.rmSync(join(folder, name), { force: true, recursive: true });
    } catch {
      // An agent that runs as another user may leave receipts that cannot be removed, which must not fail a cycle.
    }
  }
}
