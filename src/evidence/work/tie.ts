// Finds the changes that are one unit's work.
import { posix } from 'node:path';
import { freshFrom } from '../../judge/dispatch.js';
import type { Claim } from '../../model/attempt.js';
import type { WorkReport } from '../../model/report.js';
import type { Unit } from '../../model/unit.js';
import { FAIL } from '../../model/verdict.js';
import { isMissingWork } from '../../rules/traits.js';
import { isSource } from '../../text/prose/paths.js';
import { DAY, MTIME_SLACK } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { isTestCode } from '../code/languages.js';
import { tidy } from '../files/candidate-paths.js';
import type { Commit } from '../git/commits.js';
import type { Worktree } from '../git/refs.js';
import type { RepositoryState } from '../git/repository.js';
import type { EvidenceRequest } from '../source.js';
import { changesIn, type WorkChange } from './changes.js';
import { isFamily, pathsIn, type CommitIndex } from './commit-index.js';
import type { OwnBranch } from './own-branches.js';
import { periodOf, type Period } from './period.js';
import type { RepositoryView } from './repository-view.js';
import type { UnitTexts } from './texts.js';
import { beginsWithSibling } from './unit-ids.js';

const SCRIPT = /\.(sh|bash|zsh|ps1|bat|cmd)$/i;

export interface Tie {
  by?: WorkReport['tiedBy'];
  changes: WorkChange[];
  /** Those that cannot be anybody else's. */
  sure: WorkChange[];
}

/** Whether a path as somebody wrote it can mean this one: it may be partial, or from another machine or worktree. */
export function canMean(written: string, path: string): boolean {
  const [one, other] = [`/${fold(tidy(written))}`, `/${fold(path)}`];
  return other.endsWith(one) || (one.endsWith(other) && (path.includes('/') || /^\/(\/|~|[a-z]:)/.test(one)));
}

/** All that was changed on a unit's own branches and in their worktrees, paperwork included. */
export async function ownChanges(
  view: RepositoryView,
  state: RepositoryState,
  branches: readonly OwnBranch[],
): Promise<WorkChange[]> {
  const uncommitted = await Promise.all(
    branches.flatMap(({ worktree }) => (worktree ? view.uncommitted(state, worktree) : [])),
  );
  return [
    ...branches.flatMap(({ commits }) => commits.flatMap(changesIn)),
    ...uncommitted.flatMap((changes) => changes ?? []),
  ];
}

/** The search for one claimed unit's work. */
export class WorkSearch {
  readonly unit: Unit;
  readonly branches: OwnBranch[];
  readonly period: Period;
  readonly dispatchedAt?: number;
  /** The repository's files that the brief or the claim names. */
  readonly named: Set<string>;
  /** Of those, the ones that it should change. A document, a setting, a test or a shell script is often only referred to. */
  readonly targets: Set<string>;
  /** It has read what is not committed, which changes with no ref changing. */
  hasReadWorktrees = false;
  /** Some worktree's changes could not be read. */
  isBlind: boolean;
  /** Its work is on record as missing, so what has become of branches since then is no excuse. */
  readonly wasMissing: boolean;
  /** It has a FAIL of any kind on record. */
  readonly hasFailed: boolean;
  readonly #mentions: string[];
  /** The paths that it must deliver, or is said to have changed. */
  readonly #stated: string[];

