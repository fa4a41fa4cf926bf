import { MTIME_SLACK } from '../util/time.js';
import type { FileVersion, StatusReport } from '../model/unit.js';
import { parseTime } from '../text/time.js';
import type { Layout } from './layout.js';

/** Agents get clocks wrong: no file can truly state a time later than its own. */
export const credible = (at: number, file: FileVersion): number | undefined =>
  at <= file.time + MTIME_SLACK ? Math.min(at, file.time) : undefined;

/** When a file's statement was made, and the latest that it can have been. */
export function whenSaid(
  stated: string | undefined,
  file: FileVersion,
  layout: Layout,
): { at: number; latest: number } {
  const latest = file.time + MTIME_SLACK;
  const parsed = stated === undefined ? undefined : parseTime(stated, layout.timezone);
  const at = parsed?.ok ? credible(parsed.at, file) : undefined;
  return parsed?.ok && at !== undefined ? { at, latest: Math.min(parsed.until, latest) } : { at: file.time, latest };
}

type When = ReturnType<typeof whenSaid>;

/** Spelt out field by field: spreading objects into one another takes many times as long. */
export function statement(
  { path, time, size, hash }: FileVersion,
  { at, latest }: When,
  { source, kind, attempt, reason, word, artifacts, branch }: Omit<StatusReport, keyof FileVersion | keyof When>,
): StatusReport {
  return { path, time, size, hash, at, latest, source, kind, attempt, reason, word, artifacts, branch };
}
