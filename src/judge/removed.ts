import type { Judgment } from '../model/attempt.js';
import { isUnreadable } from '../rules/traits.js';
import { iso } from '../util/time.js';

/**
 * Judges a recorded unit whose brief is gone. One that had ended stays as it ended, unless its task is now judged under
 * `newId`. Any other is withdrawn after `wait`.
 */
export function judgeRemoved(
  { assessment, attemptState }: Judgment,
  wait: number,
  now: number,
  newId?: string,
): Judgment {
  const { state, brief } = assessment;
  const findings = assessment.findings.filter((finding) => !isUnreadable(finding));
  const wasUncheckable =
    attemptState.claim && state === 'unverifiable' && findings.length === assessment.findings.length;
  if ((state === 'judged' && newId === undefined) || state === 'withdrawn' || wasUncheckable)
    return { assessment: { ...assessment, findings, nextCheckAt: undefined }, attemptState };

  const goneSince = attemptState.goneSince ?? now;
  if (now < goneSince + wait)
    return {
      assessment: { ...assessment, nextCheckAt: iso(goneSince + wait) },
      attemptState: { ...attemptState, goneSince },
    };
  const reason =
    newId === undefined
      ? `Its brief, ${brief}, was removed from the audited files while it was ${state}.`
      : `Its brief, ${brief}, is gone, and the same task is now judged as ${newId}.`;
  const withdrawn = {
    state: 'withdrawn' as const,
    verdict: null,
    reason,
    since: iso(goneSince),
    nextCheckAt: undefined,
    findings: [],
  };
  return { assessment: { ...assessment, ...withdrawn }, attemptState: { ...attemptState, files: [] } };
}
