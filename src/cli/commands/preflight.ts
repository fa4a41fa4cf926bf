import { preflightStory } from '../../report/preflight.js';
import { withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

export async function run(options: CommonOptions & { layout?: string }, name = ''): Promise<number> {
  const { report, settings } = await withApp(options, undefined, (app) => app.preflight(name));
  if (options.json) printJson(report);
  else print(preflightStory(report, settings));
  return Number(report.mode !== 'live-monitor');
}
