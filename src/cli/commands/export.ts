import { withStore } from '../../app/with-store.js';
import { loadConfig } from '../../config/load.js';
import { history, judgeOnce } from '../../engine/audit.js';
import { Engine } from '../../engine/engine.js';
import { rowsOf, toCsv, toJsonLines } from '../../features/dataset/export.js';
import { Refusal } from '../../util/errors.js';
import { placeFrom, type CommonOptions } from '../options.js';
import { printJson, warn, withProgress } from '../output.js';

export async function run(options: CommonOptions & { format?: 'jsonl' | 'csv' }, dir?: string): Promise<number> {
  if (options.json && options.format) throw new Refusal('--json and --format both choose the format. Give one.');
  const place = placeFrom(options, dir);
  const report = await withStore(place, 'read', async (store) => {
    const recorded = history(store);
    if (recorded.layouts.length > 0) return recorded;
    const engine = new Engine(place, loadConfig(place));
    const audited = await withProgress((progress) => judgeOnce(engine, store, Date.now(), progress));
    warn('Nothing has been recorded on this home, so this is one audit of the files as they are now.');
    return audited;
  });
  const rows = rowsOf(report);
  if (options.json) printJson(rows);
  else process.stdout.write(options.format === 'csv' ? toCsv(rows) : toJsonLines(rows));
  return 0;
}
