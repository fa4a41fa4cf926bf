import { isDeepStrictEqual } from 'node:util';
import { hashesOfCheckouts } from '../evidence/git/blobs.js';
import type { GitHistory } from '../evidence/git/history.js';
import { VersionHistory } from '../evidence/git/versions.js';
import { digestOfFiles, recordedTimeOf, withVersions } from '../judge/checkout.js';
import type { CheckoutFacts } from '../judge/dispatch.js';
import type { CheckoutRelation, Judgment } from '../model/attempt.js';
import type { FileVersion, Unit } from '../model/unit.js';
import { readRegularFile } from '../util/files.js';
import { MIB } from '../util/file-contents.js';
import { MTIME_SLACK } from '../util/time.js';
import type { Workspace } from '../workspace/workspace.js';

export interface UnitInCheckout {
  /** With the times that git has overwritten put back. */
  unit?: Unit;
  facts: CheckoutFacts;
  relation?: CheckoutRelation;
}

/** Tells what git has done to the units' files from what the team has. */
export class CheckoutTracker {
  /** The records that stand in for their units' files, as of each unit's last judgment. */
  readonly #behind = new Map<string, Judgment>();
  readonly #redated = new WeakMap<Unit, Unit>();
  readonly #versions: VersionHistory;

  constructor(
    private readonly workspace: Workspace,
    private readonly git: GitHistory,
  ) {
    this.#versions = new VersionHistory(git.repository, workspace.files);
  }

  /** Nothing, outside git. */
  async look(unit: Unit | undefined, prior: Judgment | undefined, now: number): Promise<UnitInCheckout | undefined> {
    const { state, activity } = this.git.repository;
    if (!state) return undefined;
    const { files: recorded, behind, restoredAt: before = 0 } = prior?.attemptState ?? {};
    const present = unit ? this.#filesOf(unit) : [];
    const wroteAt = Math.min(activity.wroteAt ?? 0, now + MTIME_SLACK);
    const restoredAt = Math.max(behind === undefined ? before : now, wroteAt);
    const files = present.map((file) => this.#asRecorded(file, recorded ?? [], restoredAt));
    const redated = unit && !isDeepStrictEqual(files, present) && withVersions(unit, files);
    if (unit) this.#redated.set(unit, redated || unit);

    // Deleting the branch afterwards changes no verdict.
    const isStillBehind = prior?.assessment.state === 'judged' && behind === digestOfFiles(files);
    const isComparable = !prior || recorded !== undefined;
    const brief = unit && this.workspace.files.versionOf(unit.brief.path);
    const isCommitted = brief !== undefined && this.git.timeOf(brief.path, brief.hash, Infinity) < Infinity;
    return {
      unit: redated || unit,
      facts: { files, restoredAt, wasRedated: Boolean(redated), briefCheckedOutAt: isCommitted ? wroteAt : undefined },
      relation: isStillBehind
        ? 'older'
        : isComparable
          ? await this.#versions.compare(recorded ?? [], files)
          : undefined,
    };
  }

  note(key: string, judgment: Judgment): void {
    if (judgment.attemptState.behind === undefined) this.#behind.delete(key);
    else this.#behind.set(key, judgment);
  }

  /** A layout's units as they were last judged. Nothing, while the checkout does not show how far they have got. */
  unitsOf(layout: string): Unit[] | undefined {
    const behind = [...this.#behind.values()].filter(({ assessment }) => assessment.layout === layout);
    const isUnknown = behind.some(
      ({ assessment, attemptState }) => !attemptState.claim && assessment.state !== 'withdrawn',
    );
    if (isUnknown || this.git.repository.activity.isBusy) return undefined;
    const changedAt = behind
      .flatMap(({ attemptState }) => attemptState.files ?? [])
      .reduce((latest, { time }) => Math.max(latest, time), 0);
    return this.workspace.units.ofLayout(layout).map((known) => {
      const unit = this.#redated.get(known) ?? known;
      const ended = this.#behind.has(unit.key) ? ({ status: 'finished', started: false } as const) : undefined;
      return behind.length === 0 ? unit : { ...unit, ...ended, changedAt: Math.max(unit.changedAt, changedAt) };
    });
  }

  /** Git may give a file back with other line ends, which also changes its size. */
  #asRecorded(file: FileVersion, recorded: readonly FileVersion[], restoredAt: number): FileVersion {
    const { hash, size } = recorded.find(({ path }) => path === file.path) ?? file;
    const bytes =
      hash !== file.hash && size !== file.size && readRegularFile(this.workspace.disk.absolute(file.path), MIB);
    const same = bytes && hashesOfCheckouts(bytes).some((one) => one === hash) ? { ...file, hash, size } : file;
    return { ...same, time: recordedTimeOf(same, recorded, restoredAt) };
  }

  /** Where a file holds many units, the version is that of the unit's own row. */
  #filesOf({ files, brief, statusReports }: Unit): FileVersion[] {
    return files.flatMap((path) => {
      const file = [brief, ...statusReports].find((one) => one.path === path) ?? this.workspace.files.versionOf(path);
      return file ? { path, time: file.time, size: file.size, hash: file.hash } : [];
    });
  }
}
