import { withBriefTimes } from '../evidence/files/brief-times.js';
import { withAdmissions } from '../evidence/work/admissions.js';
import { REFS } from '../evidence/work/ref-changes.js';
import { isSettled } from '../evidence/work/source.js';
import { settleAttempt, type Attempt } from '../judge/attempt.js';
import { datedByRecord, isBehind, keptWhileBehind, stallsWhileBehind } from '../judge/checkout.js';
import { withoutStrayAttempt, type CheckoutFacts } from '../judge/dispatch.js';
import { asIfClaimed } from '../judge/gate.js';
import { judge } from '../judge/judge.js';
import { judgeRemoved } from '../judge/removed.js';
import { settleTime, unsettledUntil } from '../judge/settle.js';
import type { CheckoutRelation, Judgment } from '../model/attempt.js';
import type { DeliverableEvidence } from '../model/observation.js';
import { hasEverySignal, type Unit } from '../model/unit.js';
import { FAIL } from '../model/verdict.js';
import type { Store } from '../store/store.js';
import { shown, type Recorded } from '../store/units.js';
import type { ClockJump } from '../util/time.js';
import type { Dependency } from '../workspace/dependency-index.js';
import type { Engine } from './engine.js';
import { unlessGitIsWriting } from './recheck.js';
import { newIdOf } from './renamed.js';

export interface UnitResult {
  key: string;
  recorded?: Recorded;
  /** Absent while a writer may be in the middle of one of its files, and for a unit that never was. */
  judgment?: Judgment;
  recheckAt?: number;
  dependsOn?: Dependency[];
  deliverables?: DeliverableEvidence[];
}

