import { posix } from 'node:path';
import type { UnitSummary } from '../../model/unit.js';
import { groupBy, MultiMap } from '../../util/collections.js';
import { memoizeByObject } from '../../util/memoize.js';
import { DAY } from '../../util/time.js';
import { fold } from '../../util/words.js';
import type { Commit } from '../git/commits.js';
import type { RepositoryState } from '../git/repository.js';
import type { ClaimHistory, UnitHistory } from './claim-history.js';
import { hasPlanNumber, UnitIds, type IdMatch } from './unit-ids.js';

/** A merge that only brings a branch up to date carries nobody's work. */
export const isCatchUpMerge = ({ message }: Commit): boolean =>
  /^Merge (?:remote-tracking )?branch '(?:\S+\/)?(?:main|master|trunk|develop)'|^Merge branch '[^']*' of /.test(
    message,
  );

/** A line of a message with at most this many words, such as "Refs: T-1", is about the units that it names. */
const SHORT_LINE = 5;
/** As in "This also closes T-1, T-2 and T-3". */
const CLOSING = /\b(?:clos|fix|resolv|complet)es:? (?:\S+, ){0,20}\S+(?: and \S+)?/gi;

/** `T-1.2` is part of `T-1`, so a commit for the one may hold the other's work. */
const parentOf = (key: string): string => key.replace(/(?<=\d)\.\d+$/, '');
export const isFamily = (one: string, other: string): boolean =>
  one === other || one.startsWith(`${other}.`) || other.startsWith(`${one}.`);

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
  readonly #referring = new MultiMap<string, Commit>();
  readonly #byCommit = new MultiMap<Commit, string>();
  readonly #histories = new Map<string, UnitHistory | undefined>();
  readonly #briefs: Map<string, string>;
  /** For each step up to the last claim, the first from it that holds a claim. */
  readonly #nextClaimStep: number[] = [];
  #byPrefix?: Map<string, Commit[]>;

  constructor(
    private readonly state: RepositoryState,
    readonly claims: ClaimHistory,
    units: readonly UnitSummary[],
  ) {
    for (const { key, layout, id } of units) this.#histories.set(key, claims.units.get(`${layout}:${fold(id)}`));
    this.#briefs = new Map(units.map(({ key, brief }) => [key, brief.path]));
    for (const step of claims.claimsByStep.keys())
      while (this.#nextClaimStep.length <= step) this.#nextClaimStep.push(step);
    const ids = new UnitIds(units, ({ key }) => this.historyOf(key).formerIds);
    for (const commit of state.reachable) {
      if (claims.uninformative.has(commit) || isCatchUpMerge(commit)) continue;
      const { inSubject, owners, referred } = this.#read(commit, ids);
      const isMerge = commit.parents.length > 1 && state.head.isOnChain(commit.hash);
      const merged =
        isMerge && inSubject.length > 0 ? (state.head.steps[state.head.stepOf(commit.hash) ?? -1] ?? []) : [];
      for (const key of referred) this.#referring.add(key, commit);
      for (const one of [commit, ...merged.filter((side) => this.#byCommit.count(side) === 0)]) {
        for (const key of owners) {
          this.#byUnit.add(key, one);
          this.#referring.add(parentOf(key), one);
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

  /** Those that name one of its subtasks, or mention it in passing. */
  referringTo(key: string): Commit[] {
    return [...this.#referring.get(key)];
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

  /** The units that a commit is for, and those that its body only refers to. */
  #read(commit: Commit, ids: UnitIds): Record<'inSubject' | 'owners' | 'referred', string[]> {
    const [subject = '', ...body] = commit.message.split('\n');
    const keysOf = (matches: IdMatch[]): string[] => matches.flatMap((match) => this.#resolve(match, commit));
    const isClaimedNext = (key: string): boolean => this.#isClaimedNext(key, commit);
    const inSubject = keysOf(ids.inSubject(subject));
    const isCarried = (key: string): boolean => this.historyOf(key).claims.includes(commit);
    // Under a subject that names one unit, the body's mention of another is a reference, unless the commit claims it too.
    const isMeant = (key: string): boolean =>
      isCarried(key) || (inSubject.length === 0 && (this.historyOf(key).added !== commit || isClaimedNext(key)));
    const inRanges = keysOf(ids.inRanges(commit.message)).filter(
      (key) => isClaimedNext(key) && !this.#isPast(key, commit),
    );
    const mentioned = keysOf(ids.inText(body.join('\n')));
    if (mentioned.length === 0) return { inSubject, owners: [...inSubject, ...inRanges], referred: [] };

    const inBody = mentioned.filter(isMeant);
    const shortLines = body.filter((line) => line.trim().split(/\s+/).length <= SHORT_LINE);
    const firm = keysOf(ids.inText(shortLines.join('\n'))).filter(isMeant);
    const closed = keysOf(ids.inText(body.join(' ').match(CLOSING)?.join('\n') ?? ''));
    const owners = [...inSubject, ...inRanges, ...closed, ...firm, ...inBody.filter(isClaimedNext)];
    return { inSubject, owners, referred: inBody.filter((key) => !owners.includes(key)) };
  }

  /** Whether no other claim was committed between a commit and the unit's own. */
  #isClaimedNext(key: string, { hash }: Commit): boolean {
    const { head } = this.state;
    const next = this.#nextClaimStep[head.stepOf(hash) ?? Infinity];
    return next === undefined || this.historyOf(key).claims.some((claim) => head.stepOf(claim.hash) === next);
  }

  /** Whether another claim was committed between the unit's last and the commit. */
  #isPast(key: string, { hash }: Commit): boolean {
    const { head } = this.state;
    const claimedAt = head.stepOf(this.historyOf(key).claims.at(-1)?.hash ?? '') ?? Infinity;
    return (this.#nextClaimStep[claimedAt + 1] ?? Infinity) <= (head.stepOf(hash) ?? -1);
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
    const [addedAt, [claim]] = [added?.order ?? -1, claims];
    // A brief may first be committed after the work, with its claim or even later.
    const isLate = claim !== undefined && addedAt >= claim.order && this.state.head.has(commit.hash);
    const isNear = isLate && hasPlanNumber(key) && commit.authoredAt > claim.authoredAt - DAY;
    const hasBegun = addedAt <= commit.order || isNear || (isLate && this.#isClaimedNext(key, commit));
    return hasBegun && (!key.includes('/') || commit.order <= (claims.at(-1)?.order ?? Infinity));
  }
}
