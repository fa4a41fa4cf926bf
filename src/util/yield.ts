import { setImmediate } from 'node:timers/promises';

export type Progress = (stage: 'reading' | 'judging', done: number, total: number) => void;

const LONGEST_BLOCK_MS = 25;

let yieldedAt = 0;

/** Lets signals, timers and file events be served, if they have waited long enough. Returns whether they had. */
export async function yieldIfBusy(): Promise<boolean> {
  if (performance.now() - yieldedAt < LONGEST_BLOCK_MS) return false;
  await setImmediate();
  yieldedAt = performance.now();
  return true;
}

/** Visits each item, pausing often enough that signals, timers and file events are served meanwhile. */
export async function forEachYielding<Item>(
  items: readonly Item[],
  visit: (item: Item) => void,
  report?: (done: number, total: number) => void,
): Promise<void> {
  let since = performance.now();
  for (const [index, item] of items.entries()) {
    visit(item);
    if (performance.now() - since < LONGEST_BLOCK_MS) continue;
    report?.(index + 1, items.length);
    await setImmediate();
    since = performance.now();
  }
}
