import { join, posix } from 'node:path';
import type { Assessment } from '../../model/report.js';
import { hasEverySignal, type Unit } from '../../model/unit.js';
import { FAIL } from '../../model/verdict.js';
import type { WorkEvidence } from '../../model/work.js';
import { isFixable } from '../../rules/traits.js';
import { sizeLimit } from '../../layouts/parts.js';
import { decode } from '../../util/file-contents.js';
import { stampAt } from '../../util/file-stamp.js';
import { MTIME_SLACK } from '../../util/time.js';
import type { Dependency } from '../../workspace/dependency-index.js';
import type { RefreshOptions } from '../../workspace/workspace.js';
import type { Commit } from '../git/commits.js';
import type { Worktree } from '../git/refs.js';
import type { RepositoryState } from '../git/repository.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../source.js';
import { branchCopiesOf, type BranchCopies } from './branch-copies.js';
import { byPath, bytesAfter, isDeletion, lastOf, type WorkChange } from './changes.js';
import { Excuses } from './excuses.js';
import { gitEvidenceOf } from './git-evidence.js';
import { ownRefsOf, RefChanges, REFS } from './ref-changes.js';
import type { RepositoryView } from './repository-view.js';
import { isWorkExpected, logDependencyOf, textsOf } from './texts.js';
import { ownChanges, WorkSearch, type Tie } from './tie.js';

/** A recorded verdict needs no second look at git unless it has a fault to clear, a merge to wait for, or was reached without git. */
export const isSettled = (verdict?: Assessment): boolean =>
  verdict?.verifiedBy !== undefined && !verdict.findings.some(isFixable) && verdict.work?.merged !== false;

/** The work behind each claim, as git shows it. */
export class WorkSource implements EvidenceSource<WorkEvidence | undefined> {
  readonly #found = new WeakMap<EvidenceRequest, Promise<{ search: WorkSearch; tie: Tie } | undefined>>();
  /** For each linked worktree of a unit, the paths in it where paperwork would show, and their stamp. */
  readonly #followed = new Map<string, { paths: string[]; stamp: string }>();

  readonly #refChanges: RefChanges;

  constructor(readonly view: RepositoryView) {
    this.#refChanges = new RefChanges(view);
  }

  async refresh({ scan }: RefreshOptions, now?: number): Promise<string[]> {
    const { workspace } = this.view;
    const changed = await this.#refChanges.refresh(scan !== undefined, now);
    for (const [name, { paths, stamp }] of this.#followed) {
      if (stampOfAll(paths) !== stamp) changed.push(name);
      if (changed.includes(name) || workspace.dependencies.unitsOnName(name).length === 0) this.#followed.delete(name);
    }
    return changed;
  }

  /** The unit with the paperwork that lies on its own branch, or in its own worktree. Changes there also hold off a stall. */
  async withOwnPaperwork(unit: Unit): Promise<Unit> {
    const { view } = this;
    const state = hasEverySignal(unit) ? undefined : await view.state();
    const branches = state ? view.branches(state).of(unit.key) : [];
    if (!state || branches.length === 0) return unit;
    // The stamps are taken first, so that a change during the reading is read again.
    for (const { worktree } of branches) if (worktree) this.#follow(state, worktree, unit);
    const changes = await ownChanges(view, state, branches);
    const copies = [];
    for (const [path, own] of byPath(
      changes.filter((change) => isOutsideRoot(state, change) && view.workspace.files.matches(change.path).length > 0),
    )) {
      const last = lastOf(own);
      const bytes = await bytesAfter(view.repository, last);
      const text =
        bytes && bytes.length <= sizeLimit(view.workspace.files.matches(path), path) ? decode(bytes) : undefined;
      if (text !== undefined || isDeletion(last)) copies.push({ path, text, time: Math.min(last.time, Date.now()) });
    }
    const merged =
      copies.length > 0 ? view.workspace.files.withCopies(unit, view.workspace.layoutOf(unit), copies) : unit;
    const chosen = merged && merged.statusReports.length >= unit.statusReports.length ? merged : unit;
    const activeAt = changes.reduce((latest, { time }) => Math.max(latest, time), chosen.activeAt ?? -Infinity);
    return changes.length > 0 && chosen.statusReports.length === 0
      ? { ...chosen, activeAt, changedAt: Math.max(chosen.changedAt, activeAt) }
      : chosen;
  }

  /** The unit's work that is not in the root's checkout, in which its deliverables may be. */
  async copiesFor(request: EvidenceRequest): Promise<BranchCopies | undefined> {
    const { view } = this;
    const state = await view.state();
    if (!state || isAllInRoot(state)) return undefined;
    const branches = view.branches(state).of(request.unit.key);
    const own = (await ownChanges(view, state, branches)).filter((change) => isOutsideRoot(state, change));
    const found = await this.find(request);
    const others = [...(found?.tie.changes ?? []), ...(found?.search.stashed() ?? [])].filter((change) =>
      isOutsideRoot(state, change),
    );
    const checkedOut = view.branches(state).in(state.checkout);
    const isFailedAside =
      request.attempt.frozenVerdict?.verdict === FAIL && checkedOut && !branches.includes(checkedOut);
    const foreign = isFailedAside ? await ownChanges(view, state, [checkedOut]) : [];
    return branchCopiesOf(view, state, branches, { own, others, foreign });
  }

