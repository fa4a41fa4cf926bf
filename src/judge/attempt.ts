// The first step of a pass: which attempt a unit is on, and whether it has been claimed.
//
//   new ──▶ working ◀──▶ claimed ──▶ judged, or unverifiable
//    ▲                                    │
//    └───── dispatched again ◀────────────┘  (from any phase)
//
// The record gives the phase that the attempt had reached. The files and hooks give the event.
import type { AttemptState, Claim, Judgment } from '../model/attempt.js';
import { RECEIPTS, type Receipt } from '../model/receipt.js';
import type { Assessment } from '../model/report.js';
import { noShape } from '../model/requirements.js';
import type { Deliverable, FileVersion, StatusReport, Unit } from '../model/unit.js';
import { FAIL } from '../model/verdict.js';
import { isAboutDeliverable } from '../rules/traits.js';
import { earliestSince } from '../util/time.js';
import {
  arrivalTime,
  attemptBefore,
  dispatchTime,
  isOnBrief,
  isSameFile,
  redispatchOf,
  type Situation,
} from './dispatch.js';
import { requirementsHashOf } from './requirements-hash.js';

export interface Attempt {
  number: number;
  dispatchedAt?: number;
  /** Those that are about this attempt, and not an earlier one. */
  statusReports: StatusReport[];
  /** The last hook receipt of this attempt. */
  receipt?: Receipt;
  claim?: Claim;
  deliverables: Deliverable[];
  /** The recorded verdict, if it is about this very claim. It can then only get better. */
  frozenVerdict?: Assessment;
  /** The gate is asking, so there is no grace, and no signal is missing yet. */
  isAtGate?: boolean;
  state: AttemptState;
}

type Phase =
  | { name: 'new' | 'working' }
  | { name: 'unverifiable'; claim?: Claim }
  | { name: 'judged'; claim?: Claim; verdict: Assessment };

/** A verdict on other requirements is no verdict on these. */
function recordedPhase(recorded: Judgment | undefined, asksTheSame: boolean): Phase {
  if (!recorded) return { name: 'new' };
  const { assessment, attemptState } = recorded;
  if (assessment.state === 'unverifiable') return { name: 'unverifiable', claim: attemptState.claim };
  if (assessment.state === 'judged' && asksTheSame)
    return { name: 'judged', claim: attemptState.claim, verdict: assessment };
  return { name: 'working' };
}

const kindOf = (claim: Claim | undefined): string => (claim ? (claim.source === 'stop' ? 'stop' : 'file') : 'none');

/** The transition. Once a claim has had its answer, removing its record or receipt does not take it back. */
function advance(phase: Phase, inFiles?: Claim, receipt?: Receipt): Pick<Attempt, 'claim' | 'frozenVerdict'> {
  const stop: Claim | undefined =
    receipt?.kind === 'stop' ? { source: 'stop', path: RECEIPTS, at: receipt.at, from: receipt.at } : undefined;
  switch (phase.name) {
    case 'new':
    case 'working':
      return { claim: inFiles ?? stop };
    case 'unverifiable':
      return { claim: inFiles ?? phase.claim ?? stop };
    case 'judged': {
      // An agent that goes on after a failed stop has withdrawn that claim.
      const wentOn = phase.claim?.source === 'stop' && receipt !== undefined && receipt.at > phase.claim.at;
      const kept = wentOn && phase.verdict.verdict === FAIL ? undefined : phase.claim;
      const claim = inFiles ?? kept ?? stop;
      if (kindOf(claim) !== kindOf(phase.claim)) return { claim };
      return { claim: claim && kept ? { ...claim, at: kept.at } : claim, frozenVerdict: phase.verdict };
    }
  }
}

/** A reply that is also the claim is an earlier attempt's even if touched; a done record is often `{}` every time. */
export const isFromEarlierAttempt = (file: FileVersion, unit: Unit, { earlierAnswers }: AttemptState): boolean =>
  earlierAnswers.some(
    (old) =>
      isSameFile(old, file) ||
      (unit.claimSignal === 'outbox' && old.path === file.path && old.hash === file.hash && file.size > 0),
  );

function isOfThisAttempt(report: StatusReport, unit: Unit, state: AttemptState, notBefore: number): boolean {
  if (isOnBrief(report.source)) return report.source !== 'move' || !state.before;
  if (report.attempt !== undefined && unit.attemptIsStated && report.attempt < unit.attempt) return false;
  const namesThisAttempt = unit.attemptIsStated && report.attempt === unit.attempt + (state.returns ?? 0);
  if (!namesThisAttempt && isFromEarlierAttempt(report, unit, state)) return false;
  return report.latest >= notBefore;
}

function claimInFiles(
  { unit, scanContext }: Situation,
  reports: StatusReport[],
  recorded: Claim | undefined,
  requirementsChanged: boolean,
  now: number,
): Claim | undefined {
  const report = reports.find(({ kind }) => kind === 'finished' || kind === 'noOp');
  if (!report) return undefined;
  const { source, path } = report;
  // A rename keeps the mtime, so only the pass that first sees a move can date it.
  const seenAt = scanContext.live && scanContext.lastScanAt !== undefined ? now : report.at;
  const at = source === 'move' ? (recorded?.at ?? seenAt) : report.at;
  const { movedAt = at } = unit;
  const writtenAt =
    source !== 'move' ? Math.min(report.time, report.latest) : !recorded && movedAt <= now ? movedAt : at;
  const from = Math.max(at, writtenAt, recorded?.from ?? at, requirementsChanged ? unit.brief.time : at);
  return { source, path, at, from, noOpReason: report.kind === 'noOp' ? report.reason : undefined };
}