  constructor(
    readonly view: RepositoryView,
    readonly state: RepositoryState,
    readonly index: CommitIndex,
    readonly texts: UnitTexts,
    { unit, attempt }: EvidenceRequest,
    readonly claim: Claim,
  ) {
    const { grace, stopGrace } = view.workspace.config;
    const graceEndsAt = claim.from + (claim.source === 'stop' ? stopGrace : grace);
    this.unit = unit;
    this.isBlind = !state.location.hasIndex;
    this.hasFailed = attempt.frozenVerdict?.verdict === FAIL;
    this.wasMissing = attempt.frozenVerdict?.findings.some(isMissingWork) ?? false;
    this.branches = view.branches(state).of(unit.key);
    this.dispatchedAt = freshFrom(unit, attempt.dispatchedAt);
    this.period = periodOf(state, index, {
      unit,
      claim,
      dispatchedAt: this.dispatchedAt,
      graceEndsAt,
      nextClaimAt: view.nextClaimAfter(graceEndsAt),
    });
    const isForbidden = (written: string): boolean => texts.orders.forbids.some(({ text }) => text === written);
    this.#mentions = [
      ...new Set([
        ...[texts.orders, ...texts.claims].flatMap(({ mentions }) => mentions.filter((one) => !isForbidden(one))),
        ...attempt.deliverables.flatMap(({ path, source }) => (source === 'reply' ? [] : path)),
        // After a squash, the files are all that is left of the work that was recorded.
        ...(attempt.frozenVerdict?.work?.files ?? []),
      ]),
    ];
    this.named = new Set(
      this.#mentions.flatMap((written) => this.resolve(written)).filter((path) => !view.isUnitFile(path)),
    );
    this.#stated = [
      ...texts.claims.flatMap(({ files }) => files.map(({ text }) => text)),
      ...attempt.deliverables.map(({ path }) => path),
      ...(attempt.frozenVerdict?.work?.files ?? []),
    ];
    const stated = this.#stated.flatMap((written) => this.resolve(written));
    this.targets = new Set(
      [...this.named].filter(
        (path) => stated.includes(path) || (isSource(path) && !isTestCode(path) && !SCRIPT.test(path)),
      ),
    );
  }

  /** The paths in history that a written one can mean. One that is exact means no other. */
  resolve(written: string): string[] {
    const { commitsByPath, pathsByName } = pathsIn(this.state);
    const path = tidy(written);
    return commitsByPath.count(path) > 0 && path.includes('/')
      ? [path]
      : [...pathsByName.get(fold(posix.basename(path)))].filter((other) => canMean(path, other));
  }

  isNamed({ path, commit }: WorkChange): boolean {
    return (
      this.named.has(path) ||
      ((!commit || commit.isStash === true) && this.#mentions.some((written) => canMean(written, path)))
    );
  }

  /** A commit that arrived with another claim counts only if it changes most of what this unit should. */
  isTarget({ path, commit }: WorkChange): boolean {
    const { targets, period, dispatchedAt } = this;
    if (!targets.has(path)) return false;
    if (!commit || dispatchedAt !== undefined || !period.leadsElsewhere(commit)) return true;
    return commit.changes.filter((change) => targets.has(change.path)).length > Math.max(targets.size / 2, 1);
  }

  async find(): Promise<Tie> {
    const own = (await this.#onOwnBranches()).filter(this.#isWork);
    const cited = this.texts.claims.flatMap(({ commits }) =>
      commits.flatMap(({ text }) => this.index.withHash(text) ?? []),
    );
    const naming = [
      ...new Set([...this.index.naming(this.unit.key), ...cited.filter((commit) => !this.isAnothers(commit))]),
    ];
    const inOwn = new Set(own.map(({ commit }) => commit));
    const direct = [
      ...own,
      ...naming
        .filter((commit) => !inOwn.has(commit))
        .flatMap(changesIn)
        .filter(this.#isWork),
    ];
    if (direct.length > 0) return { by: own.length > 0 ? 'branch' : 'commit', changes: direct, sure: direct };

    const nearby = (await this.nearby()).filter(this.#mayVouch);
    const { changes, sure } = this.branches.length > 0 ? { changes: [], sure: [] } : this.#withClaim(nearby);
    // With no dispatch the period may be months long, and somebody will have changed the README in it.
    const isNear = (change: WorkChange): boolean =>
      this.dispatchedAt !== undefined ||
      (!change.commit && this.period.carriers.length === 0) ||
      changes.includes(change);
    const toNamed = [...nearby, ...(await this.afterwards()).filter(this.#mayVouch)].filter(
      (change) => this.isTarget(change) || (this.isNamed(change) && isNear(change)),
    );
    const all = [...new Set([...toNamed, ...changes])];
    const referring =
      all.length > 0 ? [] : this.index.referringTo(this.unit.key).flatMap(changesIn).filter(this.#isWork);
    if (referring.length > 0) return { by: 'commit', changes: referring, sure: [] };
    return { by: toNamed.length > 0 ? 'named-files' : all.length > 0 ? 'claim' : undefined, changes: all, sure };
  }

  #nearby?: Promise<WorkChange[]>;

  /** Every change of about that time that is no other unit's, on any branch and in any worktree. */
  nearby(): Promise<WorkChange[]> {
    return (this.#nearby ??= this.#readNearby());
  }

  /** What reached the main branch or the root after the period, and in time for a merge. A squash or a stash gives work a later time. */
  async afterwards(): Promise<WorkChange[]> {
    const { state, period, claim, view } = this;
    const until = this.dispatchedAt === undefined ? -Infinity : claim.at + view.workspace.config.mergeWithin;
    if (until <= period.to) return [];
    const isAfter = (time: number): boolean => time > period.to && time <= until;
    const commits = [...state.reachable.filter(({ hash }) => state.isMerged(hash)), ...state.stashes];
    const loose = view.branches(state).in(state.checkout) ? [] : await this.uncommittedIn(state.checkout);
    return [
      ...this.#workIn(commits.filter(({ authoredAt }) => isAfter(authoredAt))),
      ...loose.filter(({ time }) => isAfter(time)),
    ];
  }

  /** What was stashed since the work began, unless on another unit's branch. */
  stashed(): WorkChange[] {
    return this.#workIn(this.state.stashes.filter(({ committedAt }) => committedAt >= this.period.from));
  }

  #workIn(commits: Commit[]): WorkChange[] {
    return commits
      .filter((commit) => !this.isAnothers(commit))
      .flatMap(changesIn)
      .filter(this.#isWork);
  }

  /** Whether a branch or a message ties the commit to another unit, and not to this one. */
  isAnothers(commit: Commit): boolean {
    const named = this.index.namedBy(commit);
    const owners =
      named.length > 0
        ? named
        : this.view
            .branches(this.state)
            .holding(commit)
            .flatMap((branch) => [...branch.owners]);
    return owners.length > 0 && !owners.some((key) => isFamily(key, this.unit.key));
  }

  async uncommittedIn(worktree: Worktree): Promise<WorkChange[]> {
    const changes = await this.view.uncommitted(this.state, worktree);
    this.hasReadWorktrees = true;
    this.isBlind ||= changes === undefined;
    return (changes ?? []).filter(this.#isWork);
  }

  /** A task on code only refers to the tracker's notes, which change with every claim. */
  readonly #isWork = (change: WorkChange): boolean => {
    const { path } = change;
    if (!this.view.isPaperwork(path)) return true;
    if (this.view.isUnitFile(path) || !this.isNamed(change)) return false;
    return !this.#mentions.some(isSource) || this.#stated.some((written) => canMean(written, path));
  };

  /**
   * A commit under another id that no unit has is for a brief that is gone, or has yet to come. It passes no unit, but
   * stays a reason not to fail one, since the id may be mistyped.
   */
  readonly #mayVouch = ({ commit }: WorkChange): boolean =>
    !commit || !beginsWithSibling(commit.message, this.unit.id) || this.period.carriers.includes(commit);

  /** A branch that several units use in turn gives each what changed since the claim before. */
  async #onOwnBranches(): Promise<WorkChange[]> {
    const { unit, view, claim, index } = this;
    const changes: WorkChange[] = [];
    for (const { owners, commits, worktree } of this.branches) {
      const ends = [...owners].flatMap((key) => (key === unit.key ? [] : (view.claimTimeOf(key) ?? Infinity)));
      const from = Math.max(...ends.filter((end) => end < claim.at - MTIME_SLACK));
      const to = ends.some((end) => end > claim.at + MTIME_SLACK) ? claim.from + view.workspace.config.grace : Infinity;
      const isForAnother = (commit: Commit): boolean => index.namedBy(commit).length > 0 && this.isAnothers(commit);
      const all = [
        ...commits.filter((commit) => !isForAnother(commit)).flatMap(changesIn),
        ...(worktree ? await this.uncommittedIn(worktree) : []),
      ];
      for (const change of all) {
        const time = change.commit?.authoredAt ?? change.time;
        if (time > from && time <= to) changes.push(change);
      }
    }
    return changes;
  }

  async #readNearby(): Promise<WorkChange[]> {
    const { state, period, view } = this;
    const commits = new Set([...period.carriers, ...[...state.reachable, ...state.stashes].filter(period.holds)]);
    const changes = this.#workIn([...commits]);
    for (const worktree of period.isOpenEnded || this.dispatchedAt !== undefined ? state.refs.worktrees : []) {
      const owners = view.branches(state).in(worktree)?.owners;
      if (owners && !owners.has(this.unit.key)) continue;
      for (const change of await this.uncommittedIn(worktree)) if (period.holdsTime(change.time)) changes.push(change);
    }
    return changes;
  }

  /** What arrived with the claim: in its commit, else since the claim before, else before the claim after. */
  #withClaim(nearby: WorkChange[]): Tie {
    const { period, state, view, unit } = this;
    const within = (commits: Commit[]): WorkChange[] => {
      const wanted = new Set(commits);
      return nearby.filter(({ commit }) => commit && wanted.has(commit));
    };
    const isCommitted = period.carriers.length > 0;
    // What is edited long after a claim was committed is the next piece of work.
    const until = isCommitted ? this.claim.from + DAY : Infinity;
    const beside = nearby.filter(({ worktree, time }) => worktree === state.checkout && time <= until);
    const arrived = [...within([...period.carriers, ...period.earlier]), ...(isCommitted ? [] : beside)];
    // Agents that share a branch commit in any order, so with a known dispatch the whole period counts.
    const inPeriod =
      this.dispatchedAt === undefined ? [] : nearby.filter(({ commit }) => commit && state.head.has(commit.hash));
    const changes = [arrived, [...within(period.later), ...beside], inPeriod].find((some) => some.length > 0) ?? [];
    const isAlone = (): boolean =>
      this.dispatchedAt !== undefined && !view.wasAnotherHeld(unit.key, period.from, period.to);
    return {
      changes,
      sure: isCommitted ? within(period.soleCarriers) : arrived.length > 0 && isAlone() ? arrived : [],
    };
  }
}
