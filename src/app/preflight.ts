import fs from 'node:fs';
import { resolve } from 'node:path';
import { choose } from '../cli/choose.js';
import type { Progress } from '../util/yield.js';
import { draftUnit } from '../workspace/draft-brief.js';
import type { Workspace } from '../workspace/workspace.js';
import { preflightReport, type PreflightReport } from '../report/preflight.js';

/** How a brief is read. `name` is a unit's id, or the path of a brief, which need not have been dispatched. */
export async function preflightBrief(
  workspace: Workspace,
  name: string,
  progress?: Progress,
): Promise<PreflightReport> {
  await workspace.scan('all', progress);
  workspace.takeDirty();

  const file = [resolve(name), resolve(workspace.place.root, name)].find((path) =>
    fs.statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  const path = file === undefined ? name : workspace.disk.relative(fs.realpathSync(file));
  const units = Array.from(workspace.units.all(), (unit) => ({
    unit,
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief.path,
  }));
  const isDraft = file !== undefined && !units.some(({ id, brief }) => brief === path || id === name);
  const unit = isDraft
    ? draftUnit(workspace, file)
    : choose(units.some(({ id }) => id === name) ? name : path, units, "Give a unit's id, or the path of a brief.")
        .unit;
  return preflightReport(unit, workspace.config);
}
