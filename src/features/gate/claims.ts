// Which units have been claimed since some point in git's history.
import type { Engine } from '../../engine/engine.js';
import type { Commit } from '../../evidence/git/commits.js';
import type { RepositoryState } from '../../evidence/git/repository.js';
import { entriesOf } from '../../layouts/claims.js';
import type { StatusReport, Unit } from '../../model/unit.js';
import { decode } from '../../util/file-contents.js';
import { fold } from '../../util/words.js';

export interface Claimed {
  unit: Unit;
  at: number;
  /** The commit that last claimed it, the files of the checkout alone, or files that git does not see. */
  claimedIn: Commit | 'checkout' | 'unseen';
}

export const claimsOf = ({ statusReports }: Unit): StatusReport[] =>
  statusReports.filter(({ kind }) => kind === 'finished' || kind === 'noOp');

const nameOf = (layout: string, id: string): string => `${layout}:${fold(id)}`;

/** The paperwork that differs from HEAD, and the units that HEAD's versions of it claim. */
async function changedPaperwork(
  { work: { view } }: Engine,
  state: RepositoryState,
): Promise<{ paths: Set<string>; claimed: Set<string> }> {
  const [paths, claimed] = [new Set<string>(), new Set<string>()];
  for (const { path, before } of (await view.uncommitted(state, state.checkout)) ?? []) {
    const matches = path.startsWith('../') ? [] : view.workspace.files.matches(path);
    if (matches.length > 0) paths.add(path);
    const bytes = matches.length > 0 && before !== undefined ? await view.repository.readObject(before) : undefined;
    for (const match of bytes ? matches : [])
      for (const { id, isClaim } of entriesOf(match, path, (bytes && decode(bytes)) ?? ''))
        if (isClaim) claimed.add(nameOf(match.layout.name, id));
  }
  return { paths, claimed };
}

/** Those of `units` that the checkout's files claim. One with a file that cannot be read may be claimed, so it counts too. */
export async function claimedUnits(engine: Engine, units: readonly Unit[]): Promise<Claimed[]> {
  if (units.length === 0) return [];
  const { view } = engine.work;
  const state = await view.state();
  const [changed, index] = state ? await Promise.all([changedPaperwork(engine, state), view.commits(state)]) : [];
  const lastToChange = (path: string): Commit | undefined =>
    state?.head.steps.flat().findLast(({ changes }) => changes.some((change) => change.path === path));
  return units.flatMap((unit): Claimed[] => {
    const claims = claimsOf(unit);
    const paths = (claims.length > 0 ? claims : unit.unreadable).map(({ path }) => path);
    const [first] = paths;
    if (first === undefined) return [];
    const isNew =
      paths.every((path) => changed?.paths.has(path)) && !changed?.claimed.has(nameOf(unit.layout, unit.id));
    const commit = claims.length > 0 ? index?.historyOf(unit.key).claims.at(-1) : lastToChange(first);
    const at = claims.length > 0 ? Math.max(...claims.map(({ time }) => time)) : unit.changedAt;
    return [{ unit, at, claimedIn: isNew ? 'checkout' : (commit ?? 'unseen') }];
  });
}
