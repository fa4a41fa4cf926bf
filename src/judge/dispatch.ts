import type { AttemptState, Claim, Judgment } from '../model/attempt.js';
import type { Receipt } from '../model/receipt.js';
import type { FileVersion, Unit } from '../model/unit.js';
import { FAIL, type Verdict } from '../model/verdict.js';
import { MTIME_SLACK, type ClockJump } from '../util/time.js';

/** How the auditor has been watching. */
export interface ScanContext {
  /** A monitor sees things as they happen, and can look again. */
  live: boolean;
  /** The last scan of this unit's layout before the present one. */
  lastScanAt?: number;
  /** A monitor's pass before the present one, which it makes at least once a second. */
  lastPassAt?: number;
  jumps: readonly ClockJump[];
}

/** What git has done to a unit's files. */
export interface CheckoutFacts {
  files: FileVersion[];
  /** Up to this time, a file with the content on record may have been written by git. */
  restoredAt: number;
  /** Some of `files` were, and have their times from the record. */
  wasRedated: boolean;
  /** If the brief is as it was committed, when git last wrote files. */
  briefCheckedOutAt?: number;
}

/** What is known of a unit before any evidence is collected. */
export interface Situation {
  unit: Unit;
  /** The last hook receipt that is about this unit. */
  receipt?: Receipt;
  prior?: Judgment;
  /** When `prior` was last revised, and its verdict with any override. */
  revision?: { at: number; verdict: Verdict | null };
  checkout?: CheckoutFacts;
  scanContext: ScanContext;
}

type Redispatch = 'numbered' | 'new-round' | 'returned' | 'reopened' | 'redated';

export const isOnBrief = (source: Claim['source']): boolean => source === 'status' || source === 'move';

export const isSameFile = (a: FileVersion, b: FileVersion): boolean =>
  a.path === b.path && a.hash === b.hash && a.time === b.time;

/** The number that the brief stated, if it stated one. */
export const statedAttemptOf = ({ assessment, attemptState }: Judgment): number =>
  assessment.attempt - (attemptState.returns ?? 0);

/** A brief that had left the inbox is there again. Beside an archived brief that passed, a copy is only a stray. */
function isReturned({ unit, prior, revision }: Situation): boolean {
  if (!unit.inboxCopy || prior?.attemptState.hasLeftInbox !== true) return false;
  const { state } = prior.assessment;
  const hasFailed = revision?.verdict ? revision.verdict === FAIL : state === 'reported-failure' || state === 'stalled';
  return hasFailed || (prior.attemptState.claim !== undefined && !unit.archivedCopy);
}

/** How the work was handed out again since the last record, if it was. */
export function redispatchOf(situation: Situation): Redispatch | undefined {
  const { unit, prior } = situation;
  if (!prior) return undefined;
  const { assessment, attemptState: state } = prior;
  if (unit.attemptIsStated && unit.attempt !== statedAttemptOf(prior)) return 'numbered';
  const hadEnded = state.claim !== undefined || assessment.state === 'reported-failure';
  const roundChanged = unit.round !== undefined && unit.round !== state.round;
  if (roundChanged && !state.before && (hadEnded || unit.attempt > assessment.attempt)) return 'new-round';
  if (isReturned(situation)) return 'returned';
  const isStillClaimed = unit.statusReports.some(({ source }) => isOnBrief(source));
  if (state.claim && isOnBrief(state.claim.source) && !isStillClaimed) return 'reopened';
  const bothDated = unit.statedDispatch !== undefined && state.statedDispatch !== undefined;
  return bothDated && unit.statedDispatch !== state.statedDispatch ? 'redated' : undefined;
}

const hasOnlyAnswers = ({ statusReports, reply }: Unit, answers: readonly FileVersion[]): boolean =>
  [...statusReports.filter(({ source }) => !isOnBrief(source)), ...(reply ? [reply] : [])].every((answer) =>
    answers.some((old) => isSameFile(old, answer)),
  );

