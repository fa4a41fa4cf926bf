import { Refusal } from '../../util/errors.js';
import { withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

export async function run(
  options: CommonOptions & { hooks?: boolean; write?: boolean; dryRun?: boolean },
  dir?: string,
): Promise<number> {
  if (options.write && !options.hooks)
    throw new Refusal('--write goes with --hooks. Plain `a7sus4 init` writes unless given --dry-run.');
  printResult(await withApp(options, dir, (app) => app.init(options)), options);
  return 0;
}
