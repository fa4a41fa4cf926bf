import type { Judgment, JudgeSettings } from '../model/snapshot.js';
import { iso, MTIME_SLACK, SECOND } from '../util/time.js';
import type { Unit } from '../model/unit.js';

/** Writing a file begins by emptying it, and an empty done record is a claim. */
const BLINK = 250;

/** How long a monitor gives a file that is half written, or in the middle of a move. */
export const patienceOf = ({ grace }: JudgeSettings): number => Math.min(grace, 5 * SECOND);

/** If a writer may be in the middle of one of the unit's files, the time to look again. */
export function unsettledUntil(unit: Unit, settings: JudgeSettings, now: number): number | undefined {
  const waits = [
    ...unit.unreadable.map(({ writtenAt = -Infinity }) => [writtenAt, patienceOf(settings)] as const),
    ...[unit.brief, ...unit.statusReports].filter(({ size }) => size === 0).map(({ time }) => [time, BLINK] as const),
  ];
  const until = Math.max(...waits.filter(([at]) => at <= now + MTIME_SLACK).map(([at, wait]) => at + wait));
  return until > now ? until : undefined;
}

/** What becomes of a recorded unit whose brief is no longer there. What had ended stays as it ended. */
export function judgeRemoved(prior: Judgment, patience: number, now: number): Judgment {
  const { assessment, attemptState } = prior;
  const wasUnreadable = assessment.findings.some(({ code }) => code === 'unreadable');
  if (
    assessment.state === 'judged' ||
    assessment.state === 'withdrawn' ||
    (attemptState.claim && assessment.state === 'unverifiable' && !wasUnreadable)
  ) {
    const findings = assessment.findings.filter(({ code }) => code !== 'unreadable');
    return { assessment: { ...assessment, findings, nextCheckAt: undefined }, attemptState };
  }
  const goneSince = attemptState.goneSince ?? now;
  if (now < goneSince + patience) {
    return {
      assessment: { ...assessment, nextCheckAt: iso(goneSince + patience) },
      attemptState: { ...attemptState, goneSince },
    };
  }
  const reason = `Its brief, ${assessment.brief}, was removed from the audited files while it was ${assessment.state}.`;
  return {
    assessment: {
      ...assessment,
      state: 'withdrawn',
      reason,
      since: iso(goneSince),
      nextCheckAt: undefined,
      findings: [],
    },
    attemptState,
  };
}