/** Adds the files that a done record lists, which are checked for presence alone. */
function withListedFiles({ deliverables }: Unit, reports: StatusReport[]): Deliverable[] {
  if (!reports.some(({ artifacts }) => artifacts?.length)) return deliverables;
  const listed = new Set(reports.flatMap(({ artifacts = [] }) => artifacts));
  for (const { path } of deliverables) listed.delete(path);
  return [
    ...deliverables,
    ...Array.from(listed, (path): Deliverable => ({ path, source: 'record', intent: 'label', shape: noShape() })),
  ];
}

/** A later version may read more into the same text. That is no change to the brief, and must not undo a pass. */
function hasSameRequirements({ assessment, attemptState }: Judgment, { brief }: Unit, hash: string): boolean {
  const isSameText =
    brief.line === undefined
      ? attemptState.briefHash !== undefined && attemptState.briefHash === brief.hash
      : attemptState.bodyHash === brief.bodyHash;
  return attemptState.requirementsHash === hash || (assessment.verdict === 'PASS' && isSameText);
}

export function settleAttempt(situation: Situation, now: number): Attempt {
  const { unit, prior, checkout, scanContext } = situation;
  const redispatch = redispatchOf(situation);
  const recorded = redispatch ? undefined : prior;
  const requirementsHash = requirementsHashOf(unit);
  const asksTheSame = recorded !== undefined && hasSameRequirements(recorded, unit, requirementsHash);

  const isCounted = redispatch === 'new-round' || redispatch === 'returned' || redispatch === 'reopened';
  const counted = prior ? prior.assessment.attempt + Number(isCounted) : 0;
  const returns =
    unit.attemptIsStated && redispatch !== 'numbered'
      ? (prior?.attemptState.returns ?? 0) + Number(redispatch === 'returned')
      : 0;
  const number = unit.attemptIsStated ? unit.attempt + returns : recorded ? counted : Math.max(unit.attempt, counted);
  const arrivedAt = arrivalTime(situation, now, redispatch);
  const dispatch = dispatchTime(situation, arrivedAt, redispatch);
  const dispatchedAt = dispatch === undefined ? undefined : earliestSince(scanContext.jumps, dispatch);
  const state: AttemptState = {
    requirementsHash,
    round: unit.round ?? prior?.attemptState.round,
    statedDispatch: unit.statedDispatch,
    dispatchedAt: dispatch,
    arrivedAt,
    bodyHash: unit.brief.bodyHash,
    briefHash: unit.brief.hash,
    answers: [
      ...unit.statusReports.filter(({ source }) => source === 'record'),
      ...(unit.reply ? [unit.reply] : []),
    ].map(({ path, time, size, hash }) => ({ path, time, size, hash })),
    earlierAnswers:
      recorded?.attemptState.earlierAnswers ??
      prior?.attemptState.answers.filter(({ time }) => redispatch !== 'redated' || time < (dispatch ?? Infinity)) ??
      [],
    earlierUntil: redispatch
      ? Math.min((redispatch === 'returned' && arrivedAt) || unit.brief.time, now)
      : recorded?.attemptState.earlierUntil,
    firstHashes: asksTheSame ? recorded.attemptState.firstHashes : undefined,
    followed: recorded?.attemptState.followed,
    hasLeftInbox: unit.inboxCopy ? undefined : true,
    returns: returns || undefined,
    before: attemptBefore(situation, redispatch),
    files: checkout?.files,
    drafts: recorded?.attemptState.drafts,
    restoredAt: checkout?.wasRedated || recorded?.attemptState.drafts ? checkout?.restoredAt : undefined,
    claim: undefined,
  };

  const reportsFrom = Math.max(dispatchedAt ?? -Infinity, earliestSince(scanContext.jumps, unit.roundAt ?? -Infinity));
  const statusReports = unit.statusReports.filter((report) => isOfThisAttempt(report, unit, state, reportsFrom));
  const unseenRetryAt = !prior && number > 1 && dispatchedAt === undefined ? unit.brief.time : undefined;
  const receiptsFrom = Math.max(dispatchedAt ?? -Infinity, state.earlierUntil ?? -Infinity, unseenRetryAt ?? -Infinity);
  const receipt = situation.receipt && situation.receipt.at >= receiptsFrom ? situation.receipt : undefined;

  const requirementsChanged = recorded !== undefined && recorded.attemptState.requirementsHash !== requirementsHash;
  const inFiles = claimInFiles(situation, statusReports, recorded?.attemptState.claim, requirementsChanged, now);
  const { claim, frozenVerdict } = advance(recordedPhase(recorded, asksTheSame), inFiles, receipt);
  state.claim = claim;
  const deliverables = withListedFiles(unit, statusReports);
  return { number, dispatchedAt, statusReports, receipt, claim, deliverables, frozenVerdict, state };
}

/** All the deliverables or, under a frozen verdict, those that it faulted or has not seen. */
export function deliverablesToCheck({ deliverables, frozenVerdict }: Attempt): Deliverable[] {
  if (!frozenVerdict) return deliverables;
  const judged = new Set(frozenVerdict.deliverables.map(({ path }) => path));
  const faulted = new Set(frozenVerdict.findings.filter(isAboutDeliverable).map(({ subject }) => subject));
  // The agent can still add to its claim, with a reply or a longer list of files.
  return deliverables.filter(
    ({ path, source }) => faulted.has(path) || (!judged.has(path) && (source === 'record' || source === 'reply')),
  );
}
