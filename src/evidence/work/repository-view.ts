import { basename, sep } from 'node:path';
import { compilePatterns, type Pattern } from '../../layouts/pattern.js';
import type { Holding } from '../../model/holding.js';
import { MultiMap } from '../../util/collections.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Worktree } from '../git/refs.js';
import type { Repository, RepositoryState } from '../git/repository.js';
import type { HookLog } from '../hooks/hook-log.js';
import { isAuditors } from '../team/files.js';
import type { WorkChange } from './changes.js';
import { ClaimHistoryReader, type ClaimHistory } from './claim-history.js';
import { CommitIndex } from './commit-index.js';
import { OwnBranches } from './own-branches.js';

/** Keeps a value until one of the things that it was made from changes. */
function cached<Value>(): (inputs: unknown[], make: () => Value) => Value {
  let last: { inputs: unknown[]; value: Value } | undefined;
  return (inputs, make) => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) last = { inputs, value: make() };
    return last.value;
  };
}

/** The repository as it bears on the team's units. What they share is worked out once, when first needed. */
export class RepositoryView {
  readonly #reader: ClaimHistoryReader;
  readonly #paperwork: Pattern[];
  readonly #isRootIgnored = cached<Promise<boolean>>();
  readonly #unitNames = cached<string>();
  readonly #holdings = cached<Map<string, Holding>>();
  readonly #claimTimes = cached<number[]>();
  readonly #branches = cached<OwnBranches>();
  readonly #claims = cached<Promise<ClaimHistory>>();
  readonly #commits = cached<CommitIndex>();
  readonly #uncommitted = new WeakMap<object, WorkChange[]>();

  constructor(
    readonly workspace: Workspace,
    readonly repository: Repository,
    readonly hooks: HookLog,
  ) {
    this.#reader = new ClaimHistoryReader(workspace, repository);
    this.#paperwork = workspace.chosen.layouts.flatMap(({ paperwork }) => paperwork.flatMap(compilePatterns));
  }

  /** Nothing where there is no history, or where the repository around the root ignores it. */
  async state(): Promise<RepositoryState | undefined> {
    const { state } = this.repository;
    if (state?.checkout.head === undefined) return undefined;
    return state.location.prefix !== '' && (await this.#isRootIgnored([state], () => this.repository.isIgnored('')))
      ? undefined
      : state;
  }

  branches(state: RepositoryState): OwnBranches {
    const { units, files } = this.workspace;
    const hasSessions = state.refs.worktrees.length > 1;
    return this.#branches([state, this.#names, hasSessions && this.hooks.version, hasSessions && files.version], () => {
      const hooked = new MultiMap<string, string>();
      for (const [key, path] of hasSessions ? this.hooks.worktrees() : []) hooked.add(path, key);
      return new OwnBranches(state, units.summaries(), hooked);
    });
  }

  async commits(state: RepositoryState): Promise<CommitIndex> {
    const claims = await this.#claims([state.checkout.head], () => this.#reader.read(state.head));
    return this.#commits([state, this.#names], () => new CommitIndex(state, claims, this.workspace.units.summaries()));
  }

  /** When a unit was first claimed after this time, going by the files. */
  nextClaimAfter(time: number): number | undefined {
    const held = this.#held;
    const times = this.#claimTimes([held], () =>
      [...held.values()].flatMap(({ end }) => end ?? []).sort((a, b) => a - b),
    );
    return times.find((at) => at > time);
  }

  claimTimeOf(key: string): number | undefined {
    return this.#held.get(key)?.end;
  }

  /** Whether any other unit that `counts` was being worked on between the two times. */
  wasAnotherHeld(key: string, from: number, to: number, counts: (other: string) => boolean = () => true): boolean {
    for (const [other, { notBefore = -Infinity, end, started }] of this.#held)
      if (other !== key && notBefore <= to && (end === undefined ? started : end >= from) && counts(other)) return true;
    return false;
  }

  /** Nothing, if git cannot say. A worktree inside another is no change to it. */
  async uncommitted(state: RepositoryState, worktree: Worktree): Promise<WorkChange[] | undefined> {
    const found = await this.repository.uncommittedIn(state, worktree);
    if (!found) return undefined;
    const isWorktree = (file = ''): boolean => state.refs.worktrees.some(({ path }) => `${path}${sep}` === file);
    const changes =
      this.#uncommitted.get(found) ??
      found.flatMap((change) => (isWorktree(change.file) ? [] : { ...change, worktree }));
    this.#uncommitted.set(found, changes);
    return changes;
  }

  /** The layouts' own files and the auditor's. */
  isPaperwork(path: string): boolean {
    // Where installed packages are committed, running the tests changes a cache among them.
    return (
      this.isUnitFile(path) || `/${path}`.includes('/node_modules/') || this.#paperwork.some(({ match }) => match(path))
    );
  }

  /** Paperwork that is never work, even where a brief asks for it to be changed. */
  isUnitFile(path: string): boolean {
    const { disk, files } = this.workspace;
    return isAuditors(disk, path) || files.matches(path).length > 0 || basename(path) === '.gitkeep';
  }

  /** A worktree's path from the root. */
  describe(state: RepositoryState, worktree: Worktree): string {
    return worktree === state.checkout ? '.' : this.workspace.disk.relative(worktree.path);
  }

  get #held(): Map<string, Holding> {
    const { units, files } = this.workspace;
    return this.#holdings([files.version], () => new Map(units.holdings().map(({ key, holding }) => [key, holding])));
  }

  /** Differs whenever a unit has come or gone, or names another branch. */
  get #names(): string {
    const { units, files } = this.workspace;
    return this.#unitNames([files.version], () =>
      units
        .summaries()
        .map(({ key, branch = '' }) => `${key} ${branch}`)
        .sort()
        .join('\n'),
    );
  }
}
