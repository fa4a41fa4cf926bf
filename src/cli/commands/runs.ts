import { sinceOption, timeOption, withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

interface Options extends CommonOptions {
  since: string;
  now?: string;
  all?: boolean;
}

export async function run(options: Options, ...given: string[]): Promise<number> {
  const now = timeOption('--now', options.now);
  const period = { since: sinceOption(options.since, now), now, all: options.all };
  printResult(await withApp(options, undefined, (app) => app.runs(given, period)), options);
  return 0;
}
