import type { StatementReport, WorkReport } from '../../model/report.js';
import type { Quoted } from '../../model/statements.js';
import type { GitEvidence } from '../../model/work.js';
import { isSource } from '../../text/prose/paths.js';
import { memoizeByObject } from '../../util/memoize.js';
import { tidy } from '../files/candidate-paths.js';
import type { RepositoryState } from '../git/repository.js';
import { byPath, isDeletion, lastOf, type WorkChange } from './changes.js';
import { pathsIn } from './commit-index.js';
import { diffOf } from './diff.js';
import { relevanceOf } from './relevance.js';
import { checkStatements } from './statements.js';
import { sweptFile } from './swept-edit.js';
import { testsPassOf } from './texts.js';
import { canMean, type Tie, type WorkSearch } from './tie.js';

const MOST_COMMITS = 50;
const MOST_FILES = 200;

/** Merged as it is, or squashed or rebased: the main branch has since made the same content, or changed all the same files at once. */
function isMerged({ state, index, unit }: WorkSearch, changes: readonly WorkChange[]): boolean {
  const apart = changes.filter(({ commit }) => !commit || !state.isMerged(commit.hash));
  if (apart.some(({ commit }) => !commit)) return false;
  const files = [...byPath(apart).values()].filter((own) => own[0].before !== lastOf(own).after).map(lastOf);
  const since = Math.max(...files.map(({ commit }) => commit?.authoredAt ?? 0));
  const onMain = (path: string): typeof state.reachable =>
    [...pathsIn(state).commitsByPath.get(path)].filter(
      ({ hash, committedAt }) => committedAt >= since && state.isMerged(hash),
    );
  const hasSameContent = ({ path, after }: WorkChange): boolean =>
    onMain(path).some((commit) => commit.changes.some((change) => change.path === path && change.after === after));
  const isSquash = (commit: (typeof state.reachable)[number]): boolean =>
    index.namedBy(commit).includes(unit.key) ||
    (files.length > 1 && files.every(({ path }) => commit.changes.some((change) => change.path === path)));
  return files.every(hasSameContent) || files.some(({ path }) => onMain(path).some(isSquash));
}

function reportOf(search: WorkSearch, { by, changes }: Tie): WorkReport | undefined {
  if (by === undefined) return undefined;
  const commits = [...new Set(changes.flatMap(({ commit }) => (commit && !commit.isStash ? commit : [])))].sort(
    (a, b) => a.order - b.order,
  );
  const files = [...new Set(changes.map(({ path }) => path))].sort();
  const hasWork = ({ commits: own, worktree }: WorkSearch['branches'][number]): boolean =>
    changes.some((change) => (change.commit ? own.includes(change.commit) : change.worktree === worktree));
  return {
    branch: (search.branches.find(hasWork) ?? search.branches[0])?.name,
    commits: commits.slice(-MOST_COMMITS).map(({ hash }) => hash),
    files: files.slice(0, MOST_FILES),
    moreFiles: files.length > MOST_FILES ? files.length - MOST_FILES : undefined,
    uncommitted: changes.some(({ commit }) => !commit || commit.isStash),
    merged: isMerged(search, changes),
    tiedBy: by,
  };
}

/** Beside committed work, an untracked file that is neither code nor named is a leftover. */
function uncommittedOf(search: WorkSearch, { changes }: Tie): GitEvidence['uncommitted'] {
  if (search.branches.length === 0) return undefined;
  const hasCommits = changes.some(({ commit }) => commit);
  const loose = changes.flatMap((change) =>
    change.worktree && !(hasCommits && change.isUntracked && !isSource(change.path) && !search.isNamed(change))
      ? change
      : [],
  );
  const worktree = loose[0]?.worktree;
  if (!worktree) return undefined;
  return {
    files: loose.filter((change) => change.worktree === worktree).map(({ path }) => path),
    worktree: search.view.describe(search.state, worktree),
    isOwn: search.branches.some((branch) => branch.worktree === worktree),
  };
}

const holdsCode = memoizeByObject((state: RepositoryState) => [...pathsIn(state).commitsByPath.keys()].some(isSource));

