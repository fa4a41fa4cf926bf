import { loadConfig } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { Assessor } from '../engine/assessor.js';
import { layoutsInUse, shownResult } from '../engine/audit.js';
import { Engine } from '../engine/engine.js';
import { baseCommit, claimedSince, settingsAt } from '../features/gate/base.js';
import { claimsOf } from '../features/gate/claims.js';
import type { RecordedRefusal } from '../model/refusal.js';
import type { Assessment, Finding, Report } from '../model/report.js';
import { refusingFindings } from '../report/exit-code.js';
import { gateResult } from '../report/gate.js';
import { saveRefusal } from '../store/refusals.js';
import type { Store } from '../store/store.js';
import type { Cache } from '../util/cache.js';
import { Refusal } from '../util/errors.js';
import { iso } from '../util/time.js';
import type { AppContext } from './context.js';
import { withStore } from './engine-and-store.js';
import { findKey, hasUnit, unitNames } from './find-unit.js';

export interface GateRequest {
  /** The units to judge, by any name that `show` takes. */
  ids?: readonly string[];
  /** Instead, those claimed since this commit, whose checks and rules then apply. */
  base?: string;
  strict?: boolean;
  /** Run the checks that have no result yet. Default: true. */
  verify?: boolean;
  /** Record the refusal of a unit that is claimed. */
  record?: boolean;
}

/** An engine that has read the files at `root`, and waits for the checks if it is to `verify`. */
export async function gateEngine(
  context: AppContext,
  root: string,
  config: Config,
  { verify = true, cache }: { verify?: boolean; cache?: Cache },
): Promise<Engine> {
  const engine = new Engine({ root, home: context.place.home }, config, context.layout, cache);
  if (verify) engine.checks.mode = 'wait';
  await engine.refresh({ scan: 'all', progress: context.progress });
  const { failure } = engine.git.repository;
  if (failure !== undefined)
    throw new Refusal(`The work cannot be seen, because git fails: ${failure}. Fix that first.`);
  return engine;
}

/** One unit as the gate finds it. `stopMessage` is the agent's last message, where that is part of the claim. */
export async function judgeAtGate(
  engine: Engine,
  store: Store,
  key: string,
  { strict = false, ...stop }: { strict?: boolean; stopMessage?: string; stopTranscript?: string },
): Promise<Assessment | undefined> {
  const unit = shownResult(await new Assessor(engine, store, Date.now(), false, stop).assess(key));
  return unit && { ...unit, gate: gateResult(unit, strict) };
}

export function refusalOf(key: string, unit: Assessment, findings: readonly Finding[], at: number): RecordedRefusal {
  const { id, layout, agent, attempt } = unit;
  const [codes, reasons] = [[...new Set(findings.map(({ code }) => code))], findings.map(({ message }) => message)];
  return { key, id, layout, agent, attempt, at: iso(at), codes, reasons: reasons.slice(0, 10) };
}

/** A unit that the root does not have may have been planned in the worktree that asks. */
async function namedUnits(
  context: AppContext,
  store: Store,
  { ids = [], verify }: GateRequest,
): Promise<[Engine, string[]]> {
  const config = loadConfig(context.place);
  let engine = await gateEngine(context, context.place.root, config, { verify });
  if (context.worktree !== undefined && !ids.every((id) => hasUnit(id, unitNames(engine.workspace))))
    engine = await gateEngine(context, context.worktree, config, { verify });
  layoutsInUse(engine.workspace, store);
  const names = unitNames(engine.workspace, store);
  return [engine, [...new Set(ids.map((id) => findKey(id, names, '`a7sus4 audit --json` lists them.')))]];
}

async function unitsSince(context: AppContext, ref: string, verify?: boolean): Promise<[Engine, string[]]> {
  const root = context.worktree ?? context.place.root;
  const commit = await baseCommit(root, ref);
  const engine = await gateEngine(
    context,
    root,
    { ...loadConfig(context.place), ...(await settingsAt(root, commit)) },
    { verify },
  );
  return [engine, await claimedSince(engine, commit)];
}

/** Judges some units now, with no grace and as if they were claimed, and says of each whether it is refused. */
export async function gate(context: AppContext, request: GateRequest): Promise<Report> {
  const { ids = [], base, strict = false } = request;
  if (ids.length > 0 === (base !== undefined))
    throw new Refusal('Give the ids of the units to judge, or else a base to judge those claimed since.');
  const refusals: RecordedRefusal[] = [];
  const report = await withStore(context.place, 'read', async (store): Promise<Report> => {
    const [engine, keys] =
      base === undefined ? await namedUnits(context, store, request) : await unitsSince(context, base, request.verify);
    const layouts = layoutsInUse(engine.workspace, store);
    if (engine.workspace.units.size === 0)
      context.warn?.('the layouts in use find no unit at all, so no claim can be refused. `a7sus4 audit` says why.');
    const units: Assessment[] = [];
    for (const key of keys) {
      const [unit, known] = [await judgeAtGate(engine, store, key, { strict }), engine.workspace.units.get(key)];
      if (!unit) continue;
      units.push(unit);
      const findings = refusingFindings(unit, strict);
      if (
        request.record &&
        findings.length > 0 &&
        known &&
        claimsOf(await engine.work.withOwnPaperwork(known)).length > 0
      )
        refusals.push(refusalOf(key, unit, findings, Date.now()));
    }
    return { schemaVersion: 1, layouts, units, findings: [] };
  });
  if (refusals.length > 0) await recordRefusals(context, refusals);
  return report;
}

export const recordRefusals = ({ place }: AppContext, refusals: readonly RecordedRefusal[]): Promise<void> =>
  withStore(place, 'open', (store) =>
    store.db.transaction(() => {
      for (const refusal of refusals) saveRefusal(store, refusal);
    }),
  );
