import fs from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Engine } from '../engine/engine.js';
import { RepositoryView } from '../evidence/work/repository-view.js';
import { isWorkExpected, textsOf } from '../evidence/work/texts.js';
import { parseContent } from '../layouts/content.js';
import { matchPath } from '../layouts/layout.js';
import { misspeltKeys } from '../layouts/misspelt-keys.js';
import type { JudgeSettings } from '../model/settings.js';
import type { Unit } from '../model/unit.js';
import { Disk } from '../workspace/disk.js';
import { preflightReport, type BriefContext, type PreflightReport } from '../report/preflight.js';
import { draftUnit } from '../workspace/draft-brief.js';
import { engineOf } from './engine-and-store.js';
import type { AppContext } from './context.js';
import { findKey, unitNames } from './find-unit.js';

/** `file` is the brief's real path. A draft may lie outside the root, and where no rule of its layout looks. */
async function briefContext({ workspace, git, hooks }: Engine, unit: Unit, file: string): Promise<BriefContext> {
  const layout = workspace.layoutOf(unit);
  const rule =
    matchPath(layout, unit.brief.path).find((match) => match.rule.role === 'brief')?.rule ??
    layout.rules.find(({ role }) => role === 'brief');
  const disk = new Disk(dirname(file));
  const entry = disk.look(basename(file));
  const text = entry.kind === 'file' && unit.brief.text === undefined ? disk.readSmall(entry)?.text : undefined;
  const parsed = rule && text !== undefined ? parseContent({ layout, rule, captures: {} }, file, text) : undefined;
  const content = parsed?.ok ? parsed : undefined;
  const brief =
    content?.body === undefined ? unit.brief : { ...unit.brief, text: content.body, line: content.bodyLine };
  // Only the brief counts, as it does before the dispatch.
  const texts = { ...textsOf(workspace)({ ...unit, brief }), claims: [] };
  return {
    isInGit: (await new RepositoryView(workspace, git.repository, hooks).state()) !== undefined,
    isWorkExpected: isWorkExpected(texts, layout, false),
    forbids: texts.orders.forbids,
    misspeltKeys: rule && content ? misspeltKeys(rule, content.fields) : [],
  };
}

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
  const unit = dispatched ?? draftUnit(workspace, file ?? name);
  const source = dispatched ? resolve(context.place.root, unit.brief.path) : fs.realpathSync(file ?? name);
  return {
    report: preflightReport(unit, workspace.config, await briefContext(engine, unit, source)),
    settings: workspace.config,
  };
}
