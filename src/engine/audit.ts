import { withDecision } from '../model/decision.js';
import type { Assessment, Report } from '../model/report.js';
import { firstClaimsReader } from '../store/first-claims.js';
import { refusalsOf } from '../store/refusals.js';
import type { Store } from '../store/store.js';
import { shown } from '../store/units.js';
import { Refusal } from '../util/errors.js';
import { forEachYielding, yieldIfBusy, type Progress } from '../util/yield.js';
import { noLayoutAdvice } from '../workspace/no-layout.js';
import type { Workspace } from '../workspace/workspace.js';
import { Assessor, type UnitResult } from './assessor.js';
import { Engine } from './engine.js';
import { layoutFindings } from './layout-findings.js';
import { runChecks } from './team-checks.js';

/** Units that are judged together ask git for their files together, and one is judged while another waits. */
const AT_ONCE = 8;

/** Of a larger team, each unit's files are forgotten once it is judged, which saves memory and costs some time. */
const MOST_KEPT = 20_000;

const collator = new Intl.Collator('en', { numeric: true });
const inOrder = <One extends Assessment>(units: One[]): One[] =>
  units.sort(
    (a, b) =>
      collator.compare(a.layout, b.layout) || collator.compare(a.id, b.id) || collator.compare(a.brief, b.brief),
  );

/** A result as people are shown it, with their own decision applied. */
export const shownResult = ({ judgment, recorded }: UnitResult): Assessment | undefined =>
  judgment && withDecision(judgment.assessment, recorded?.decision);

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
export async function judgeOnce(engine: Engine, store: Store, now: number, progress?: Progress): Promise<Report> {
  const { workspace } = engine;
  await engine.refresh({ scan: 'all', progress });
  const layouts = layoutsInUse(workspace, store);
  const assessor = new Assessor(engine, store, now, false);
  const keys = [...workspace.units.summaries().map(({ key }) => key), ...assessor.removedKeys()];
  const withFirstClaims = firstClaimsReader(store);
  const units: Assessment[] = [];
  // Checks run in the order of the units.
  const atOnce = engine.checks.mode === 'wait' ? 1 : AT_ONCE;
  for (let done = 0; done < keys.length; done += atOnce) {
    for (const result of await Promise.all(keys.slice(done, done + atOnce).map((key) => assessor.assess(key)))) {
      const unit = shownResult(result);
      if (unit) units.push(withFirstClaims(result.key, unit));
      if (keys.length > MOST_KEPT) workspace.release(result.key);
    }
    if (await yieldIfBusy()) progress?.('judging', Math.min(done + atOnce, keys.length), keys.length);
  }
  return {
    schemaVersion: 1,
    layouts,
    units: inOrder(units),
    findings: layoutFindings(engine, store, now, false).found.map(({ finding }) =>
      store.acknowledgements.apply(finding),
    ),
  };
}

/** Judges everything once and runs the team checks, using what is on record, and writes nothing. */
export async function auditOnce(engine: Engine, store: Store, now: number, progress?: Progress): Promise<Report> {
  const report = await judgeOnce(engine, store, now, progress);
  const found = await runChecks({ workspace: engine.workspace, store, units: report.units, now, recording: false });
  return { ...report, findings: [...report.findings, ...found.map(({ finding }) => finding)] };
}

/** Every unit on record, as people are shown it. */
export async function recordedUnits(store: Store, signal?: AbortSignal): Promise<Assessment[]> {
  const withFirstClaims = firstClaimsReader(store);
  const units: Assessment[] = [];
  await forEachYielding(store.units.keys(), ({ key }) => {
    signal?.throwIfAborted();
    const recorded = store.units.get(key);
    if (recorded) units.push(withFirstClaims(key, shown(recorded)));
  });
  return units;
}

/** What was recorded, in the shape of an audit. */
export function history(store: Store): Report {
  const withFirstClaims = firstClaimsReader(store);
  return store.db.view(() => ({
    schemaVersion: 1,
    layouts: store.meta.get('layouts') ?? [],
    units: inOrder(
      store.units.all().map((recorded) => ({
        ...withFirstClaims(recorded.key, shown(recorded)),
        revisions: store.units.revisions(recorded.key),
        refusals: refusalsOf(store, recorded.key),
      })),
    ),
    findings: store.alerts.ofTeam().flatMap(({ findings }) => findings),
  }));
}
