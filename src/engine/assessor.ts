import type { Dependencies } from '../evidence/files/locator.js';
import { judge } from '../judge/judge.js';
import { judgeRemoved } from '../judge/removed.js';
import { settleTime, unsettledUntil } from '../judge/settle.js';
import type { TeamFinding } from '../model/problem.js';
import type { Judgment } from '../model/attempt.js';
import { withDecision } from '../model/decision.js';
import type { Present } from '../model/observation.js';
import type { Assessment } from '../model/report.js';
import { runRules, runTimedRules } from '../rules/run.js';
import type { Store } from '../store/store.js';
import type { Recorded } from '../store/units.js';
import { dueAfterJumps, type ClockJump } from '../util/time.js';
import { compare } from '../util/words.js';
import type { Workspace } from '../workspace/workspace.js';

export interface Result {
  key: string;
  recorded?: Recorded;
  /** Absent while a writer may be in the middle of one of its files, and for a unit that never was. */
  judgment?: Judgment;
  recheckAt?: number;
  trail?: Dependencies;
  /** The content that this look found at each deliverable. */
  seen: Pick<Present, 'path' | 'hash' | 'time'>[];
}

export const shownResult = ({ judgment, recorded }: Result): Assessment | undefined =>
  judgment && withDecision(judgment.assessment, recorded?.decision);

/** Judges a team's units at one moment, using what is on record and changing none of it. */
export class Assessor {
  readonly #lastLook: Record<string, number>;
  readonly #jumps: ClockJump[];
  readonly #patience: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly now: number,
    private readonly live: boolean,
  ) {
    this.#lastLook = store.meta.get('lastLook') ?? {};
    this.#jumps = store.meta.get('jumps') ?? [];
    this.#patience = live ? settleTime(workspace.config) : 0;
  }

  /** The recorded units whose briefs are no longer among the team's. */
  removedKeys(): string[] {
    const { units, chosen } = this.workspace;
    const isAudited = (layout: string): boolean =>
      !chosen.partial || chosen.layouts.some(({ name }) => name === layout);
    return this.store.units
      .keys()
      .filter(({ key, layout }) => !units.get(key) && !units.resting.get(key) && isAudited(layout))
      .map(({ key }) => key);
  }

  unit(key: string): Result {
    const { workspace, store, now, live } = this;
    const recorded = store.units.get(key);
    const prior = recorded?.judgment;
    const unit = workspace.units.get(key);
    const result = (judgment?: Judgment, trail?: Dependencies, seen: Result['seen'] = []): Result => {
      const next = judgment?.assessment.nextCheckAt;
      return { key, recorded, judgment, recheckAt: next === undefined ? undefined : Date.parse(next), trail, seen };
    };
    if (!unit) {
      const isHidden = workspace.files.unreadableFolders.some(({ path }) =>
        prior?.assessment.brief.startsWith(`${path}/`),
      );
      return prior && isHidden
        ? { ...result(prior), recheckAt: undefined }
        : result(prior && judgeRemoved(prior, this.#patience, now));
    }
    const settlesAt = live ? unsettledUntil(unit, workspace.config, now) : undefined;
    if (settlesAt !== undefined) return { ...result(), recheckAt: settlesAt };

    const scanContext = { live, lastScanAt: this.#lastLook[unit.layout], jumps: this.#jumps };
    const { snapshot, trail } = workspace.observe(
      unit,
      { prior, scanContext, knownSince: (path, hash) => store.knownSince(path, hash) },
      now,
    );
    const seen: Result['seen'] = [];
    for (const { deliverable, candidates } of snapshot.evidence.files.deliverables) {
      for (const one of deliverable.source === 'reply' ? [] : candidates)
        if (one.kind === 'present') seen.push({ path: one.path, hash: one.hash, time: one.time });
    }
    return result(judge(snapshot, workspace.config, now), trail, seen);
  }

  /** The findings that come from the layouts' files and belong to no unit, and when time alone could add one. */
  teamFindings(): { found: TeamFinding[]; recheckAt?: number } {
    const { workspace, store, now } = this;
    const due = workspace.files.unreadableFolders.flatMap((folder) =>
      runRules('unreadableFile', folder).map((finding) => ({ finding, since: now, from: now })),
    );
    for (const [layout, index] of workspace.files.indexes) {
      for (const { file, keys, problem } of workspace.unreadableFoldersOf(layout).length > 0 ? [] : index.orphans()) {
        if (keys.some((key) => store.units.has(`${layout.name}:${key}`))) continue;
        const from = this.live && file.time <= now + this.#patience ? file.time + this.#patience : now;
        if (problem && keys.length === 0)
          due.push(...runRules('unreadableFile', problem).map((finding) => ({ finding, since: file.time, from })));
        else if (layout.orphans) due.push(...runTimedRules('orphan', file).map((found) => ({ ...found, from })));
      }
      if (!layout.idle || !index.hasBriefs) continue;
      const units = [...workspace.units.all()].filter((unit) => unit.layout === layout.name);
      const stallsAt = (at: number): number => dueAfterJumps(this.#jumps, at, at + workspace.config.stallAfter);
      due.push(...runTimedRules('board', { units, stallsAt }).map((found) => ({ ...found, from: found.since })));
    }
    const later = due.filter(({ from }) => from > now);
    return {
      found: due
        .filter(({ from }) => from <= now)
        .sort((a, b) => compare(a.finding.subject ?? '', b.finding.subject ?? '')),
      recheckAt: later.length > 0 ? later.reduce((first, { from }) => Math.min(first, from), Infinity) : undefined,
    };
  }
}
