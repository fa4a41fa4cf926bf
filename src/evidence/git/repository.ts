import fs from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import type { Cache } from '../../util/cache.js';
import { stampAt } from '../../util/file-stamp.js';
import { MTIME_SLACK } from '../../util/time.js';
import { ignoreChecker, objectReader } from './batch.js';
import { CheckoutActivity } from './checkout-activity.js';
import { readCommits, readStashes, type Commit } from './commits.js';
import { ancestorsOf, Line } from './line.js';
import { readRefs, refFolders, type Branch, type Refs, type Worktree } from './refs.js';
import { GitError, readGit } from './run.js';
import { readUncommitted, type UncommittedChange } from './uncommitted.js';

const USUAL_MAIN_BRANCHES = ['main', 'master', 'trunk'];

interface Location {
  top: string;
  /** The folder that all worktrees share. */
  gitFolder: string;
  /** From the top to the team's root, ending in a slash unless it is empty. */
  prefix: string;
  isShallow: boolean;
  /** Without one, as in the copy that replay makes, git takes every file for changed. */
  hasIndex: boolean;
}

/** The repository as its refs stood at one moment. A new one is made whenever they change. */
export class RepositoryState {
  /** The worktree that holds the team's root. */
  readonly checkout: Worktree;
  readonly head: Line;
  /** The branches that work is merged into, with their copies on remotes: the main one, and git-flow's `develop`. */
  readonly mainBranches: Branch[];
  readonly #mainLines: Line[];
  #reachable?: Commit[];

  constructor(
    readonly location: Location,
    readonly refs: Refs,
    readonly commits: ReadonlyMap<string, Commit>,
    readonly stashes: readonly Commit[],
  ) {
    this.checkout = refs.worktrees.find(({ path }) => path === location.top) ?? { path: location.top };
    this.head = new Line(commits, this.checkout.head);
    const names = [refs.defaultName, ...USUAL_MAIN_BRANCHES, refs.worktrees[0]?.branch];
    const main = names.find((name) => refs.branches.some(({ shortName }) => shortName === name));
    this.mainBranches = refs.branches.filter(({ shortName }) => shortName === main || shortName === 'develop');
    const tips = new Set(main === undefined ? [this.checkout.head] : this.mainBranches.map(({ tip }) => tip));
    this.#mainLines = Array.from(tips, (tip) => (tip === this.checkout.head ? this.head : new Line(commits, tip)));
  }

  /** Every commit that a ref or a worktree reaches, ancestors first. */
  get reachable(): Commit[] {
    return (this.#reachable ??= ancestorsOf(this.commits, tipsOf(this.refs)));
  }

  isMerged(hash: string): boolean {
    return this.#mainLines.some((line) => line.has(hash));
  }

  /** Whether it was made on the main branch or fast-forwarded to, and not brought in by a merge. */
  isOnMainChain(hash: string): boolean {
    return this.#mainLines.some((line) => line.isOnChain(hash));
  }

  /** Where the team's root is in a worktree. */
  rootIn({ path }: Worktree): string {
    return resolve(path, this.location.prefix);
  }
}

const stashesOf = (state?: RepositoryState): string => [state?.refs.stash, state?.refs.autostash].join();

const tipsOf = ({ branches, tags, worktrees }: Refs): string[] => [
  ...new Set([...branches.map(({ tip }) => tip), ...tags, ...worktrees.flatMap(({ head }) => head ?? [])]),
];

export const isInRepository = (folder: string): boolean =>
  fs.existsSync(join(folder, '.git')) || (folder !== dirname(folder) && isInRepository(dirname(folder)));

/** The git repository around a team's root. It is read in a few calls, and never locked or changed. */
export class Repository {
  /** Left out where there is no repository or no git, and while git fails. */
  state?: RepositoryState;
  /** Why git fails, while it does. */
  failure?: string;
  /** When git last worked, there was a branch besides the main one. */
  hadBranches = false;
  readonly activity = new CheckoutActivity();
  readonly readObject: (hash: string) => Promise<Buffer | undefined>;
  readonly isIgnored: (path: string) => Promise<boolean>;
  readonly #commits = new Map<string, Commit>();
  readonly #uncommitted = new Map<string, Promise<UncommittedChange[] | undefined>>();
  /** Those in which a change of refs shows. */
  #folders: string[] = [];
  #stamp = '';
  /** A second change within one tick of the file system's clock leaves the stamp as it was, so each is read once more. */
  #confirmAt = Infinity;

