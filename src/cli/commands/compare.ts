import { withStore } from '../../app/with-store.js';
import { history } from '../../engine/audit.js';
import { comparisonReport } from '../../features/dataset/compare-report.js';
import { compareWith } from '../../features/dataset/compare.js';
import { readExport } from '../../features/dataset/read-export.js';
import { Refusal } from '../../util/errors.js';
import { countOption, placeFrom, sinceOption, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

interface Options extends CommonOptions {
  since?: string;
  threshold: string;
  minUnits: string;
}

function percentOption(written: string): number {
  const percent = /^\d+(\.\d+)?%?$/.test(written) ? parseFloat(written) : NaN;
  // 0.95 would be a bar of under one per cent, which nobody means.
  if (percent > 1 && percent <= 100) return percent;
  throw new Refusal(`--threshold: "${written}" is no percentage above 1 and up to 100. Write one such as 95.`);
}

export async function run(options: Options, file = ''): Promise<number> {
  const bar = {
    since: options.since === undefined ? -Infinity : sinceOption(options.since, Date.now()),
    threshold: percentOption(options.threshold),
    minUnits: countOption('--min-units', options.minUnits),
  };
  const rows = readExport(file);
  const { units } = await withStore(placeFrom(options), 'read', history);
  if (units.length === 0)
    throw new Refusal('No unit is on record here to compare with. Run `a7sus4 watch`, or `a7sus4 audit --record`.');
  const result = compareWith(units, rows, bar);
  if (options.json) printJson({ schemaVersion: 1, ...result });
  else print(comparisonReport(result));
  return Number(!result.mayRetire);
}
