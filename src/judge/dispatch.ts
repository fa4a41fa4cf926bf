import type { Claim, Situation } from '../model/snapshot.js';
import { MTIME_SLACK } from '../util/time.js';
import type { FileVersion, StatusReport, Unit } from '../model/unit.js';

export const isOnBrief = (source: Claim['source']): boolean => source === 'status' || source === 'move';

/** How the work was handed out again since the last record, if it was. */
export function redispatch({ unit, prior }: Situation): 'numbered' | 'new-round' | 'reopened' | 'redated' | undefined {
  if (!prior) return undefined;
  const { assessment, attemptState } = prior;
  if (unit.attemptIsStated && unit.attempt !== assessment.attempt) return 'numbered';
  const hadEnded = attemptState.claim !== undefined || assessment.state === 'reported-failure';
  const roundChanged = unit.round !== undefined && unit.round !== attemptState.round;
  if (roundChanged && (hadEnded || unit.attempt > assessment.attempt)) return 'new-round';
  const stillSaid = unit.statusReports.some(({ source }) => isOnBrief(source));
  if (attemptState.claim && isOnBrief(attemptState.claim.source) && !stillSaid) return 'reopened';
  const bothDated = unit.statedDispatch !== undefined && attemptState.statedDispatch !== undefined;
  return bothDated && unit.statedDispatch !== attemptState.statedDispatch ? 'redated' : undefined;
}

/** When this attempt was dispatched, if that is known. */
export function dispatchTime(
  { unit, prior, scanContext }: Situation,
  again: ReturnType<typeof redispatch>,
): number | undefined {
  const known = prior?.attemptState.dispatchedAt;
  // A stated time that was once in the future stays ignored, even after an edit has moved the brief's mtime past it.
  const isSame = prior && unit.statedDispatch === prior.attemptState.statedDispatch;
  if (isSame && (!again || again === 'reopened' || unit.statedDispatch !== undefined)) return known;
  if (unit.dispatchedAt !== undefined) return unit.dispatchedAt;
  const { lastLookAt } = scanContext;
  const spentAlready = (statement: StatusReport): boolean =>
    prior?.attemptState.said.some((mark) => isSameFile(mark, statement)) ?? false;
  const sawItCome =
    lastLookAt !== undefined && unit.brief.time + MTIME_SLACK >= lastLookAt && unit.statusReports.every(spentAlready);
  return sawItCome && (!prior || again) ? lastLookAt : known;
}

/** The earliest that work on this attempt can have been done. */
export const freshFrom = ({ dispatchDoubt = 0 }: Unit, dispatchedAt: number | undefined): number | undefined =>
  dispatchedAt === undefined ? undefined : dispatchedAt - dispatchDoubt;

export const isSameFile = (a: FileVersion, b: FileVersion): boolean =>
  a.path === b.path && a.hash === b.hash && a.time === b.time;
