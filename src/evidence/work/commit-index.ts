import { posix } from 'node:path';
import type { UnitSummary } from '../../model/unit.js';
import { groupBy, MultiMap } from '../../util/collections.js';
import { memoizeByObject } from '../../util/memoize.js';
import { fold } from '../../util/words.js';
import type { Commit } from '../git/commits.js';
import type { RepositoryState } from '../git/repository.js';
import type { ClaimHistory, UnitHistory } from './claim-history.js';
import { UnitIds, type IdMatch } from './unit-ids.js';

/** A merge that only brings a branch up to date carries nobody's work. */
export const isCatchUpMerge = ({ message }: Commit): boolean =>
  /^Merge (?:remote-tracking )?branch '(?:\S+\/)?(?:main|master|trunk|develop)'|^Merge branch '[^']*' of /.test(
    message,
  );

/** Every path that a reachable commit changed. */
export const pathsIn = memoizeByObject((state: RepositoryState) => {
  const [commitsByPath, pathsByName] = [new MultiMap<string, Commit>(), new MultiMap<string, string>()];
  for (const commit of state.reachable) {
    for (const { path } of commit.changes) {
      if (commitsByPath.count(path) === 0) pathsByName.add(fold(posix.basename(path)), path);
      commitsByPath.add(path, commit);
    }
  }
  return { commitsByPath, pathsByName };
});

/** Which units each reachable commit names. */
export class CommitIndex {
  readonly #byUnit = new MultiMap<string, Commit>();
  readonly #byParent = new MultiMap<string, Commit>();
  readonly #byCommit = new MultiMap<Commit, string>();
  readonly #histories = new Map<string, UnitHistory | undefined>();
  readonly #briefs: Map<string, string>;
  #byPrefix?: Map<string, Commit[]>;

  constructor(
    private readonly state: RepositoryState,
    readonly claims: ClaimHistory,
    units: readonly UnitSummary[],
  ) {
    for (const { key, layout, id } of units) this.#histories.set(key, claims.units.get(`${layout}:${fold(id)}`));
    this.#briefs = new Map(units.map(({ key, brief }) => [key, brief.path]));
    const ids = new UnitIds(units, ({ key }) => this.historyOf(key).formerIds);
    for (const commit of state.reachable) {
      if (claims.uninformative.has(commit) || isCatchUpMerge(commit)) continue;
      const [subject = ''] = commit.message.split('\n', 1);
      const [inSubject = [], inBody = []] = [subject, commit.message.slice(subject.length)].map((text) =>
        ids.inText(text).flatMap((match) => this.#resolve(match, commit)),
      );
      // Under a subject that names one unit, the body's mention of another is a reference, unless the commit claims it too.
      const owners = [
        ...inSubject,
        ...inBody.filter((key) => inSubject.length === 0 || this.historyOf(key).claims.includes(commit)),
      ];
      const isMerge = commit.parents.length > 1 && state.head.isOnChain(commit.hash);
      const merged =
        isMerge && inSubject.length > 0 ? (state.head.steps[state.head.stepOf(commit.hash) ?? -1] ?? []) : [];
      for (const one of [commit, ...merged.filter((side) => this.#byCommit.count(side) === 0)]) {
        for (const key of owners) {
          this.#byUnit.add(key, one);
          // `T-1.2` is part of `T-1`.
          this.#byParent.add(key.replace(/(?<=\d)\.\d+$/, ''), one);
          this.#byCommit.add(one, key);
        }
      }
    }
  }

  historyOf(key: string): UnitHistory {
    return this.#histories.get(key) ?? { claims: [], formerIds: [] };
  }

  naming(key: string): Commit[] {
    return [...this.#byUnit.get(key)];
  }

  /** Those that name it or one of its subtasks. */
  namingFamily(key: string): Commit[] {
    return [...this.#byParent.get(key)];
  }

  namedBy(commit: Commit): string[] {
    return [...this.#byCommit.get(commit)];
  }

  /** The reachable commit that a hash of seven digits or more stands for. */
  withHash(hash: string): Commit | undefined {
    const wanted = hash.toLowerCase();
    this.#byPrefix ??= groupBy(this.state.reachable, (commit) => commit.hash.slice(0, 7));
    return this.#byPrefix.get(wanted.slice(0, 7))?.find((commit) => commit.hash.startsWith(wanted));
  }

  /** A short form that several units share names the one whose brief the commit changed, or else the only one then open. */
  #resolve({ keys, isShortForm }: IdMatch, commit: Commit): string[] {
    if (!isShortForm) return keys;
    const existing = keys.filter((key) => this.#wasInUse(key, commit));
    if (keys.length === 1) return existing;
    const touched = existing.filter((key) => commit.changes.some(({ path }) => path === this.#briefs.get(key)));
    const open = existing.filter((key) => (this.historyOf(key).claims.at(-1)?.order ?? Infinity) >= commit.order);
    return [touched, open, existing].find((some) => some.length === 1) ?? [];
  }

  /** Every feature or run has a `T001` of its own, so such a name means a unit only from its brief to its claim. */
  #wasInUse(key: string, commit: Commit): boolean {
    const { added, claims } = this.historyOf(key);
    // A brief may first be committed with its tick, just after the work.
    const hasBegun = (added?.order ?? -1) <= commit.order || (added === claims[0] && added?.parents[0] === commit.hash);
    return hasBegun && (!key.includes('/') || commit.order <= (claims.at(-1)?.order ?? Infinity));
  }
}