  constructor(
    readonly root: string,
    private readonly cache?: Cache,
  ) {
    this.readObject = objectReader(root);
    this.isIgnored = ignoreChecker(root);
  }

  /** Call it at the start of each pass. Unless `isScan`, git is run only if the refs seem to have changed. Returns whether they had. */
  async refresh(isScan: boolean, now = Date.now()): Promise<boolean> {
    this.#uncommitted.clear();
    const began = performance.now();
    await this.activity.settle();
    const stamp = this.#stampNow();
    const isDue = stamp !== this.#stamp || performance.now() >= this.#confirmAt;
    if (!isDue && !(isScan && !this.state)) return false;
    this.#confirmAt = stamp === this.#stamp ? Infinity : performance.now() + MTIME_SLACK;
    const before = this.state;
    try {
      this.activity.read(undefined);
      this.state = isInRepository(this.root) ? await this.#read(now) : undefined;
      this.failure = undefined;
      // Applying a stash leaves nothing in the reflog.
      if (before && stashesOf(before) !== stashesOf(this.state))
        this.activity.noteWrite(now + performance.now() - began);
      this.hadBranches = this.state !== undefined && this.state.refs.branches.length > this.state.mainBranches.length;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      [this.state, this.failure] = [undefined, error.isNotInstalled ? undefined : error.message];
      this.#stamp = this.#stampNow();
    }
    return this.state !== before;
  }

  /** What differs from HEAD in a worktree, read once a pass. Nothing, if git cannot say. */
  uncommittedIn(state: RepositoryState, worktree: Worktree): Promise<UncommittedChange[] | undefined> {
    const { path } = worktree;
    if (!state.location.hasIndex) return Promise.resolve(undefined);
    const changes =
      this.#uncommitted.get(path) ?? readUncommitted(worktree, fromRoot(state.location)).catch(() => undefined);
    this.#uncommitted.set(path, changes);
    return changes;
  }

  #stampNow(): string {
    return this.#folders.map((folder) => stampAt(folder)).join();
  }

  async #read(now: number): Promise<RepositoryState> {
    const { root, state } = this;
    const asked = [
      '--show-toplevel',
      '--git-common-dir',
      '--is-shallow-repository',
      '--git-path',
      'index',
      '--show-prefix',
    ];
    const [top = '', gitFolder = '', shallow, index = '', prefix = ''] = (
      await readGit(root, ['rev-parse', ...asked])
    ).split('\n');
    const location = {
      top: fs.realpathSync(top),
      gitFolder: resolve(root, gitFolder),
      prefix,
      isShallow: shallow === 'true',
      hasIndex: fs.existsSync(resolve(root, index)),
    };
    // The stamp is taken first, so that a change during the reading is read again.
    this.#folders = refFolders(location.gitFolder);
    this.#stamp = this.#stampNow();
    const ownFolder = dirname(resolve(root, index));
    this.activity.read(ownFolder);
    const refs = await readRefs(root, ownFolder);
    if (state && JSON.stringify([location, refs]) === JSON.stringify([state.location, state.refs])) return state;

    // A shallow clone may have been deepened below the commits that are known.
    if (!state || state.location.isShallow || state.location.top !== location.top) this.#commits.clear();
    const known = this.#commits.size > 0 && state ? tipsOf(state.refs) : [];
    const tips = tipsOf(refs).filter((tip) => !this.#commits.has(tip));
    // A commit never changes, but a shallow clone hides some parents.
    const cached = state || location.isShallow ? undefined : this.cache?.entry<Commit[]>('commits', location.prefix);
    const fresh = tips.length > 0 ? await readCommits(root, { tips, known }, fromRoot(location), cached) : [];
    for (const commit of fresh.filter(({ hash }) => !this.#commits.has(hash))) {
      commit.order = this.#commits.size;
      commit.firstSeenAt = known.length > 0 ? now : undefined;
      this.#commits.set(commit.hash, commit);
    }
    const stashes = await readStashes(root, refs, fromRoot(location));
    for (const stash of stashes) stash.order += this.#commits.size;
    const next = new RepositoryState(location, refs, this.#commits, stashes);
    const { head } = next.checkout;
    if (head !== undefined && !this.#commits.has(head)) throw new GitError(`its HEAD, ${head.slice(0, 7)}, is missing`);
    return next;
  }
}

const fromRoot =
  ({ prefix }: Location) =>
  (path: string): string =>
    path.startsWith(prefix) ? path.slice(prefix.length) : posix.relative(`/${prefix}`, `/${path}`);
