// Which units a stop is about.
import type { Engine } from '../../engine/engine.js';
import type { Commit } from '../../evidence/git/commits.js';
import { readBranchLog } from '../../evidence/git/refs.js';
import type { Receipt } from '../../model/receipt.js';
import type { Unit } from '../../model/unit.js';
import { DAY, HOUR, MTIME_SLACK } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { claimedUnits, claimsOf, type Claimed } from './claims.js';

/** The unit that the stop claims, as `hook` has it: the one named, or the agent's only started unit. */
export function unitsClaimedBy({ workspace: { units }, hooks }: Engine, receipt: Receipt): string[] {
  const keys =
    receipt.unit === undefined
      ? units.ofAgent(receipt.agent ?? '').map(({ key }) => key)
      : units.keysWithId(receipt.unit);
  return keys.filter((key) => {
    const unit = units.get(key);
    const last = unit && hooks.lastReceipt(unit, Infinity);
    return last?.kind === 'stop' && last.session === receipt.session && last.at >= receipt.at;
  });
}

/** Whether the unit is assigned to another agent, has its own worktree elsewhere, or is being done in another session. */
async function isAnothers(engine: Engine, unit: Unit, { agent, session, worktree }: Receipt): Promise<boolean> {
  const assigned = [unit.agent ?? [], unit.otherAgents ?? []].flat().map(fold);
  if (agent !== undefined && assigned.length > 0) return !assigned.includes(fold(agent));
  const state = await engine.work.view.state();
  const here = worktree ?? state?.checkout.path;
  const own = state
    ? engine.work.view
        .branches(state)
        .of(unit.key)
        .flatMap((branch) => branch.worktree?.path ?? [])
    : [];
  const last = engine.hooks.lastReceipt(unit, Infinity);
  return (own.length > 0 && !own.some((path) => path === here)) || (last !== undefined && last.session !== session);
}

async function withoutOthers(engine: Engine, units: readonly Unit[], receipt: Receipt): Promise<string[]> {
  const keys = [];
  for (const unit of units) if (!(await isAnothers(engine, unit, receipt))) keys.push(unit.key);
  return keys;
}

/** Those newly claimed in the engine's checkout. `since` is when the session last stopped, or else began. */
export async function newlyClaimed(engine: Engine, receipt: Receipt, since?: number): Promise<string[]> {
  const state = await engine.work.view.state();
  const branch = state?.checkout.branch;
  const log = state && branch !== undefined && readBranchLog(state.location.gitFolder, branch, state.commits);
  // A pull brings other people's claims.
  const isMadeHere = ({ hash }: Commit): boolean => !log || log.made.has(hash);
  const isSince = (at: number, from = Infinity): boolean => at + MTIME_SLACK >= from;
  const isNew = ({ at, claimedIn }: Claimed): boolean => {
    if (claimedIn === 'unseen') return isSince(at, since ?? receipt.at - HOUR);
    if (claimedIn !== 'checkout') return isSince(claimedIn.authoredAt, since) && isMadeHere(claimedIn);
    // A subagent cannot answer for what was ticked before it began.
    return isSince(at, since) || (receipt.subagent === undefined && isSince(at, receipt.at - DAY));
  };
  const commits = state?.head.steps.flat().filter(({ authoredAt }) => isSince(authoredAt, since)) ?? [];
  const committed = new Set(commits.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const earliest = Math.min(since ?? Infinity, receipt.at - DAY);
  const { units } = engine.workspace;
  const recent = units
    .summaries()
    .filter(({ changedAt, files }) => isSince(changedAt, earliest) || files.some((path) => committed.has(path)))
    .flatMap(({ key }) => units.get(key) ?? []);
  const claimed = (await claimedUnits(engine, recent)).filter(isNew).map(({ unit }) => unit);
  return withoutOthers(engine, claimed, receipt);
}

/** Those newly claimed whose own worktree the stop came from. Their briefs may be in the root alone. */
export async function newlyClaimedInOwnWorktree(engine: Engine, receipt: Receipt, since?: number): Promise<string[]> {
  const state = await engine.work.view.state();
  const worktree = state?.refs.worktrees.find(({ path }) => path === receipt.worktree);
  const owners = state && worktree ? (engine.work.view.branches(state).in(worktree)?.owners ?? []) : [];
  const known = [...owners].flatMap((key) => engine.workspace.units.get(key) ?? []);
  const units = await Promise.all(known.map((unit) => engine.work.withOwnPaperwork(unit)));
  const from = (since ?? (receipt.subagent === undefined ? receipt.at - DAY : Infinity)) - MTIME_SLACK;
  const claimed = units.filter((unit) => claimsOf(unit).some(({ time }) => time >= from));
  return withoutOthers(engine, claimed, receipt);
}
