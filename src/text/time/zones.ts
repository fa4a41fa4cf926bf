/** Abbreviations with one common meaning, as offsets. */
const OFFSETS: Record<string, string[]> = {
  '+00:00': ['z', 'ut', 'utc', 'gmt', 'wet'],
  '+01:00': ['cet', 'west', 'bst'],
  '+02:00': ['cest', 'eet', 'sast'],
  '+03:00': ['eest', 'msk'],
  '+08:00': ['hkt', 'sgt', 'awst'],
  '+09:00': ['jst', 'kst'],
  '+10:00': ['aest'],
  '+11:00': ['aedt'],
  '+12:00': ['nzst'],
  '+13:00': ['nzdt'],
  '-03:00': ['brt'],
  '-04:00': ['edt'],
  '-05:00': ['est', 'cdt'],
  '-06:00': ['mdt'],
  '-07:00': ['mst', 'pdt'],
  '-08:00': ['pst', 'akdt'],
  '-09:00': ['akst'],
  '-10:00': ['hst'],
};

// A name after a numeric offset only repeats it: "+0800 CST", "GMT+0800 (China Standard Time)", "+08:00[Asia/Taipei]".
const NUMERIC = /^(?:utc|gmt)? ?([+-])(\d{1,2})(?::?([0-5]\d))?(?: [a-z]{2,5}| ?\([^()]*\)|\[[^[\]]*\])?$/;

/** A zone, in lower case, as an ISO offset; nothing if it is unknown or, like CST and IST, names several. */
export function offsetOf(zone: string): string | undefined {
  const [, sign, hours, minutes = '00'] = NUMERIC.exec(zone) ?? [];
  if (sign && hours) return Number(hours) <= 14 ? `${sign}${hours.padStart(2, '0')}:${minutes}` : undefined;
  const name = zone.replace(/^\((.*)\)$/, '$1').replace(/\[[^[\]]*\]$/, '');
  return Object.keys(OFFSETS).find((offset) => OFFSETS[offset]?.includes(name));
}
