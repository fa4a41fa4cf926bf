import fs from 'node:fs';
import { resolve } from 'node:path';
import { choose } from '../cli/choose.js';
import type { Progress } from '../observe/breath.js';
import { draftUnit } from '../observe/draft.js';
import type { Team } from '../observe/team.js';
import { preflightReport, type PreflightReport } from '../report/preflight.js';

/** How a brief is read. `name` is a unit's id, or the path of a brief, which need not have been dispatched. */
export async function preflightBrief(team: Team, name: string, progress?: Progress): Promise<PreflightReport> {
  await team.scan('all', progress);
  team.takeDirty();

  const file = [resolve(name), resolve(team.place.root, name)].find((path) =>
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
  return preflightReport(unit, team.config);
}
