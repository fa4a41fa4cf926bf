import type { Judgment } from '../model/attempt.js';
import { isUnreadable } from '../rules/traits.js';
import { iso } from '../util/time.js';

/** Judges a recorded unit whose brief is gone. One that had ended stays as it ended; any other is withdrawn after `wait`. */
export function judgeRemoved({ assessment, attemptState }: Judgment, wait: number, now: number): Judgment {
  const { state, brief } = assessment;
  const findings = assessment.findings.filter((finding) => !isUnreadable(finding));
  const wasUncheckable =
    attemptState.claim && state === 'unverifiable' && findings.length === assessment.findings.length;
  if (state === 'judged' || state === 'withdrawn' || wasUncheckable)
    return { assessment: { ...assessment, findings, nextCheckAt: undefined }, attemptState };

  const goneSince = attemptState.goneSince ?? now;
  if (now < goneSince + wait)
    return {
      assessment: { ...assessment, nextCheckAt: iso(goneSince + wait) },
      attemptState: { ...attemptState, goneSince },
    };
  const reason = `Its brief, ${brief}, was removed from the audited files while it was ${state}.`;
  const withdrawn = {
    state: 'withdrawn' as const,
    reason,
    since: iso(goneSince),
    nextCheckAt: undefined,
    findings: [],
  };
  return { assessment: { ...assessment, ...withdrawn }, attemptState: { ...attemptState, files: [] } };
}
