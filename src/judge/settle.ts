import type { JudgeSettings } from '../model/settings.js';
import type { Unit } from '../model/unit.js';
import { MTIME_SLACK, SECOND } from '../util/time.js';

/** Writing a file begins by emptying it, and an empty done record is a claim. */
const EMPTY_FILE_WAIT = 250;

/** How long a monitor gives a file that is half written, or in the middle of a move. */
export const settleTime = ({ grace }: JudgeSettings): number => Math.min(grace, 5 * SECOND);

/** If a writer may be in the middle of one of the unit's files, the time to look again. */
export function unsettledUntil(unit: Unit, settings: JudgeSettings, now: number): number | undefined {
  const waits = [
    ...unit.unreadable.map(({ writtenAt = -Infinity }) => [writtenAt, settleTime(settings)] as const),
    ...[unit.brief, ...unit.statusReports]
      .filter(({ size }) => size === 0)
      .map(({ time }) => [time, EMPTY_FILE_WAIT] as const),
  ];
  const until = Math.max(...waits.filter(([at]) => at <= now + MTIME_SLACK).map(([at, wait]) => at + wait));
  return until > now ? until : undefined;
}
