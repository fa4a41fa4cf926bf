// The trees on which a check must run to tell whether one unit's work broke it.
import { posix } from 'node:path';
import { fold } from '../../util/words.js';
import type { Commit } from '../git/commits.js';
import type { Worktree } from '../git/refs.js';
import { readUncommitted } from '../git/uncommitted.js';
import type { WorkChange } from '../work/changes.js';
import type { Tie, WorkSearch } from '../work/tie.js';
import type { Tree } from './tree.js';

/** Changes of one unit's in a row, with nobody else's among them. */
export interface Stretch {
  before: Tree;
  after: Tree;
}

export interface WorkTrees {
  /** The latest first, so the first ends on the whole of the work. */
  stretches: [Stretch, ...Stretch[]];
  /** The work with all that followed it and is no other unit's, which may hold a fix. */
  latest: Tree;
  /** Where the work is or was done. */
  worktree: Worktree;
  /** Set where another agent worked in the same checkout: the work with only the files that the unit names. */
  surelyOwn?: Tree | 'nothing';
}

const MOST_STRETCHES = 3;

function treeOf({ state }: WorkSearch, commit: string, changes: readonly WorkChange[]): Tree {
  const files = changes.flatMap((change) => (change.worktree && !change.isRepository ? change : []));
  const top = files[0]?.worktree.path;
  const paths = files.map(({ path }) => posix.join(state.location.prefix, path));
  return top === undefined ? { commit } : { commit, uncommitted: { top, paths } };
}

/** Where a stretch that holds this commit began. Commits of paperwork alone do not end it. */
function startOf({ state, view }: WorkSearch, from: string, own: Set<Commit>): string {
  let start = from;
  for (let commit = state.commits.get(from); commit?.parents.length === 1;) {
    const [parent = ''] = commit.parents;
    if (own.delete(commit)) start = parent;
    else if (!commit.changes.every(({ path }) => view.isUnitFile(path))) break;
    commit = state.commits.get(parent);
  }
  return start;
}

function stretchesOf(search: WorkSearch, work: Tree, commits: readonly Commit[]): WorkTrees['stretches'] {
  const left = new Set(commits);
  const stretchTo = (after: Tree): Stretch => ({ before: { commit: startOf(search, after.commit, left) }, after });
  const stretches: WorkTrees['stretches'] = [stretchTo(work)];
  for (const commit of commits.toReversed())
    if (left.has(commit) && stretches.length < MOST_STRETCHES) stretches.push(stretchTo({ commit: commit.hash }));
  return stretches;
}

/** The last commit after the work, on its own branch or else on the one checked out, before another unit's work. */
function lastBeforeOthers(search: WorkSearch, from: string, worktree: Worktree): string {
  const { state, branches, period } = search;
  const own = branches.find(({ commits }) => commits.some(({ hash }) => hash === from));
  if (own?.owners.size === 1) return own.commits.at(-1)?.hash ?? from;
  if (worktree !== state.checkout || !state.head.isOnChain(from)) return from;
  let last = from;
  for (const step of state.head.steps.slice((state.head.stepOf(from) ?? 0) + 1)) {
    if (step.some((commit) => search.isAnothers(commit) || !period.holds(commit))) break;
    last = step.at(-1)?.hash ?? last;
  }
  return last;
}

function wasAnotherAgentAtWork({ unit: { key, agent }, view, period }: WorkSearch): boolean {
  const isOthers = (otherKey: string): boolean => {
    const other = view.workspace.units.get(otherKey)?.agent;
    return other !== undefined && fold(other) !== fold(agent ?? '');
  };
  return view.wasAnotherHeld(key, period.from, period.to, isOthers);
}

/** Nothing, if no work is tied to the unit, or only a stash. */
export async function workTreesOf(search: WorkSearch, tie: Tie): Promise<WorkTrees | undefined> {
  const { state, branches } = search;
  const commits = [...new Set(tie.changes.flatMap(({ commit }) => (commit && !commit.isStash ? commit : [])))].sort(
    (a, b) => a.order - b.order,
  );
  const edited = tie.changes.flatMap(({ worktree }) => worktree ?? []);
  const own = branches.flatMap(({ worktree }) => worktree ?? []);
  const worktree = edited.find((one) => own.includes(one)) ?? edited[0] ?? own[0] ?? state.checkout;
  const loose = tie.changes.filter((change) => change.worktree === worktree);
  const head = loose.length > 0 ? worktree.head : commits.at(-1)?.hash;
  if (head === undefined) return undefined;

  const last = loose.length > 0 ? head : lastBeforeOthers(search, head, worktree);
  const isAtTip = last === worktree.head;
  const isShared = tie.sure.length === 0 && tie.by !== 'commit' && wasAnotherAgentAtWork(search);
  const named = tie.changes.filter((change) => search.isNamed(change));
  const namedLoose = named.filter((change) => change.worktree === worktree);
  const lastNamed = commits.findLast((commit) => named.some((change) => change.commit === commit));
  const namedTree = namedLoose.length > 0 ? treeOf(search, head, namedLoose) : lastNamed && { commit: lastNamed.hash };
  const ownCommits = isShared ? commits.filter((commit) => named.some((change) => change.commit === commit)) : commits;
  return {
    stretches: stretchesOf(search, treeOf(search, head, loose), ownCommits),
    latest: treeOf(search, last, isAtTip ? await search.uncommittedIn(worktree) : []),
    worktree,
    surelyOwn: isShared ? (namedTree ?? 'nothing') : undefined,
  };
}

/** All the work in a worktree as it is now, and not as this pass found it. Nothing, if its HEAD has moved. */
export async function rereadWorktree({ state, view }: WorkSearch, worktree: Worktree): Promise<Tree | undefined> {
  const { path: top, head } = worktree;
  const isWork = (path: string): boolean => !view.isPaperwork(posix.relative(`/${state.location.prefix}`, `/${path}`));
  const changes = await readUncommitted(worktree, (path) => path);
  const paths = changes?.flatMap(({ path, isRepository }) => (!isRepository && isWork(path) ? path : []));
  return paths && head !== undefined ? { commit: head, uncommitted: { top, paths } } : undefined;
}
