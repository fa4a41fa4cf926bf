import { runChecks } from './team-checks.js';
import { Refusal } from '../util/errors.js';
import type { Assessment, Report } from '../model/report.js';
import { forEachYielding, type Progress } from '../util/yield.js';
import { noLayoutAdvice } from '../workspace/no-layout.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Store } from '../store/store.js';
import { shown } from '../store/units.js';
import { Assessor, shownResult } from './assessor.js';

const collator = new Intl.Collator('en', { numeric: true });
const inOrder = <One extends Assessment>(units: One[]): One[] =>
  units.sort(
    (a, b) =>
      collator.compare(a.layout, b.layout) || collator.compare(a.id, b.id) || collator.compare(a.brief, b.brief),
  );

/** The names of the layouts in use. A team on record keeps its layouts while their folders are away. */
export function layoutsInUse(workspace: Workspace, store: Store): string[] {
  const [fitting, recorded] = [workspace.layouts(), store.meta.get('layouts') ?? []];
  const names = workspace.chosen.layouts
    .filter((layout) => fitting.includes(layout) || recorded.includes(layout.name))
    .map(({ name }) => name);
  if (names.length === 0) throw new Refusal(noLayoutAdvice(workspace));
  return names;
}

/** Judges every unit once, using what is on record. It runs no team check, and writes nothing. */
export async function judgeOnce(workspace: Workspace, store: Store, now: number, progress?: Progress): Promise<Report> {
  await workspace.scan('all', progress);
  const layouts = layoutsInUse(workspace, store);
  workspace.takeDirty();
  const assessor = new Assessor(workspace, store, now, false);
  const units: Assessment[] = [];
  await forEachYielding(
    [...Array.from(workspace.units.all(), ({ key }) => key), ...assessor.removedKeys()],
    (key) => {
      const unit = shownResult(assessor.unit(key));
      if (unit) units.push(unit);
    },
    (done, total) => progress?.('judging', done, total),
  );
  return {
    schemaVersion: 1,
    layouts,
    units: inOrder(units),
    findings: assessor.teamFindings().found.map(({ finding }) => finding),
  };
}

/** Judges everything once and runs the team checks, using what is on record, and writes nothing. */
export async function auditOnce(workspace: Workspace, store: Store, now: number, progress?: Progress): Promise<Report> {
  const report = await judgeOnce(workspace, store, now, progress);
  const found = await runChecks({ workspace, store, units: report.units, now, recording: false });
  return { ...report, findings: [...report.findings, ...found.map(({ finding }) => finding)] };
}

/** Every unit on record, as people are shown it. */
export async function recordedUnits(store: Store, signal?: AbortSignal): Promise<Assessment[]> {
  const units: Assessment[] = [];
  await forEachYielding(store.units.keys(), ({ key }) => {
    signal?.throwIfAborted();
    const recorded = store.units.get(key);
    if (recorded) units.push(shown(recorded));
  });
  return units;
}

/** What was recorded, in the shape of an audit. */
export function history(store: Store): Report {
  return store.db.view(() => ({
    schemaVersion: 1,
    layouts: store.meta.get('layouts') ?? [],
    units: inOrder(
      store.units.all().map((recorded) => ({ ...shown(recorded), revisions: store.units.revisions(recorded.key) })),
    ),
    findings: store.alerts.ofTeam().flatMap(({ findings }) => findings),
  }));
}
