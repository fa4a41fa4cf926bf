/** A time of day in ISO form, the milliseconds that its last digit spans, and the zone as written. */
interface TimeOfDay {
  time: string;
  span: number;
  zone: string;
}

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const LEAD = /^,? ?(?:at |t|[-_:@] ?)?/;
const SPELLINGS = [
  /^(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,](\d+))?(.*)$/,
  /^(\d\d)-(\d\d)(?:-(\d\d)(?:[.,](\d+))?)?((?!:).*)$/,
  /^(\d{1,2})[._h](\d\d)(?:[._m](\d\d)s?)?()((?!\d).*)$/,
  /^(\d{1,2}) ?[時时点點] ?(?:(\d{1,2}) ?分? ?(?:(\d{1,2}) ?秒)?)?()(.*)$/,
  /^(\d\d)(\d\d)(\d\d)?(?:[.,](\d+))?((?!\d).*)$/,
  /^(\d\d|\d(?= ?[ap]))()()()((?![\d.,:]).*)$/,
];
const HALF_BEFORE = /^(?:(上午|早上|凌晨|午前)|下午|晚上|午後) ?/;
const HALF_AFTER = /^ ?(?:(a)|p)\.?m\b\.?/;

/** Reads what follows a date, in lower case. */
export function readClock(rest: string): TimeOfDay | undefined {
  // Date.toISOString() made safe for a file name has a hyphen before its milliseconds.
  const text = rest.replace(LEAD, '').replace(/^(\d\d-\d\d-\d\d)-(\d{3}z)$/, '$1.$2');
  const before = HALF_BEFORE.exec(text);
  const digits = text.slice(before?.[0].length);
  const match = SPELLINGS.map((spelling) => spelling.exec(digits)).find(Boolean);
  if (!match) return undefined;
  const [, hours, minutes, seconds, fraction, tail = ''] = match;
  const after = HALF_AFTER.exec(tail);
  const half = before ?? after;
  let hour = Number(hours);
  if (half?.[1] && hour > 12) return undefined;
  if (half && hour <= 12) hour = (hour % 12) + (half[1] ? 0 : 12);
  const parts = [String(hour), minutes, seconds].flatMap((part) => (part ? [part.padStart(2, '0')] : []));
  const unit = seconds ? SECOND : minutes ? MINUTE : HOUR;
  return {
    time: parts.join(':') + (fraction ? `.${fraction.slice(0, 3)}` : ''),
    span: Math.max(1, unit / 10 ** (fraction?.length ?? 0)),
    zone: tail.slice(after?.[0].length).trim(),
  };
}
