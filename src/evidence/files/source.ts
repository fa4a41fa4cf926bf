import { deliverablesToCheck } from '../../judge/attempt.js';
import { freshFrom } from '../../judge/dispatch.js';
import type { DeliverableEvidence, FileEvidence, Observation } from '../../model/observation.js';
import { hasDemands } from '../../model/requirements.js';
import type { Unit } from '../../model/unit.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isOnlyStubs } from '../code/only-stubs.js';
import type { GitHistory } from '../git/history.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../source.js';
import { WorkSource } from '../work/source.js';
import { observeContents } from './contents.js';
import { DeliverableLocator } from './locator.js';
import { NameIndex } from './name-index.js';
import type { SearchScope } from './tree-search.js';

const ONLY_STUBS = 'holds only functions that are placeholders';

/** Finds and reads each unit's deliverables. */
export class FileSource implements EvidenceSource<FileEvidence> {
  readonly #scope: SearchScope;

  constructor(
    private readonly workspace: Workspace,
    git: GitHistory,
    private readonly work: WorkSource,
  ) {
    const { disk, files, units } = workspace;
    this.#scope = { disk, files, units, git, names: new NameIndex(workspace), globs: new Map() };
  }

  refresh(): Promise<string[]> {
    this.#scope.globs.clear();
    return Promise.resolve([]);
  }

  async collect(request: EvidenceRequest): Promise<Collected<FileEvidence>> {
    const { unit, attempt, now, store } = request;
    const claimed = attempt.claim !== undefined;
    const toCheck = deliverablesToCheck(attempt);
    const asksForFiles = toCheck.some(({ source }) => source !== 'reply');
    const locator = new DeliverableLocator(this.#scope, {
      unit,
      pathsStartAtRoot: this.workspace.layoutOf(unit).pathsStartAtRoot,
      now,
      dispatchedAt: freshFrom(unit, attempt.dispatchedAt),
      wasBeforeBrief:
        asksForFiles && attempt.dispatchedAt === undefined ? await this.work.beforeBrief(unit) : undefined,
      claimed,
      mayFail: claimed && !attempt.frozenVerdict,
      knownSince: (path, hash) => store.knownSince(path, hash),
    });
    const deliverables = toCheck.map((deliverable) => locator.locate(deliverable));
    const withCopies = asksForFiles && (await this.work.copiesFor(request));
    const excuses = asksForFiles && claimed && (await this.work.excusesFor(request));
    for (const found of deliverables) {
      if (withCopies) found.candidates = await withCopies(found.deliverable, found.candidates);
      const { failure, hadBranches } = this.#scope.git.repository;
      if (failure !== undefined && (hadBranches || unit.branch !== undefined))
        found.candidates.push({
          kind: 'unreadable',
          path: found.deliverable.path,
          cause: `it may be on a branch, and git fails: ${failure}`,
        });
      const [first] = found.candidates;
      if (first.kind === 'absent' && first.excuse === undefined && excuses && found.deliverable.source !== 'reply')
        Object.assign(first, await excuses.for(first.path));
      found.candidates.push(...(await this.#versionsAtClaim(request, found)));
      for (const seen of found.candidates)
        if (await this.#isOnlyStubs(unit, seen)) Object.assign(seen, { hollow: ONLY_STUBS });
    }
    const { replySpec } = unit;
    const isMeasuredApart = replySpec && hasDemands(replySpec.shape) && !unit.deliverables.includes(replySpec);
    const value = { deliverables, replyText: isMeasuredApart ? locator.replyText() : undefined };
    return { value, dependsOn: locator.dependsOn };
  }

  /** A plan's files go on changing under later tasks, so a fault in one now may not be this unit's. */
  async #versionsAtClaim(
    request: EvidenceRequest,
    { deliverable, candidates: [seen] }: DeliverableEvidence,
  ): Promise<Observation[]> {
    if (seen.kind !== 'present') return [];
    if (!deliverable.shape.contains && !(deliverable.isForecast && seen.hollow)) return [];
    const texts = await this.work.textsAtClaim(request, seen.path);
    return texts.map((text) => observeContents(deliverable, seen, { hash: seen.hash, text }));
  }

  async #isOnlyStubs(unit: Unit, seen: Observation): Promise<boolean> {
    if (seen.kind !== 'present' || seen.hollow !== undefined || seen.text === undefined) return false;
    return (await isOnlyStubs(seen.path, seen.text)) && !this.work.asksForStub(unit);
  }
}
