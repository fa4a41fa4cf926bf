import { sinceOption, timeOption, withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

export async function run(options: CommonOptions & { since: string; now?: string }, dir?: string): Promise<number> {
  const now = timeOption('--now', options.now);
  const since = sinceOption(options.since, now);
  printResult(await withApp(options, dir, (app) => app.review(since, now)), options);
  return 0;
}
