import { pageBlocks, unitPage } from '../../report/unit-page.js';
import { timeOption, withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

export async function run(options: CommonOptions & { now?: string }, name = ''): Promise<number> {
  const now = timeOption('--now', options.now);
  const { unit, ...details } = await withApp(options, undefined, (app) => app.unit(name, now));
  if (options.json) printJson({ ...unit, ...details });
  else print(pageBlocks(unitPage(unit, details)));
  return 0;
}
