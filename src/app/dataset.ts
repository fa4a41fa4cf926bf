import { history, judgeOnce } from '../engine/audit.js';
import { comparisonReport } from '../features/dataset/compare-report.js';
import { compareWith } from '../features/dataset/compare.js';
import { rowsOf, toCsv, toJsonLines } from '../features/dataset/export.js';
import { readExport } from '../features/dataset/read-export.js';
import { Refusal } from '../util/errors.js';
import type { AppContext, Printable } from './context.js';
import { engineOf, withStore } from './engine-and-store.js';

/** The record as a dataset with one row for each unit or, where nothing is on record, one audit. */
export async function exportUnits(context: AppContext, format: 'json' | 'jsonl' | 'csv'): Promise<string | object[]> {
  const report = await withStore(context.place, 'read', async (store) => {
    const recorded = history(store);
    if (recorded.layouts.length > 0) return recorded;
    const audited = await judgeOnce(engineOf(context), store, Date.now(), context.progress);
    context.warn?.('Nothing has been recorded on this home, so this is one audit of the files as they are now.');
    return audited;
  });
  const rows = rowsOf(report);
  return format === 'json' ? rows : (format === 'csv' ? toCsv : toJsonLines)(rows);
}

/** Compares another auditor's export with the record. */
export async function compare(
  { place }: AppContext,
  file: string,
  conditions: Parameters<typeof compareWith>[2],
): Promise<Printable<{ mayRetire: boolean }>> {
  const rows = readExport(file);
  const { units } = await withStore(place, 'read', history);
  if (units.length === 0)
    throw new Refusal('No unit is on record here to compare with. Run `a7sus4 watch`, or `a7sus4 audit --record`.');
  const json = { schemaVersion: 1, ...compareWith(units, rows, conditions) };
  return { json, blocks: comparisonReport(json) };
}
