import type { TeamFinding } from '../../model/problem.js';
import type { Unit } from '../../model/unit.js';
import { runTimedRules } from '../../rules/run.js';
import { claimsByStatus } from '../../layouts/layout.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { PastState } from './commits.js';

/** The units that are items on a board. Elsewhere a brief is for its sender to change. */
export function itemsOf({ chosen, units }: Workspace): Map<string, Unit> {
  const boards = new Set(chosen.layouts.filter(claimsByStatus).map(({ name }) => name));
  const items = [...units.all()].filter(({ layout, unreadable }) => boards.has(layout) && unreadable.length === 0);
  return new Map(items.map((item) => [item.key, item]));
}

/** Runs the rules on the items whose bodies a commit changed. */
export function foreignWrites(
  state: PastState,
  before: ReadonlyMap<string, Unit>,
  after: ReadonlyMap<string, Unit>,
  configured: readonly string[] | undefined,
): TeamFinding[] {
  const items = [...after.values()];
  const edits = items.flatMap((item) => {
    const old = before.get(item.key);
    return old && old.brief.bodyHash !== item.brief.bodyHash ? [{ before: old, after: item }] : [];
  });
  return runTimedRules('commit', { ...state, edits, agents: configured ?? items.flatMap(({ agent }) => agent ?? []) });
}
