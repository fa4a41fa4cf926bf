import { Refusal } from '../../util/errors.js';
import { countOption, sinceOption, withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

interface Options extends CommonOptions {
  since?: string;
  threshold: string;
  minUnits: string;
}

function percentOption(written: string): number {
  const percent = /^\d+(\.\d+)?%?$/.test(written) ? parseFloat(written) : NaN;
  // 0.95 would be a threshold of under one per cent, which nobody means.
  if (percent > 1 && percent <= 100) return percent;
  throw new Refusal(`--threshold: "${written}" is no percentage above 1 and up to 100. Write one such as 95.`);
}

export async function run(options: Options, file = ''): Promise<number> {
  const conditions = {
    since: options.since === undefined ? -Infinity : sinceOption(options.since, Date.now()),
    threshold: percentOption(options.threshold),
    minUnits: countOption('--min-units', options.minUnits),
  };
  const result = await withApp(options, undefined, (app) => app.compare(file, conditions));
  printResult(result, options);
  return Number(!result.json.mayRetire);
}
