import { preflightBrief } from '../../app/preflight.js';
import { loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { preflightStory } from '../../report/preflight.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

export async function run(options: CommonOptions & { layout?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const workspace = new Workspace(place, loadConfig(place), options.layout);
  const report = await withProgress((progress) => preflightBrief(workspace, name, progress));
  if (options.json) printJson(report);
  else print(preflightStory(report, workspace.config));
  return Number(report.mode !== 'live-monitor');
}
