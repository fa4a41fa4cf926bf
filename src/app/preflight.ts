import fs from 'node:fs';
import { resolve } from 'node:path';
import type { JudgeSettings } from '../model/settings.js';
import { preflightReport, type PreflightReport } from '../report/preflight.js';
import { draftUnit } from '../workspace/draft-brief.js';
import { engineOf } from './engine-and-store.js';
import type { AppContext } from './context.js';
import { findKey, unitNames } from './find-unit.js';

/** How a brief is read. `name` is a unit's id, or the path of a brief, which need not have been dispatched. */
export async function preflight(
  context: AppContext,
  name: string,
): Promise<{ report: PreflightReport; settings: JudgeSettings }> {
  const engine = engineOf(context);
  await engine.refresh({ scan: 'all', progress: context.progress });
  const { workspace } = engine;
  const file = [resolve(name), resolve(context.place.root, name)].find((path) =>
    fs.statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  const path = file === undefined ? name : workspace.disk.relative(fs.realpathSync(file));
  const names = unitNames(workspace);
  const isId = names.some(({ id }) => id === name);
  const isDraft = file !== undefined && !isId && !names.some(({ brief }) => brief === path);
  const dispatched = isDraft
    ? undefined
    : workspace.units.get(findKey(isId ? name : path, names, "Give a unit's id, or the path of a brief."));
  return {
    report: preflightReport(dispatched ?? draftUnit(workspace, file ?? name), workspace.config),
    settings: workspace.config,
  };
}
