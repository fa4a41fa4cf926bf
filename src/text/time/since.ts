import { Refusal } from '../../util/errors.js';
import { formatTime } from '../../util/time.js';
import { parseDuration } from './duration.js';
import { parseTime } from './instant.js';

/** Reads a local time, or a duration counted back from `now`. Undefined if the text is neither. */
export function pastTime(written: string, now: number): number | undefined {
  const time = parseTime(written, 'local');
  if (time.ok) return time.at;
  const ago = parseDuration(written);
  return ago === undefined ? undefined : Math.max(0, now - ago);
}

/** The start of a period that ends `now`. `name` is the option as the user knows it, such as `--since`. */
export function sinceTime(name: string, written: string, now: number): number {
  const since = pastTime(written, now);
  if (since === undefined)
    throw new Refusal(`${name}: "${written}" is neither a duration nor a time. Write one such as 7d or 2026-05-04.`);
  // A period that starts in the future would select nothing, and so always pass.
  if (since > now) throw new Refusal(`${name}: ${formatTime(since)} is in the future. Give an earlier time.`);
  return since;
}
