import { add } from 'date-fns/add';
import { parseISO } from 'date-fns/parseISO';
import { DAY } from '../../util/time.js';
import { shorten, refuse, type Parsed } from '../parsed.js';
import { readDay, type Day } from './calendar.js';
import { readClock } from './clock.js';
import { offsetOf } from './zones.js';

type Period = Parsed<{ at: number; until: number }>;

const LONGEST = 100;
/** A fast path for ISO times. Days from the 29th on may not exist, so the library checks those. */
const USUAL = /^2\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:([0-5]\d)(\.\d{3})?Z$/;
const LENGTHS = { day: { days: 1 }, week: { weeks: 1 }, month: { months: 1 } };
const UNKNOWN = refuse('is not a time; write it like 2026-05-04T09:00:00Z');

/**
 * Reads a time as epoch milliseconds. `at` and `until` are the first and last millisecond of the period that the
 * spelling names: a day for a date alone, a minute for 09:00. `zone` applies when the text states none.
 */
export function parseTime(text: string, zone: 'local' | 'utc'): Period {
  const [, seconds, fraction] = USUAL.exec(text) ?? [];
  const at = seconds === undefined ? NaN : Date.parse(text);
  if (!Number.isNaN(at)) return spanning(at, fraction ? 1 : 1000);
  const period = text.length > LONGEST ? UNKNOWN : read(text, zone);
  return period.ok ? period : refuse(`"${shorten(text.trim(), 60)}" ${period.cause}`);
}

function read(written: string, zone: 'local' | 'utc'): Period {
  const text = written.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ').replaceAll('−', '-');
  if (/^\d{13}$/.test(text)) return spanning(Number(text), 1);
  if (/^@?\d{10}(?:\.\d+)?$/.test(text)) {
    return spanning(Math.round(Number(text.replace('@', '')) * 1000), text.includes('.') ? 1 : 1000);
  }
  const day = readDay(text) ?? UNKNOWN;
  if (!day.ok) return day;
  // After a date alone, "-05:00" could be an offset or a clock; it is read as the clock.
  const clock = readClock(day.rest);
  const stated = clock ? clock.zone : day.rest.trim();
  const offset = stated ? offsetOf(stated) : '';
  if (offset === undefined) {
    if (!clock || !/^[a-z]{2,5}$/.test(stated)) return UNKNOWN;
    return refuse(`has a zone, ${stated.toUpperCase()}, that is unknown or ambiguous; write an offset such as +08:00`);
  }
  const fixed = offset || (zone === 'utc' ? 'Z' : '');
  const at = parseISO(`${day.date}T${clock?.time ?? '00:00'}${fixed}`).getTime();
  if (Number.isNaN(at)) return refuse('names a day or an hour that does not exist');
  return spanning(at, clock?.span ?? lengthOf(day, fixed !== ''));
}

/** A local day is not always 24 hours long. */
function lengthOf({ date, period }: Day, hasFixedOffset: boolean): number {
  const start = parseISO(date);
  const length = add(start, LENGTHS[period]).getTime() - start.getTime();
  return hasFixedOffset ? Math.round(length / DAY) * DAY : length;
}

const spanning = (at: number, span: number): Period => ({ ok: true, at, until: at + span - 1 });
