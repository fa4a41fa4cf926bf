// Which branch and worktree a task gets, and when its worktree goes.
import fs from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { userPath } from '../../evidence/transcripts/path-mapper.js';
import { groupBy } from '../../util/collections.js';
import { Refusal } from '../../util/errors.js';
import { HOUR } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { namesIn, slugOf } from '../files.js';
import type { TaskWorktree } from '../launch/records.js';
import { removeWorktree } from '../launch/worktree.js';
import type { StudioRole } from '../settings.js';
import type { Studio } from '../studio.js';
import type { WorkStatus } from '../work-status.js';
import type { Board } from './board.js';
import { isGoal, type BoardItem } from './item.js';

const WORKTREES = 'worktrees';
/** After a task has ended, the monitor may still be reading its worktree or running a check there. */
const KEPT_FOR = HOUR;

/** Git allows no `..` in a branch's name, nor a `.` or `.lock` at its end. */
const nameOf = (id: string): string => slugOf(id).replace(/\.(?=\.|$|lock$)/g, '_');

/** The top of the checkout that holds this folder. */
function checkoutOf(folder: string): string | undefined {
  if (fs.existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

const folderOf = (studio: Studio, branch: string): string =>
  studio.statePath(WORKTREES, nameOf(branch.replace(/^studio\//, '')));

/** Where the root's files are in the worktree of this branch, if the studio has one. */
export function checkedOutAt(studio: Studio, branch: string): string | undefined {
  const path = join(folderOf(studio, branch), relative(checkoutOf(studio.root) ?? studio.root, studio.root));
  return fs.existsSync(path) ? path : undefined;
}

/** The latest finished task of a goal's steps before this one. */
function lastStepOf(board: Board, goal: BoardItem, before = Infinity): BoardItem | undefined {
  return board.items
    .filter((item) => fold(item.goal ?? '') === fold(goal.id) && (item.step ?? Infinity) < before)
    .filter((item) => item.status === 'finished' && board.latest(item) === item)
    .sort((a, b) => (a.step ?? 0) - (b.step ?? 0))
    .at(-1);
}

/** The branches with the work that an item follows. An item with no branch passes on those that it followed. */
export function branchesBefore(board: Board, item: BoardItem, seen = new Set<BoardItem>()): string[] {
  if (seen.has(item)) return [];
  seen.add(item);
  const goal = board.get(item.goal);
  const after = item.after.flatMap((id) => board.get(id) ?? []).map((other) => board.latest(other));
  const earlier = [
    ...(goal ? [lastStepOf(board, goal, item.step) ?? goal] : []),
    ...after.map((other) => (isGoal(other) ? (lastStepOf(board, other) ?? other) : other)),
  ];
  return [...new Set(earlier.flatMap((other) => other.branch ?? branchesBefore(board, other, seen)))];
}

/** The branches that hold a finished goal's work. */
export function branchesOfGoal(board: Board, goal: BoardItem): string[] {
  const last = lastStepOf(board, goal);
  return last ? [last.branch ?? branchesBefore(board, last)].flat() : [];
}

/** The worktree in which the role does this item, if it gets one. A review changes nothing, so it gets none. */
export function worktreeFor(studio: Studio, item: BoardItem, role: StudioRole): Omit<TaskWorktree, 'from'> | undefined {
  if (!role.worktree || item.saw !== undefined) return undefined;
  const { root } = studio;
  const top = checkoutOf(root);
  if (top === undefined)
    throw new Refusal(`${role.name} works in worktrees, and ${root} is in no git repository. Run \`git init\`.`);
  if (relative(top, userPath(root, role.folder)).split('/')[0] === '..')
    throw new Refusal(`${role.name}'s folder is outside the repository. Give that role \`worktree: false\`.`);
  const branch = item.branch ?? `studio/${nameOf(item.id)}`;
  const path = folderOf(studio, branch);
  return { top, path, root: join(path, relative(top, root)), branch };
}

/** Removes the worktrees whose tasks have all ended. `kept` holds those that were tried and had to stay. */
export async function removeWorktrees(
  studio: Studio,
  statuses: readonly WorkStatus[],
  kept: Set<string>,
): Promise<void> {
  const [names, top] = [new Set(namesIn(studio.statePath(WORKTREES))), checkoutOf(studio.root)];
  if (names.size === 0 || top === undefined) return;
  const ended = new Set(statuses.filter(({ state }) => state === 'ended').map(({ path }) => path));
  const withBranch = studio.board.items.filter(({ branch }) => branch !== undefined);
  for (const [path, items] of groupBy(withBranch, ({ branch = '' }) => folderOf(studio, branch))) {
    const isOver = items.every(({ doc }) => ended.has(doc.path) && doc.mtime < Date.now() - KEPT_FOR);
    if (!isOver) kept.delete(path);
    if (!isOver || kept.has(path) || !names.has(basename(path))) continue;
    const why = await removeWorktree(top, path);
    if (why === undefined) continue;
    kept.add(path);
    studio.log.info(`The worktree ${relative(studio.root, path)} stays: ${why}.`);
  }
}
