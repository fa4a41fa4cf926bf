import { Refusal } from '../util/errors.js';
import { parseDuration, parseTime } from '../text/time.js';

/** A time, or a duration back from `now`. Nothing if it is neither. */
export function pastTime(written: string, now: number): number | undefined {
  const parsed = parseTime(written, 'local');
  if (parsed.ok) return parsed.at;
  const duration = parseDuration(written);
  return duration === undefined ? undefined : Math.max(now - duration, 0);
}

/** The start of a period that ends `now`. */
export function sinceOption(written: string, now: number): number {
  const since = pastTime(written, now);
  if (since === undefined)
    throw new Refusal(`--since: "${written}" is neither a duration nor a time. Write one such as 7d or 2026-05-04.`);
  if (since >= now) throw new Refusal(`--since: "${written}" leaves no period. Give a time in the past.`);
  return since;
}

export function countOption(flag: string, written: string): number {
  if (!/^[1-9]\d*$/.test(written)) throw new Refusal(`${flag}: "${written}" is no count. Give a whole number from 1.`);
  return Number(written);
}
