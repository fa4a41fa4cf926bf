import parse from 'parse-duration';

const LONGEST = 100;
const UNIT =
  'ms|msecs?|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?|mo|months?|y|yrs?|years?';
const TERM = `(?:\\d{1,3}(?:,\\d{3})+|\\d+(?:\\.\\d+)?|\\.\\d+) ?(?:${UNIT})(?![a-z])`;
const DURATION = new RegExp(`^${TERM}(?:,? ?(?:and )?${TERM})*$|^\\d+h[0-5]\\d$`);
const ISO = /^p(?=.)((?:\d+[wd])*)(?:t((?:\d+(?:\.\d+)?[hms])+))?$/;
const OTHER_UNITS: [RegExp, string][] = [
  [/[個个]?小[時时]|時間/g, 'h'],
  [/分[鐘钟間]?/g, 'm'],
  [/秒[鐘钟間]?/g, 's'],
  [/天|日間?/g, 'd'],
  [/[週周]間?/g, 'w'],
];

/** Parses a duration into milliseconds. The library accepts any text, so the format is checked first. */
export function parseDuration(text: string): number | undefined {
  if (text.length > LONGEST) return undefined;
  let plain = text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  plain = plain.replace(/^(?:in |within |\+)/, '').replace(ISO, '$1$2');
  for (const [word, unit] of OTHER_UNITS) plain = plain.replace(word, unit);
  if (!DURATION.test(plain)) return undefined;
  const milliseconds = Math.round(parse(plain.replace(/msecs?/g, 'ms')) ?? NaN);
  return Number.isSafeInteger(milliseconds) ? milliseconds : undefined;
}
