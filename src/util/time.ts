export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** File systems round modification times by up to this much. */
export const MTIME_SLACK = 2 * SECOND;

let last = { at: 0, text: new Date(0).toISOString() };

/** Formats as ISO 8601. The last result is cached, since callers often repeat a time. */
export function iso(at: number): string {
  if (at !== last.at) last = { at, text: new Date(at).toISOString() };
  return last.text;
}

/** In UTC, so that a page reads the same whichever machine wrote it. */
export const formatTime = (at: number | string): string =>
  `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

/** A duration as the configuration would spell it. */
export function formatDuration(ms: number): string {
  const units = [[DAY, 'd'], [HOUR, 'h'], [MINUTE, 'm'], [SECOND, 's']] as const; // prettier-ignore
  const [size, name] = units.find(([size]) => ms >= size && ms % size === 0) ?? [1, 'ms'];
  return `${ms / size}${name}`;
}

/** A jump of the wall clock while the monitor ran, from sleep or a change of time. It may be backwards. */
export interface ClockJump {
  from: number;
  to: number;
}

/** When a wait from `start` to `due` ends, if the time that the clock skipped does not count. */
export function dueAfterJumps(jumps: readonly ClockJump[], start: number, due: number): number {
  return jumps.reduce(
    (end, { from, to }) => (to > from && to > start && from < end ? end + to - Math.max(from, start) : end),
    due,
  );
}

/** The earliest time the clock has shown since `at`. No file written since then can have an earlier mtime. */
export function earliestSince(jumps: readonly ClockJump[], at: number): number {
  return jumps.reduce((earliest, { from, to }) => (to < earliest && earliest <= from ? to : earliest), at);
}
