import { preflightBrief } from '../../audit/preflight-brief.js';
import { loadConfig } from '../../observe/config.js';
import { Team } from '../../observe/team.js';
import { preflightStory } from '../../report/preflight.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

export async function run(options: CommonOptions & { layout?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const team = new Team(place, loadConfig(place), options.layout);
  const report = await withProgress((progress) => preflightBrief(team, name, progress));
  if (options.json) printJson(report);
  else print(preflightStory(report, team.config));
  return Number(report.mode !== 'live-monitor');
}