/** A reason to think that the unit has work which cannot be tied to it. */
async function doubtOf(
  search: WorkSearch,
  tie: Tie,
  statements: readonly StatementReport[],
): Promise<string | undefined> {
  const { state, texts, view, unit, index, period } = search;
  const branches = [
    ...(unit.branch === undefined || search.wasMissing || (search.hasFailed && !tie.by) ? [] : [unit.branch]),
    ...texts.claims.flatMap((claim) => claim.branches.map(({ text }) => text)),
  ];
  const unseen = branches.find(
    (name) => !state.refs.branches.some((branch) => branch.name === name || branch.shortName === name),
  );
  if (unseen !== undefined) return `the branch ${unseen} is not in this repository`;
  if (texts.claims.some(({ pointsElsewhere }) => pointsElsewhere))
    return 'the claim points to a pull request or another repository';
  const unchecked = statements.find(({ kind, result }) => result === 'not-checked' && kind !== 'name');
  if (unchecked) return `the claim names ${unchecked.text}, which cannot be seen here`;
  // Only work clears a FAIL. Were a doubt to, it would come back with the next switch or stash.
  if (tie.by || search.wasMissing) return undefined;

  const nearby = await search.nearby();
  if (search.isBlind) return 'git could not list what is uncommitted';
  if (nearby[0]) return `${nearby[0].path} changed at that time, and may be its work`;
  const [squashed] = await search.afterwards();
  if (squashed) return `${squashed.path} changed soon afterwards, and may be its work`;
  const swept = await sweptFile(search);
  if (swept !== undefined) return `what it says it added is in ${swept}, in another unit's commit`;
  // An agent may do its next unit on the branch that is checked out, whatever that is named after.
  const shared = search.branches.length === 0 && view.branches(state).in(state.checkout);
  const onShared =
    shared &&
    shared.commits.some(
      (commit) =>
        period.holds(commit) &&
        index.namedBy(commit).length === 0 &&
        commit.changes.some(({ path }) => !view.isPaperwork(path)),
    );
  if (shared && (onShared || (await search.uncommittedIn(state.checkout)).some(({ time }) => period.holdsTime(time))))
    return `${shared.name ?? 'the checkout'} changed at that time, and may hold its work too`;
  if (!holdsCode(state) || pathsIn(state).commitsByPath.count('.gitmodules') > 0)
    return 'its work may be in another repository';
  for (const path of texts.claims.flatMap(({ mentions }) => mentions).slice(0, 20))
    if (search.resolve(path).length === 0 && (await view.repository.isIgnored(tidy(path))))
      return `git does not see ${path}`;
  return undefined;
}

/** A file counts as deleted if any change since the work began deleted it, even if it has come back. */
async function undeletedOf(search: WorkSearch, tie: Tie): Promise<Quoted[]> {
  const { disk } = search.view.workspace;
  const { commitsByPath } = pathsIn(search.state);
  const undeleted: Quoted[] = [];
  for (const { text, line } of search.period.isComplete ? search.texts.orders.deletes : []) {
    const path = tidy(text);
    const history = [...commitsByPath.get(path)];
    const wasDeleted =
      history.some(
        ({ changes, committedAt }) =>
          committedAt >= search.period.from && changes.some((one) => one.path === path && !one.after),
      ) || [...tie.changes, ...(await search.nearby())].some((change) => change.path === path && isDeletion(change));
    const existedThen = (history[0]?.committedAt ?? Infinity) <= search.claim.at;
    if (existedThen && !wasDeleted && disk.look(path).kind === 'file') undeleted.push({ text: path, line });
  }
  return undeleted;
}

/** All that git shows of a claimed unit's work. */
export async function gitEvidenceOf(search: WorkSearch, tie: Tie, attemptNumber: number): Promise<GitEvidence> {
  const { period, view, unit } = search;
  const tied = reportOf(search, tie);
  // A reviewer's "Added retries" tells of somebody else's work.
  const statements = search.texts.orders.orders === 'no-change' ? [] : await checkStatements(search, tie);
  const isUnseen = (path: string): boolean => view.isPaperwork(tidy(path)) || search.resolve(path).length === 0;
  const isInPeriod = ({ commit, time }: WorkChange): boolean => Math.max(time, commit?.firstSeenAt ?? 0) >= period.from;
  const isNamedIn = ({ mentions }: { mentions: string[] }, path: string): boolean =>
    mentions.some((one) => canMean(one, path));
  const isNamedOnlyByClaim = ({ path }: WorkChange): boolean =>
    search.texts.claims.some((claim) => isNamedIn(claim, path)) && !isNamedIn(search.texts.orders, path);
  const isCommittedApart = tied?.tiedBy === 'branch' && !tied.merged && tied.commits.length > 0;
  return {
    tied,
    statements,
    testsPass: testsPassOf(search.texts),
    periodFrom: search.dispatchedAt,
    isHistoryComplete: period.isComplete,
    doubt: await doubtOf(search, tie, statements),
    ...(await relevanceOf(search, tie)),
    mayBeElsewhere: tie.by === 'branch' || tie.by === 'commit' || tie.changes.some(isNamedOnlyByClaim),
    isAllEarlier:
      tied !== undefined && attemptNumber > 1 && search.dispatchedAt !== undefined && !tie.changes.some(isInPeriod),
    hasUntrackedDeliverable: unit.deliverables.some(
      ({ path, source, intent }) =>
        source !== 'reply' &&
        intent !== 'update' &&
        isUnseen(path) &&
        view.workspace.disk.locate(tidy(path)).kind === 'file',
    ),
    uncommitted: uncommittedOf(search, tie),
    unmergedBranch:
      isCommittedApart &&
      !isMerged(
        search,
        tie.changes.filter(({ commit }) => commit),
      )
        ? tied.branch
        : undefined,
    diff: tie.sure.length > 0 ? await diffOf(search, tie.sure) : undefined,
    undeleted: await undeletedOf(search, tie),
  };
}
