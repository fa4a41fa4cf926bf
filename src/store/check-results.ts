import type { CheckRun } from '../model/checks.js';
import type { KeyValueTable } from './key-value-table.js';
import type { Store } from './store.js';

export interface StoredRun {
  run: CheckRun;
  at: number;
  /** For a failure, the folders whose dependencies it used and what they held. An install there outdates it. */
  shared?: { folders: string[]; installed: string };
}

const MOST_KEPT = 2000;

/** By the check's definition and the tree that it ran on. */
export const checkResults = (store: Store): KeyValueTable<StoredRun> => store.table('check-results');

export function saveCheckResult(store: Store, key: string, result: StoredRun): void {
  const table = checkResults(store);
  store.db.transaction(() => {
    table.set(key, result);
    const newestFirst = table.entries().sort(([, a], [, b]) => b.at - a.at);
    for (const [old] of newestFirst.slice(MOST_KEPT)) table.delete(old);
  });
}
