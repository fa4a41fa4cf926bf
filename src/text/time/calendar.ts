import { refuse, type Parsed } from '../parsed.js';

/** A date in ISO form, the period that it names, and the text that is left for the clock and zone. */
export interface Day {
  date: string;
  period: 'day' | 'week' | 'month';
  rest: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY =
  /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?,?|\([月火水木金土日一二三四五六]\)|(?:星期|[週周])[一二三四五六日天]|[月火水木金土日]曜日?/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})(?!\d)(?: ?[日号號])?(.*)$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)((?:\d{4}|\d{6})?(?!\d).*)$/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)(.*)$/;
const NAME_FIRST = /^([a-z]{3,9})\.?[ -](\d{1,2})(?:st|nd|rd|th)?,?[ -](\d{4})(?!\d)(.*)$/;
const NAME_SECOND = /^(\d{1,2})(?:st|nd|rd|th)?\.?[ /-]?(?:of )?([a-z]{3,9})\.?,?[ /-]?(\d{4})(?!\d)(.*)$/;
const NAME_AFTER_YEAR = /^(\d{4})[ /-]([a-z]{3,9})[ /-](\d{1,2})(?!\d)(.*)$/;
const YEAR_AFTER_CLOCK = /^([a-z]{3} \d{1,2}|\d{1,2} [a-z]{3}) (\d{1,2}:.*) (\d{4})((?: \S+)?)$/;
const WEEK_OR_ORDINAL = /^(\d{4}-?(?:w\d\d-?[1-7]|\d{3}))((?:t| |$).*)$/;

/** Reads the date at the start of lower-case text with single spaces. */
export function readDay(written: string): Parsed<Day> | undefined {
  const text = written.replace(WEEKDAY, ' ').replace(/ +/g, ' ').trim().replace(YEAR_AFTER_CLOCK, '$1 $3 $2$4');
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text) ?? NAME_AFTER_YEAR.exec(text);
  if (match) return day(match[1], match[2], match[3], match[4]);
  if ((match = NAME_FIRST.exec(text))) return day(match[3], match[1], match[2], match[4]);
  if ((match = NAME_SECOND.exec(text))) return day(match[3], match[2], match[1], match[4]);
  if ((match = YEAR_LAST.exec(text))) return dayOrMonthFirst(match);
  if ((match = WEEK_OR_ORDINAL.exec(text))) {
    return { ok: true, date: match[1]?.toUpperCase() ?? '', period: 'day', rest: match[2] ?? '' };
  }
  if (/^\d{4}-?w\d\d$/.test(text)) return { ok: true, date: text.toUpperCase(), period: 'week', rest: '' };
  return /^\d{4}-\d\d$/.test(text) ? { ok: true, date: text, period: 'month', rest: '' } : undefined;
}

const pad = (part: string): string => part.padStart(2, '0');

function day(year = '', month = '', date = '', rest = ''): Parsed<Day> | undefined {
  const number = /^\d/.test(month) ? month : String(MONTHS.findIndex((name) => name.startsWith(month)) + 1);
  return number === '0' ? undefined : { ok: true, date: `${year}-${pad(number)}-${pad(date)}`, period: 'day', rest };
}

function dayOrMonthFirst([, first = '', second = '', year = '', rest]: string[]): Parsed<Day> | undefined {
  if (Number(first) > 12 || Number(first) === Number(second)) return day(year, second, first, rest);
  if (Number(second) > 12) return day(year, first, second, rest);
  const [one, other] = [`${year}-${pad(second)}-${pad(first)}`, `${year}-${pad(first)}-${pad(second)}`];
  return refuse(`is ambiguous, since the day or the month may come first; write ${one} or ${other}`);
}
