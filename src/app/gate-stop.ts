import { loadConfig } from '../config/load.js';
import type { Engine } from '../engine/engine.js';
import { fileReceipt } from '../evidence/hooks/receipt-files.js';
import { gateCache, noteEmptyStop } from '../features/gate/last-stop.js';
import { sessionSoFar } from '../features/gate/session.js';
import { newlyClaimed, newlyClaimedInOwnWorktree, unitsClaimedBy } from '../features/gate/stop-units.js';
import type { Receipt } from '../model/receipt.js';
import type { Assessment, Finding } from '../model/report.js';
import { refusingFindings } from '../report/exit-code.js';
import { refusalText } from '../report/gate.js';
import { isUnreadable, raisedOn } from '../rules/traits.js';
import { recordedRefusals } from '../store/refusals.js';
import type { AppContext } from './context.js';
import { withStore } from './engine-and-store.js';
import { gateEngine, judgeAtGate, recordRefusals, refusalOf } from './gate.js';

export interface Stop {
  /** Already filed, and of the kind that is a claim. */
  receipt: Receipt;
  message?: string;
  /** When the session, or the subagent, began. */
  beganAt?: number;
  strict?: boolean;
}

/** Each unit's key, and the engine that has it. */
async function unitsOf(
  context: AppContext,
  inRoot: Engine,
  receipt: Receipt,
  since?: number,
): Promise<Map<string, Engine>> {
  const on = (engine: Engine, keys: string[]): Map<string, Engine> => new Map(keys.map((key) => [key, engine]));
  const { units, config } = inRoot.workspace;
  const claimed = unitsClaimedBy(inRoot, receipt);
  if (claimed.length > 0 || units.keysWithId(receipt.unit ?? '').length > 0) return on(inRoot, claimed);

  const here =
    context.worktree === undefined
      ? inRoot
      : await gateEngine(context, context.worktree, config, { cache: gateCache(context.place) });
  if (receipt.unit !== undefined) return on(here, unitsClaimedBy(here, receipt));
  const own = on(inRoot, await newlyClaimedInOwnWorktree(inRoot, receipt, since));
  const all = new Map([...on(here, await newlyClaimed(here, receipt, since)), ...own]);
  if (all.size === 0)
    noteEmptyStop(
      context.place,
      receipt,
      [...new Set([inRoot, here])].flatMap(({ workspace }) => workspace.watchedPaths),
    );
  return all;
}

/** The faults of the agent's own, and a claim that it has written wrongly. An admitted failure excuses them all. */
function fixableByAgent({ workspace }: Engine, key: string, unit: Assessment, strict: boolean): Finding[] {
  const known = workspace.units.get(key);
  const writesBrief = known !== undefined && workspace.layoutOf(known).claim.includes('status');
  const isMalformed = (finding: Finding): boolean =>
    isUnreadable(finding) &&
    (writesBrief || finding.subject !== unit.brief) &&
    Boolean(known?.unreadable.some(({ path, writtenAt }) => path === finding.subject && writtenAt !== undefined));
  if (unit.state === 'reported-failure') return [];
  return refusingFindings(unit, strict).filter(
    (finding) => finding.cause === 'execution' || raisedOn('diff')(finding) || isMalformed(finding),
  );
}

/** Why an agent's stop is refused, or nothing to let it through. A refusal is on record before it is returned. */
export async function gateStop(
  context: AppContext,
  { receipt, message, beganAt, strict = false }: Stop,
): Promise<string | undefined> {
  const { place } = context;
  const config = loadConfig(place);
  const { maxBlocks } = config.gate;
  const inRoot = await gateEngine(context, place.root, config, { cache: gateCache(place) });
  const refused = await withStore(place, 'read', async (store) => {
    const refusals = recordedRefusals(store).filter(({ session }) => session !== undefined);
    const receipts = [...inRoot.hooks.receipts.byFile.values()].filter((one) => one !== undefined);
    const { refusedInARow, since } = sessionSoFar(receipt, receipts, refusals, beganAt);
    const engines =
      refusedInARow < maxBlocks ? await unitsOf(context, inRoot, receipt, since) : new Map<string, Engine>();
    // A message about several units cannot be held against any one of them.
    const stopMessage = engines.size === 1 ? message : undefined;
    const found = [];
    for (const [key, engine] of engines) {
      const unit = await judgeAtGate(engine, store, key, { strict, stopMessage, stopTranscript: receipt.transcript });
      const earlier = refusals.filter((refusal) => refusal.key === key && refusal.attempt === unit?.attempt);
      const findings = unit && earlier.length < maxBlocks ? fixableByAgent(engine, key, unit, strict) : [];
      if (unit && findings.length > 0) found.push({ key, unit, findings });
    }
    return found;
  });
  if (refused.length === 0) return undefined;

  const session = receipt.session ?? '';
  await recordRefusals(
    context,
    refused.map(({ key, unit, findings }) => ({ ...refusalOf(key, unit, findings, receipt.at), session })),
  );
  // The agent goes back to work, so its stop is no longer a claim.
  fileReceipt(place.home, { ...receipt, at: Date.now(), kind: 'activity', event: 'GateRefusal' });
  return refusalText(refused);
}
