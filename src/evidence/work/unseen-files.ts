// Why a deliverable may exist, though neither this checkout nor its history can have it.
import { basename, posix } from 'node:path';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { tidy } from '../files/candidate-paths.js';
import { readBranchLog } from '../git/refs.js';
import { textsOf } from './texts.js';
import type { WorkSearch } from './tie.js';

/** The root may have had another name on the agent's machine, so the file's own folder must be missing too. */
export function whyInAnotherProject(workspace: Workspace, unit: Unit, path: string): string | undefined {
  const { disk } = workspace;
  const { workFolder } = textsOf(workspace)(unit).orders;
  if (workFolder === undefined || disk.locate(posix.dirname(path)).kind !== 'absent') return undefined;
  const folder = tidy(workFolder);
  const isHere =
    isWithin(disk.root, folder) ||
    fold(folder)
      .split('/')
      .includes(fold(basename(disk.root)));
  return isHere ? undefined : `the brief has the work done in ${workFolder}, outside the root`;
}

/** A file that git ignores does not travel with a claim that was committed in another clone or worktree. */
export async function whyLeftBehind(search: WorkSearch, path: string): Promise<string | undefined> {
  const { state, index, unit, view, branches } = search;
  const claim = index.historyOf(unit.key).claims.at(-1);
  if (!claim || search.hasFailed || branches.some(({ worktree }) => worktree)) return undefined;
  const { branch } = state.checkout;
  const wasMadeHere =
    branch !== undefined && readBranchLog(state.location.gitFolder, branch, state.commits).made.has(claim.hash);
  return !wasMadeHere && (await view.repository.isIgnored(path))
    ? 'git ignores it, so it may exist only where the claim was committed'
    : undefined;
}
