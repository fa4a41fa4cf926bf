import type { UnitSummary } from '../../model/unit.js';
import { MultiMap } from '../../util/collections.js';
import { fold } from '../../util/words.js';
import type { Commit } from '../git/commits.js';
import { ancestorsOf } from '../git/line.js';
import { readBranchLog, type Branch, type BranchLog, type Worktree } from '../git/refs.js';
import type { RepositoryState } from '../git/repository.js';
import { UnitIds } from './unit-ids.js';

/** A branch with its copies on remotes and the worktree that has it checked out, or a worktree on no branch. */
export interface OwnBranch {
  name?: string;
  worktree?: Worktree;
  /** The keys of the units whose own it is. */
  owners: Set<string>;
  /** Those made on it, ancestors first. */
  commits: Commit[];
}

interface Candidate extends OwnBranch, BranchLog {
  branches: Branch[];
}

/** Which branches and worktrees are some unit's own. */
export class OwnBranches {
  readonly #byUnit = new MultiMap<string, OwnBranch>();
  readonly #byCommit = new MultiMap<Commit, OwnBranch>();
  readonly #byWorktree = new Map<Worktree, OwnBranch>();
  readonly #byName = new Map<string | undefined, OwnBranch>();

  /** `hooked` gives, for each worktree's path, the keys of the units whose hooks ran there. */
  constructor(
    private readonly state: RepositoryState,
    units: readonly UnitSummary[],
    hooked: MultiMap<string, string>,
  ) {
    const candidates = this.#candidates();
    const ids = new UnitIds(candidates.length > 0 ? units : []);
    const named = new MultiMap<string, string>();
    for (const { key, branch } of units)
      if (branch !== undefined) named.add(fold(branch.replace(/^refs\/heads\//, '')), key);
    for (const { name, branches, worktree, owners } of candidates) {
      const isLinked = worktree !== undefined && worktree !== state.checkout;
      const folder = isLinked ? worktree.path.slice(worktree.path.lastIndexOf('/') + 1) : '';
      const byName = ids.inBranchName(name ?? '');
      const stated = [name ?? '', ...branches.map((branch) => branch.name)].flatMap((one) => [...named.get(fold(one))]);
      for (const key of [
        ...stated,
        ...(byName.length > 0 ? byName : ids.inBranchName(folder)),
        ...(isLinked ? hooked.get(worktree.path) : []),
      ])
        owners.add(key);
    }
    this.#assignCommits(candidates.filter(({ owners }) => owners.size > 0));
  }

  of(key: string): OwnBranch[] {
    return [...this.#byUnit.get(key)];
  }

  /** The branches that a commit was made on. */
  holding(commit: Commit): OwnBranch[] {
    return [...this.#byCommit.get(commit)];
  }

  named(shortName: string): OwnBranch | undefined {
    return this.#byName.get(shortName);
  }

  in(worktree: Worktree): OwnBranch | undefined {
    return this.#byWorktree.get(worktree);
  }

  #candidates(): Candidate[] {
    const { refs, mainBranches } = this.state;
    const byName = new Map<string | Worktree, Candidate>();
    const of = (key: string | Worktree): Candidate => {
      const candidate = byName.get(key) ?? {
        name: typeof key === 'string' ? key : undefined,
        branches: [],
        made: new Set(),
        isWhole: false,
        owners: new Set(),
        commits: [],
      };
      byName.set(key, candidate);
      return candidate;
    };
    for (const branch of refs.branches) if (!mainBranches.includes(branch)) of(branch.shortName).branches.push(branch);
    for (const worktree of refs.worktrees) {
      const isMain = mainBranches.some(({ name }) => name === worktree.branch);
      if (!isMain && (worktree.branch !== undefined || worktree !== this.state.checkout))
        of(worktree.branch ?? worktree).worktree = worktree;
    }
    return [...byName.values()];
  }

  /** What a branch has that the branches it is merged into did not make themselves. After a fast-forward, only the reflog still tells. */
  #commitsOn({ made, isWhole, branches, worktree }: Candidate, isRootShared: boolean): Commit[] {
    const { state } = this;
    const tips = [...branches.map(({ tip }) => tip), ...(worktree?.head ? [worktree.head] : [])];
    const isShared = (hash: string): boolean => state.isMerged(hash) || (isRootShared && state.head.has(hash));
    // A fast-forward to a merge moves the main branch's own commits off its chain, so the chain decides only if nothing else can.
    const isBase =
      isWhole || !tips.some(isShared)
        ? isShared
        : (hash: string): boolean => state.isOnMainChain(hash) || (isRootShared && state.head.isOnChain(hash));
    const apart = ancestorsOf(state.commits, tips, isBase);
    const merged = [...made].flatMap((hash) => (isShared(hash) ? (state.commits.get(hash) ?? []) : []));
    return [...new Set([...merged, ...apart])].sort((a, b) => a.order - b.order);
  }

  /** A branch that starts from another unit's does not own what it started from. */
  #assignCommits(owned: Candidate[]): void {
    const { location, commits: known } = this.state;
    for (const branch of owned)
      if (branch.name !== undefined) Object.assign(branch, readBranchLog(location.gitFolder, branch.name, known));
    // A team may gather its work on another branch than the main one, and then has that checked out in the root.
    const { checkout } = this.state;
    const isRootShared = checkout.branch !== undefined && !owned.some(({ worktree }) => worktree === checkout);
    const all = new Map(owned.map((branch) => [branch, this.#commitsOn(branch, isRootShared)]));
    const reaching = new MultiMap<Commit, Candidate>();
    for (const [branch, commits] of all) for (const commit of commits) reaching.add(commit, branch);
    const size = (branch: Candidate): number => all.get(branch)?.length ?? 0;
    for (const [branch, commits] of all) {
      const isAnothers = (commit: Commit): boolean =>
        reaching.count(commit) > 1 &&
        !branch.made.has(commit.hash) &&
        [...reaching.get(commit)].some(
          (other) => other !== branch && (other.made.has(commit.hash) || size(other) < size(branch)),
        );
      branch.commits = commits.filter((commit) => !isAnothers(commit));
      const stashed = this.state.stashes.filter(
        ({ message }) => /^(?:WIP on|On) ([^:]+):/.exec(message)?.[1] === branch.name,
      );
      for (const commit of [...branch.commits, ...stashed]) this.#byCommit.add(commit, branch);
      for (const key of branch.owners) this.#byUnit.add(key, branch);
      this.#byName.set(branch.name, branch);
      if (branch.worktree) this.#byWorktree.set(branch.worktree, branch);
    }
  }
}
