import { deliverablesToCheck } from '../../judge/attempt.js';
import { freshFrom } from '../../judge/dispatch.js';
import type { FileEvidence } from '../../model/observation.js';
import { hasDemands } from '../../model/requirements.js';
import type { RefreshOptions, Workspace } from '../../workspace/workspace.js';
import type { GitHistory } from '../git/history.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../source.js';
import { DeliverableLocator } from './locator.js';
import { NameIndex } from './name-index.js';
import type { SearchScope } from './tree-search.js';

/** A commit can show that a file which is gone was delivered. */
const HISTORY = { on: 'name', name: 'git history' } as const;

/** Finds and reads each unit's deliverables. */
export class FileSource implements EvidenceSource<FileEvidence> {
  readonly #scope: SearchScope;

  constructor({ disk, files, units }: Workspace, git: GitHistory) {
    this.#scope = { disk, files, units, git, names: new NameIndex(disk), globs: new Map() };
  }

  async refresh({ scan }: RefreshOptions): Promise<string[]> {
    this.#scope.globs.clear();
    return scan && (await this.#scope.git.refresh()) ? [HISTORY.name] : [];
  }

  collect({ unit, attempt, now, store }: EvidenceRequest): Promise<Collected<FileEvidence>> {
    const claimed = attempt.claim !== undefined;
    const locator = new DeliverableLocator(this.#scope, {
      unit,
      now,
      dispatchedAt: freshFrom(unit, attempt.dispatchedAt),
      claimed,
      mayFail: claimed && !attempt.frozenVerdict,
      knownSince: (path, hash) => store.knownSince(path, hash),
    });
    const deliverables = deliverablesToCheck(attempt).map((deliverable) => locator.locate(deliverable));
    const { replySpec } = unit;
    const isMeasuredApart = replySpec && hasDemands(replySpec.shape) && !unit.deliverables.includes(replySpec);
    const value = { deliverables, replyText: isMeasuredApart ? locator.replyText() : undefined };
    return Promise.resolve({ value, dependsOn: [HISTORY, ...locator.dependsOn] });
  }
}
