// When a monitor checks once more before it records a judgment.
import type { CheckoutActivity } from '../evidence/git/checkout-activity.js';
import { digestOfFiles } from '../judge/checkout.js';
import { settleTime } from '../judge/settle.js';
import type { JudgeSettings } from '../model/settings.js';
import { FAIL } from '../model/verdict.js';
import { isFixable, ruleOf } from '../rules/traits.js';
import { signatureOf } from '../store/units.js';
import { MTIME_SLACK, SECOND } from '../util/time.js';
import type { UnitResult } from './assessor.js';

const GIT_WAIT = 200;

const isRevision = ({ judgment, recorded }: UnitResult): boolean =>
  judgment !== undefined &&
  (!recorded || signatureOf(recorded.judgment.assessment) !== signatureOf(judgment.assessment));

/** A new revision that faults someone: it may rest on a file whose arrival was missed. */
export function needsListing(result: UnitResult): boolean {
  const { judgment, recorded } = result;
  // A brief that has just gone is looked for at once as well as later: one listing can miss a file on the move.
  if (judgment?.attemptState.goneSince !== undefined && recorded?.judgment.attemptState.goneSince === undefined)
    return true;
  if (!judgment || !isRevision(result)) return false;
  const { state, findings } = judgment.assessment;
  return (
    state === 'withdrawn' || findings.some(({ code, action }) => action === 'fix-now' || ruleOf(code).restsOnAbsence)
  );
}

/** In the middle of a switch, a unit's files may be those of two commits, and HEAD neither's. */
export function unlessGitIsWriting(result: UnitResult, git: CheckoutActivity, now: number): UnitResult {
  const { judgment, recorded } = result;
  const [before, after] = [recorded?.judgment, judgment].map((one) => digestOfFiles(one?.attemptState.files ?? []));
  const isNews = judgment !== undefined && (before !== after || isRevision(result));
  return isNews && git.isBusy ? { ...result, judgment: undefined, recheckAt: now + GIT_WAIT } : result;
}

/**
 * A file is empty, and then short, before it is whole. A fault in one that was written just now is held back: it
 * would alert twice for a late file, or let half a placeholder pass. What never stops changing is judged after its grace.
 */
export function unlessBeingWritten(result: UnitResult, settings: JudgeSettings, now: number): UnitResult {
  const unit = result.judgment?.assessment;
  if (unit?.state !== 'judged' || !unit.findings.some(isFixable)) return result;
  const before = result.recorded?.judgment.assessment;
  const times = unit.deliverables.map(({ at }) => Date.parse(at ?? '')).filter((time) => time <= now + MTIME_SLACK);
  const stillAt = times.reduce((a, b) => Math.max(a, b), -Infinity) + Math.min(settleTime(settings), SECOND);
  const graceEnds = Math.min(Date.parse(unit.since), now) + settings.grace;
  // A reply that nobody asked for can turn up, empty, after the pass.
  const undoesPass = unit.verdict === FAIL && before?.verdict !== FAIL && Date.parse(unit.since) <= now;
  const recheckAt =
    before?.state === 'judged' ? Math.max(stillAt, undoesPass ? graceEnds : -Infinity) : Math.min(stillAt, graceEnds);
  return recheckAt > now && isRevision(result) ? { ...result, judgment: undefined, recheckAt } : result;
}
