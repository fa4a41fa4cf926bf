// A switch, a stash or a rebase changes a unit's files, though nothing has happened to the work.
import type { CheckoutRelation, Judgment } from '../model/attempt.js';
import type { FileVersion, Unit } from '../model/unit.js';
import { digest } from '../util/digest.js';
import { MTIME_SLACK } from '../util/time.js';
import { statedAttemptOf } from './dispatch.js';

const BEHIND_NOTE = 'This is as it was recorded: its latest files are on another branch or in a stash.';

export const digestOfFiles = (files: readonly FileVersion[]): string =>
  digest(JSON.stringify(files.map(({ path, hash }) => [path, hash]).sort()));

/** The time of a file that git has written again with the content on record is the time on record. */
export function recordedTimeOf(file: FileVersion, recorded: readonly FileVersion[], restoredAt: number): number {
  const same = recorded.find(({ path, hash }) => path === file.path && hash === file.hash);
  return same && file.time <= restoredAt ? Math.min(same.time, file.time) : file.time;
}

/** The unit with these times and hashes for its files. */
export function withVersions(unit: Unit, files: readonly FileVersion[]): Unit {
  const dated = <File extends FileVersion>(file: File): File => ({
    ...file,
    ...files.find(({ path }) => path === file.path),
  });
  const timeOf = (file: FileVersion): number => dated(file).time;
  const latest = (some: readonly FileVersion[]): number => Math.max(...some.map(({ time }) => time));
  const { brief, roundAt, activeAt, reply, archive, archivedCopy } = unit;
  return {
    ...unit,
    brief: dated(brief),
    roundAt: roundAt && Math.min(roundAt, timeOf(brief)),
    reply: reply && dated(reply),
    archive: archive && dated(archive),
    archivedCopy: archivedCopy && dated(archivedCopy),
    statusReports: unit.statusReports.map((report) => ({
      ...dated(report),
      at: Math.min(report.at, timeOf(report)),
      latest: Math.min(report.latest, timeOf(report) + MTIME_SLACK),
    })),
    changedAt: latest(files),
    activeAt: activeAt && Math.min(activeAt, latest(files.filter(({ path }) => path !== brief.path))),
  };
}

const isInFlight = ({ assessment: { state }, attemptState: { claim } }: Judgment): boolean =>
  (state === 'open' || state === 'stalled') && !claim;

/** Whether the unit's files show less than the record does, and so say nothing new. */
export function isBehind(unit: Unit | undefined, prior: Judgment, relation: CheckoutRelation): boolean {
  if (!unit) return true;
  // Its own branch or worktree is read wherever the root stands.
  if (unit.branchCopies && (unit.statusReports.length > 0 || isInFlight(prior))) return false;
  if (relation === 'older') return true;
  const ahead = unit.attemptIsStated ? unit.attempt - statedAttemptOf(prior) : 0;
  const isRedated = (unit.statedDispatch ?? -Infinity) > (prior.attemptState.statedDispatch ?? Infinity);
  return ahead < 0 || (ahead === 0 && !isRedated && unit.statusReports.length === 0 && !isInFlight(prior));
}

/** When a unit that is behind would stall. Older files can show that too, if they are of the same unclaimed attempt. */
export function stallsWhileBehind(unit: Unit | undefined, prior: Judgment): number | undefined {
  const { nextCheckAt } = prior.assessment;
  const isSameAttempt =
    unit?.statusReports.length === 0 && (!unit.attemptIsStated || unit.attempt === statedAttemptOf(prior));
  return nextCheckAt !== undefined && isInFlight(prior) && isSameAttempt ? Date.parse(nextCheckAt) : undefined;
}

/** The switch that wrote the older files is no sign of life. */
export function datedByRecord(unit: Unit, { attemptState: { files = [] } }: Judgment): Unit {
  const changedAt = Math.max(0, ...files.map(({ time }) => time));
  return { ...unit, changedAt, brief: { ...unit.brief, time: Math.min(unit.brief.time, changedAt) } };
}

/** The record as it stands, for as long as the checkout has these files. */
export const keptWhileBehind = (
  { assessment, attemptState }: Judgment,
  files: readonly FileVersion[],
  stallsAt?: number,
): Judgment => ({
  assessment: {
    ...assessment,
    nextCheckAt: stallsAt === undefined ? undefined : assessment.nextCheckAt,
    notes: [...new Set([...assessment.notes, BEHIND_NOTE])],
  },
  attemptState: { ...attemptState, behind: digestOfFiles(files) },
});
