import { pageBlocks, unitPage } from '../../report/unit-page.js';
import { timeOption, withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

export async function run(options: CommonOptions & { now?: string }, name = ''): Promise<number> {
  const now = timeOption('--now', options.now);
  const { unit, revisions, advice } = await withApp(options, undefined, (app) => app.unit(name, now));
  if (options.json) printJson({ ...unit, revisions, advice });
  else print(pageBlocks(unitPage(unit, { revisions, advice })));
  return 0;
}
