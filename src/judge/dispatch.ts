import type { Claim, Judgment } from '../model/attempt.js';
import type { Receipt } from '../model/receipt.js';
import type { FileVersion, Unit } from '../model/unit.js';
import { MTIME_SLACK, type ClockJump } from '../util/time.js';

/** How the auditor has been watching. */
export interface ScanContext {
  /** A monitor sees things as they happen, and can look again. */
  live: boolean;
  /** The last scan of this unit's layout before the present one. */
  lastScanAt?: number;
  jumps: readonly ClockJump[];
}

/** What is known of a unit before any evidence is collected. */
export interface Situation {
  unit: Unit;
  /** The last hook receipt that is about this unit. */
  receipt?: Receipt;
  prior?: Judgment;
  scanContext: ScanContext;
}

type Redispatch = 'numbered' | 'new-round' | 'reopened' | 'redated';

export const isOnBrief = (source: Claim['source']): boolean => source === 'status' || source === 'move';

export const isSameFile = (a: FileVersion, b: FileVersion): boolean =>
  a.path === b.path && a.hash === b.hash && a.time === b.time;

/** How the work was handed out again since the last record, if it was. */
export function redispatchOf({ unit, prior }: Situation): Redispatch | undefined {
  if (!prior) return undefined;
  const { assessment, attemptState: state } = prior;
  if (unit.attemptIsStated && unit.attempt !== assessment.attempt) return 'numbered';
  const hadEnded = state.claim !== undefined || assessment.state === 'reported-failure';
  const roundChanged = unit.round !== undefined && unit.round !== state.round;
  if (roundChanged && (hadEnded || unit.attempt > assessment.attempt)) return 'new-round';
  const isStillClaimed = unit.statusReports.some(({ source }) => isOnBrief(source));
  if (state.claim && isOnBrief(state.claim.source) && !isStillClaimed) return 'reopened';
  const bothDated = unit.statedDispatch !== undefined && state.statedDispatch !== undefined;
  return bothDated && unit.statedDispatch !== state.statedDispatch ? 'redated' : undefined;
}

/** When this attempt was dispatched, if that is known. */
export function dispatchTime({ unit, prior, scanContext }: Situation, redispatch?: Redispatch): number | undefined {
  const known = prior?.attemptState.dispatchedAt;
  // A stated time that was once in the future stays ignored, even after an edit has moved the brief's mtime past it.
  const isSame = prior && unit.statedDispatch === prior.attemptState.statedDispatch;
  if (isSame && (!redispatch || redispatch === 'reopened' || unit.statedDispatch !== undefined)) return known;
  if (unit.dispatchedAt !== undefined) return unit.dispatchedAt;
  const { lastScanAt } = scanContext;
  const isOld = (report: FileVersion): boolean =>
    prior?.attemptState.answers.some((file) => isSameFile(file, report)) ?? false;
  const sawItArrive =
    lastScanAt !== undefined && unit.brief.time + MTIME_SLACK >= lastScanAt && unit.statusReports.every(isOld);
  return sawItArrive && (!prior || redispatch) ? lastScanAt : known;
}

/** The earliest that work on this attempt can have been done. */
export const freshFrom = ({ dispatchSlack = 0 }: Unit, dispatchedAt: number | undefined): number | undefined =>
  dispatchedAt === undefined ? undefined : dispatchedAt - dispatchSlack;