/** Judges a team's units at one moment, using what is on record and changing none of it. */
export class Assessor {
  readonly #lastScans: Record<string, number>;
  readonly #jumps: ClockJump[];

  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    private readonly now: number,
    private readonly live: boolean,
    /** Given when the gate is asking. `stopMessage` is then part of the claim. */
    private readonly gate?: Pick<Unit, 'stopMessage' | 'stopTranscript'>,
  ) {
    this.#lastScans = store.meta.get('lastLook') ?? {};
    this.#jumps = store.meta.get('jumps') ?? [];
  }

  /** The recorded units whose briefs are no longer among the team's. */
  removedKeys(): string[] {
    const { units, chosen } = this.engine.workspace;
    const isAudited = (layout: string): boolean =>
      !chosen.partial || chosen.layouts.some(({ name }) => name === layout);
    return this.store.units.keys().flatMap(({ key, layout }) => (!units.has(key) && isAudited(layout) ? key : []));
  }

  async assess(key: string): Promise<UnitResult> {
    const { checkout, git } = this.engine;
    const found = await this.#assess(key);
    const result = this.live ? unlessGitIsWriting(found, git.repository.activity, this.now) : found;
    if (result.judgment) checkout.note(key, result.judgment);
    return result;
  }

  async #assess(key: string): Promise<UnitResult> {
    const { engine, store, now, live } = this;
    const { units, config } = engine.workspace;
    const recorded = store.units.get(key);
    const known = units.get(key);
    const checkout = await engine.checkout.look(known, recorded?.judgment, now);
    if (!known) return { key, recorded, ...(recorded && this.#removed(recorded.judgment, checkout?.relation)) };
    const settlesAt = live ? unsettledUntil(known, config, now) : undefined;
    if (settlesAt !== undefined) return { key, recorded, recheckAt: settlesAt };

    const withPaperwork = withAdmissions(await engine.work.withOwnPaperwork(checkout?.unit ?? known), engine.workspace);
    const unit = this.#withStopMessage(
      this.#withUnreadableFolders(withBriefTimes(withPaperwork, engine.workspace.disk, engine.git)),
    );
    const { relation, facts } = checkout ?? {};
    // An older branch also brings back briefs that were removed before the monitor met the team.
    if (relation === 'older' && !recorded && live && unit.layout in this.#lastScans) return { key, dependsOn: [REFS] };
    if (!recorded || !facts || !relation || !isBehind(unit, recorded.judgment, relation))
      return this.#judge(known, unit, recorded, facts);
    // The gate is asked about these very files, of which the record says nothing.
    if (this.gate) return this.#judge(known, unit, undefined, facts);

    const stallsAt = stallsWhileBehind(unit, recorded.judgment);
    const kept = keptWhileBehind(recorded.judgment, facts.files, stallsAt);
    if (now < (stallsAt ?? Infinity)) return { key, recorded, judgment: kept, recheckAt: stallsAt, dependsOn: [REFS] };
    const stalled = await this.#judge(known, datedByRecord(unit, kept), recorded, facts);
    return { ...stalled, judgment: { ...stalled.judgment, attemptState: kept.attemptState } };
  }

  /** `known` is the unit as the workspace has it, and `unit` has what git and the folders add to that. */
  async #judge(
    known: Unit,
    unit: Unit,
    recorded: Recorded | undefined,
    checkout: CheckoutFacts | undefined,
  ): Promise<UnitResult & { judgment: Judgment }> {
    const { engine, store, now, live } = this;
    const { units, config } = engine.workspace;
    const situation = {
      unit,
      prior: recorded && withoutStrayAttempt(recorded.judgment, unit),
      revision: recorded && { at: recorded.revisedAt, verdict: shown(recorded).verdict },
      checkout,
      scanContext: {
        live,
        lastScanAt: this.#lastScans[unit.layout],
        lastPassAt: engine.lastPassAt,
        jumps: this.#jumps,
      },
    };
    const receipt = engine.hooks.lastReceipt(known, live ? Infinity : now);

    const attempt = this.#asAsked(settleAttempt({ ...situation, receipt }, now), unit);
    const { value: evidence, dependsOn } = await engine.collect({ unit, attempt, now, store });
    const judgment = judge({ ...situation, attempt, evidence, peers: units.peersOf(known) }, config, now);

    const recheckAt = dependsOn.reduce(
      (first, one) => (one.on === 'time' ? Math.min(one.at, first ?? one.at) : first),
      nextCheckOf(judgment),
    );
    return { key: unit.key, recorded, judgment, recheckAt, dependsOn, deliverables: evidence.files.deliverables };
  }

  #removed(prior: Judgment, relation?: CheckoutRelation): Pick<UnitResult, 'judgment' | 'recheckAt' | 'dependsOn'> {
    const { files, config } = this.engine.workspace;
    if (files.unreadableFolders.some(({ path }) => prior.assessment.brief.startsWith(`${path}/`)))
      return { judgment: prior };
    const newId = prior.assessment.verdict === FAIL ? newIdOf(this.engine.workspace, prior.assessment) : undefined;
    const judgment = judgeRemoved(prior, this.live ? settleTime(config) : 0, this.now, newId);
    // Switching branches takes a brief out of the root without withdrawing it.
    const hasEnded = judgment.assessment.state === prior.assessment.state && nextCheckOf(judgment) === undefined;
    if (relation !== undefined || (!hasEnded && this.engine.git.isOnlyElsewhere(prior.assessment.brief)))
      return { judgment: keptWhileBehind(prior, []), dependsOn: [REFS] };
    return { judgment, recheckAt: nextCheckOf(judgment) };
  }

  #withStopMessage(unit: Unit): Unit {
    return this.gate?.stopMessage === undefined ? unit : { ...unit, ...this.gate };
  }

  /** The gate judges work that can still change as it now stands. Checks that are asked for may undo a pass without them. */
  #asAsked(attempt: Attempt, unit: Unit): Attempt {
    const { frozenVerdict: frozen } = attempt;
    const isAfresh = frozen && ((this.gate && !isSettled(frozen)) || this.engine.checks.wouldAddTo(unit, frozen));
    const current = isAfresh ? { ...attempt, frozenVerdict: undefined } : attempt;
    return this.gate ? asIfClaimed(current, unit, this.now) : current;
  }

  /** A signal that the unit lacks may lie in a folder that cannot be listed. */
  #withUnreadableFolders(unit: Unit): Unit {
    const { workspace } = this.engine;
    if (workspace.files.unreadableFolders.length === 0) return unit;
    return hasEverySignal(unit)
      ? unit
      : { ...unit, unreadable: [...unit.unreadable, ...workspace.unreadableFoldersOf(workspace.layoutOf(unit))] };
  }
}

const nextCheckOf = ({ assessment: { nextCheckAt } }: Judgment): number | undefined =>
  nextCheckAt === undefined ? undefined : Date.parse(nextCheckAt);