  /** A file as it was when the claim was committed. Later work may rightly have changed it. */
  async textsAtClaim(request: EvidenceRequest, path: string): Promise<string[]> {
    const claims = (await this.find(request))?.search.index.historyOf(request.unit.key).claims ?? [];
    const versions = await Promise.all(claims.map(({ hash }) => this.view.repository.readObject(`${hash}:./${path}`)));
    return versions.flatMap((bytes) => (bytes && decode(bytes)) ?? []);
  }

  /** Tells the commits that were made before the unit's brief first appeared. Nothing, if history cannot place the brief. */
  async beforeBrief({ key, brief }: Unit): Promise<((commit: Commit) => boolean) | undefined> {
    const state = await this.view.state();
    const index = state && (await this.view.commits(state));
    const added = index?.historyOf(key).added;
    // A file of many units has the time of its latest row, and an import comes long after its briefs.
    if (!index || (added ? index.claims.uninformative.has(added) : brief.line !== undefined)) return undefined;
    return ({ order, committedAt }) => committedAt + MTIME_SLACK < brief.time && order < (added?.order ?? Infinity);
  }

  async excusesFor(request: EvidenceRequest): Promise<Excuses> {
    return new Excuses(this.view.workspace, request.unit, (await this.find(request))?.search);
  }

  asksForStub(unit: Unit): boolean {
    return textsOf(this.view.workspace)(unit).orders.asksForStub;
  }

  async collect(request: EvidenceRequest): Promise<Collected<WorkEvidence | undefined>> {
    const { unit, attempt } = request;
    const { workspace } = this.view;
    const log = attempt.claim && logDependencyOf(workspace, unit);
    const found = await this.find(request);
    const git = found && (await gitEvidenceOf(found.search, found.tie, attempt.number));
    const state = await this.view.state();
    const worktrees = state
      ? this.view
          .branches(state)
          .of(unit.key)
          .flatMap(({ worktree }) => worktree ?? [])
      : [];
    const dependsOn = [
      REFS,
      ...(state ? [ownRefsOf(unit.key)] : []),
      ...(log ? [log] : []),
      ...(state ? worktrees.flatMap((worktree) => this.#follow(state, worktree, unit)) : []),
      // Only a fault that an edit could clear is worth listing a worktree's changes again at each scan.
      ...(found?.search.hasReadWorktrees && !(git?.tied && attempt.frozenVerdict?.findings.some(isFixable) === false)
        ? [{ on: 'anything' } as const]
        : []),
    ];
    // Without git the texts say only whether a reply was all that was asked.
    const isReplyAll = unit.deliverables.length === 1 && unit.deliverables[0]?.source === 'reply';
    if (!attempt.claim || !(git ?? (isReplyAll && !isSettled(attempt.frozenVerdict))))
      return { value: undefined, dependsOn };
    const [texts, layout] = [textsOf(workspace)(unit), workspace.layoutOf(unit)];
    const isExpected = isWorkExpected(texts, layout, attempt.claim.noOpReason !== undefined);
    return { value: { isExpected, asksForAnswer: !isExpected && texts.orders.orders !== 'change', git }, dependsOn };
  }

  /** Once for each request, which other sources make too. */
  find(request: EvidenceRequest): Promise<{ search: WorkSearch; tie: Tie } | undefined> {
    const { view } = this;
    const find = async (): Promise<{ search: WorkSearch; tie: Tie } | undefined> => {
      const { claim, frozenVerdict } = request.attempt;
      const state = claim && !isSettled(frozenVerdict) ? await view.state() : undefined;
      if (!claim || !state) return undefined;
      const search = new WorkSearch(
        view,
        state,
        await view.commits(state),
        textsOf(view.workspace)(request.unit),
        request,
        claim,
      );
      return { search, tie: await search.find() };
    };
    const found = this.#found.get(request) ?? find();
    this.#found.set(request, found);
    return found;
  }

  #follow(state: RepositoryState, worktree: Worktree, { key, files, deliverables }: Unit): Dependency[] {
    if (worktree === state.checkout) return [];
    const name = `worktree ${worktree.path} of ${key}`;
    if (!this.#followed.has(name)) {
      const inRoot = [
        ...this.view.workspace.files.folders.slice(0, 50),
        ...files,
        ...deliverables.map(({ path }) => path),
      ];
      const withFolders = inRoot.filter((path) => !path.includes('..')).flatMap((path) => [path, posix.dirname(path)]);
      const paths = [...new Set(['.', ...withFolders])].map((path) => join(state.rootIn(worktree), path));
      this.#followed.set(name, { paths, stamp: stampOfAll(paths) });
    }
    return [{ on: 'name', name }];
  }
}

const isAllInRoot = ({ refs, mainBranches, stashes }: RepositoryState): boolean =>
  refs.branches.length <= mainBranches.length && refs.worktrees.length === 1 && stashes.length === 0;

const stampOfAll = (paths: readonly string[]): string => paths.map((path) => stampAt(path)).join();

const isOutsideRoot = (state: RepositoryState, { commit, worktree }: WorkChange): boolean =>
  commit ? !state.head.has(commit.hash) : worktree !== state.checkout;