/** The attempt before, for as long as nothing but a copy in the inbox tells this one from it. */
export function attemptBefore({ unit, prior }: Situation, redispatch?: Redispatch): AttemptState['before'] {
  const { inboxCopy, archivedCopy } = unit;
  if (!prior || !inboxCopy || !archivedCopy) return undefined;
  const { before, ...attemptState } = prior.attemptState;
  if (redispatch && attemptState.hasLeftInbox) return { ...prior, attemptState, archived: archivedCopy };
  return before && isUntouched(unit, before) ? before : undefined;
}

const isUntouched = (unit: Unit, { archived, attemptState }: NonNullable<AttemptState['before']>): boolean =>
  unit.archivedCopy?.hash === archived.hash &&
  (unit.archivedCopy?.time ?? Infinity) <= archived.time &&
  hasOnlyAnswers(unit, attemptState.answers);

/** An attempt whose copy has left the inbox, with nothing archived and nothing answered, never was one. */
export function withoutStrayAttempt(prior: Judgment, unit: Unit): Judgment {
  const { before } = prior.attemptState;
  return before && !unit.inboxCopy && isUntouched(unit, before) ? before : prior;
}

const statesDispatch = ({ unit, prior }: Situation): boolean =>
  unit.dispatchedAt !== undefined && unit.statedDispatch !== prior?.attemptState.statedDispatch;

/** When the auditor saw this attempt's brief come. A move or a pull brings it with an older time of its own. */
export function arrivalTime(situation: Situation, now: number, redispatch?: Redispatch): number | undefined {
  const { unit, prior, scanContext } = situation;
  const { lastScanAt, lastPassAt = lastScanAt } = scanContext;
  if (statesDispatch(situation)) return undefined;
  if (prior && !redispatch) return prior.attemptState.arrivedAt;
  if (lastScanAt === undefined || lastPassAt === undefined) return undefined;
  return Math.min(Math.max((unit.inboxCopy ?? unit.brief).time, lastPassAt), now);
}

/** When this attempt was dispatched, if that is known; or else the time from which work counts as this attempt's. */
export function dispatchTime(situation: Situation, arrivedAt?: number, redispatch?: Redispatch): number | undefined {
  const { unit, prior, revision, checkout, scanContext } = situation;
  const known = prior?.attemptState.dispatchedAt;
  const hadPassed = prior?.assessment.state === 'judged' && prior.assessment.verdict !== FAIL;
  // What failed will fail again unless it is fixed, and what did not need not be done twice.
  const goesOn = !redispatch || redispatch === 'reopened' || (redispatch === 'returned' && !hadPassed);
  // A stated time that was once in the future stays ignored, even after an edit has moved the brief's mtime past it.
  const isSame = prior && unit.statedDispatch === prior.attemptState.statedDispatch;
  if (isSame && (goesOn || unit.statedDispatch !== undefined)) return known;
  if (unit.dispatchedAt !== undefined) return unit.dispatchedAt;
  const { lastScanAt } = scanContext;
  if (lastScanAt === undefined || (prior && !redispatch)) return known;
  // A brief that was pulled or checked out was dispatched elsewhere, and its work may have been done by now.
  if ((checkout?.briefCheckedOutAt ?? -Infinity) + MTIME_SLACK >= lastScanAt) return known;

  const isOld = (report: FileVersion): boolean =>
    prior?.attemptState.answers.some((file) => isSameFile(file, report)) ?? false;
  const isNew = redispatch === 'returned' || unit.brief.time + MTIME_SLACK >= lastScanAt;
  if (!isNew || !unit.statusReports.every(isOld)) return known;
  if (!revision) return lastScanAt;
  // Freshness allows for the slack, in which the files that the verdict saw would count again.
  const afterRevision = Math.min(revision.at + MTIME_SLACK + 1, arrivedAt ?? Infinity);
  return prior?.assessment.state === 'judged' ? afterRevision : Math.max(afterRevision, lastScanAt);
}

/** The earliest that work on this attempt can have been done. */
export const freshFrom = ({ dispatchSlack = 0 }: Unit, dispatchedAt: number | undefined): number | undefined =>
  dispatchedAt === undefined ? undefined : dispatchedAt - dispatchSlack;
