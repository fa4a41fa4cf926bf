import fs from 'node:fs';
import { resolve } from 'node:path';
import { draftUnit } from '../../observe/draft.js';
import { loadConfig } from '../../observe/config.js';
import { Team } from '../../observe/team.js';
import { preflightReport, preflightStory } from '../../report/preflight.js';
import { choose } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

export async function run(options: CommonOptions & { layout?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const team = new Team(place, loadConfig(place), options.layout);
  await withProgress((progress) => team.scan('all', progress));
  team.takeDirty();

  const file = [resolve(name), resolve(place.root, name)].find((path) =>
    fs.statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  const path = file === undefined ? name : team.disk.relative(fs.realpathSync(file));
  const units = Array.from(team.roster.all(), (unit) => ({
    unit,
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief.path,
  }));
  const isDraft = file !== undefined && !units.some(({ id, brief }) => brief === path || id === name);
  const unit = isDraft
    ? draftUnit(team, file)
    : choose(units.some(({ id }) => id === name) ? name : path, units, "Give a unit's id, or the path of a brief.")
        .unit;

  const report = preflightReport(unit, team.config);
  if (options.json) printJson(report);
  else print(preflightStory(report, team.config));
  return Number(report.mode !== 'live-monitor');
}
