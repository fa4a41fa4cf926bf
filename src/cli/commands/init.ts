import { Refusal } from '../../util/errors.js';
import { withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

export async function run(
  options: CommonOptions & { hooks?: boolean; gate?: boolean; cli?: string; write?: boolean; dryRun?: boolean },
  dir?: string,
): Promise<number> {
  if (options.write && !options.hooks)
    throw new Refusal('--write goes with --hooks. Plain `a7sus4 init` writes unless given --dry-run.');
  if ((options.gate ?? options.cli) !== undefined && !options.hooks)
    throw new Refusal(`${options.gate ? '--gate' : '--cli'} goes with --hooks.`);
  printResult(await withApp(options, dir, (app) => app.init(options)), options);
  return 0;
}
