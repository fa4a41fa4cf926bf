import { closest } from 'fastest-levenshtein';
import type { Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { CheckSource } from '../evidence/checks/source.js';
import { GitHistory } from '../evidence/git/history.js';
import { Repository } from '../evidence/git/repository.js';
import { HookLog } from '../evidence/hooks/hook-log.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../evidence/source.js';
import { createSources } from '../evidence/sources.js';
import { RepositoryView } from '../evidence/work/repository-view.js';
import { WorkSource } from '../evidence/work/source.js';
import type { CollectedEvidence } from '../judge/snapshot.js';
import { CODES } from '../rules/registry.js';
import type { Cache } from '../util/cache.js';
import { Refusal } from '../util/errors.js';
import { truncate } from '../util/words.js';
import type { Dependency } from '../workspace/dependency-index.js';
import { Workspace, type RefreshOptions } from '../workspace/workspace.js';
import { CheckoutTracker } from './checkout-tracker.js';

/** A team's workspace and the sources of evidence on it: all that a pass reads, but the store. */
export class Engine {
  readonly workspace: Workspace;
  readonly git: GitHistory;
  readonly checkout: CheckoutTracker;
  readonly hooks: HookLog;
  readonly work: WorkSource;
  readonly checks: CheckSource;
  /** When the recorded pass before the present one began. */
  lastPassAt?: number;
  #passAt?: number;
  readonly #sources: [string, EvidenceSource<unknown>][];

  constructor(place: Place, config: Config, onlyLayout?: string, cache?: Cache) {
    const unknown = Object.keys(config.rules).find((code) => !CODES.some((known) => known === code));
    if (unknown !== undefined)
      throw new Refusal(
        `rules: there is no finding "${truncate(unknown, 60)}"; the nearest is ${closest(unknown, CODES)}.`,
      );
    const git = new GitHistory(new Repository(place.root, cache));
    this.git = git;
    this.workspace = new Workspace(place, config, { onlyLayout, dateFile: git.timeOf.bind(git), cache });
    this.checkout = new CheckoutTracker(this.workspace, git);
    this.hooks = new HookLog(this.workspace);
    this.work = new WorkSource(new RepositoryView(this.workspace, git.repository, this.hooks));
    this.checks = new CheckSource(this.workspace, this.work);
    this.#sources = Object.entries(createSources(this.workspace, git, this.work, this.checks));
  }

  /** Brings everything up to date, and returns the units to judge, as `Workspace.refresh` does. */
  async refresh(options: RefreshOptions, now?: number): Promise<ReadonlySet<string>> {
    const { workspace } = this;
    workspace.disk.assertMounted();
    if (now !== undefined) [this.lastPassAt, this.#passAt] = [this.#passAt, now];
    // The sources go first, because files are dated by git.
    const names: string[] = [];
    for (const [, source] of this.#sources) names.push(...((await source.refresh?.(options, now)) ?? []));
    const changed = await workspace.refresh(options, now);
    workspace.invalidate(names.flatMap((name) => workspace.dependencies.unitsOnName(name)));
    workspace.invalidate(await this.hooks.refresh(options));
    return changed;
  }

  /** Asks every source about one unit. */
  async collect(request: EvidenceRequest): Promise<Collected<CollectedEvidence>> {
    const value: Record<string, unknown> = {};
    let dependsOn: Dependency[] = [];
    for (const [name, source] of this.#sources) {
      const collected = await source.collect(request);
      value[name] = collected.value;
      dependsOn = dependsOn.concat(collected.dependsOn);
    }
    return { value: value as unknown as CollectedEvidence, dependsOn };
  }
}
