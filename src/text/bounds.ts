import type { Bounds } from '../model/requirements.js';

const ALLOWANCE_PERCENT = 20;
const LONGEST = 100;
const SCALES: Record<string, number> = { k: 1000, 千: 1000, 万: 10_000, 萬: 10_000 };
const NUMBER = /(\d{1,3}(?:[,_' ]\d{3})+(?!\d)|[1-9]\d{0,2}(?:\.\d{3})+(?![\dk千万萬])|\d+(?:\.\d+)?) ?([k千万萬])?/g;
const UNITS = /(?<![a-z])(?:words?|char(?:acter)?s?|lines?|long)\b|文字|個字|个字|字符|字元|単語|[字詞词語行]/g;

const about = (min: number, max = min): Bounds => ({
  min: Math.ceil((min * (100 - ALLOWANCE_PERCENT)) / 100),
  max: Math.floor((max * (100 + ALLOWANCE_PERCENT)) / 100),
});

/** Each spelling with its numbers as `#`, and its spaces and units removed. */
const ABOUT = '(?:~|≈|about|around|approx(?:imately)?|roughly|circa|ca|大?[約约]|およそ)';
const OR_SO = '(?:左右|前後|前后|上下|程度|[くぐ]らい|ほど|ish|orso)';
const RANGE = '(?:between|from)?#(?:-{1,2}|[–—−~〜到至]|to|and|から|…)#(?:まで|之[間间])?';
const FORMS: [string, (first: number, second: number) => Bounds][] = [
  [`${RANGE}|(?:min(?:imum)?|>=|≥)#(?:max(?:imum)?|<=|≤)#`, (min, max) => ({ min, max })],
  [`${ABOUT}${RANGE}${OR_SO}?|${RANGE}${OR_SO}`, about],
  [`${ABOUT}?#${OR_SO}?`, (target) => about(target)],
  ['(?:exactly|==?)#', (count) => ({ min: count, max: count })],
  ['#(?:±|\\+/?-)#%', (target, percent) => spread(target, (target * percent) / 100)],
  ['#(?:±|\\+/?-)#', spread],
  [
    '(?:<=?|=<|≤|≦|max(?:imum)?(?:of)?|atmost|upto|under|below|within|(?:less|fewer|no(?:t)?more)than|最多|至多|最大|不超[過过])#' +
      '|#(?:max(?:imum)?|or(?:less|fewer)|atmost|以[內内下]|まで|未満)',
    (max) => ({ max }),
  ],
  [
    '(?:>=?|≥|≧|min(?:imum)?(?:of)?|atleast|over|above|(?:more|no(?:t)?(?:less|fewer))than|至少|最少|最低|不少[於于])#' +
      '|#(?:\\+|min(?:imum)?|ormore|atleast|以上)',
    (min) => ({ min }),
  ],
];
const PATTERNS = FORMS.map(([form, bounds]) => ({ pattern: new RegExp(`^(?:${form})$`), bounds }));

function spread(target: number, margin: number): Bounds {
  return { min: Math.max(0, Math.ceil(target - margin)), max: Math.floor(target + margin) };
}

/** The bounds that a front-matter value states, or undefined. Impossible bounds are kept as written. */
export function parseBounds(value: unknown): Bounds | undefined {
  if (Array.isArray(value)) {
    if (value.length === 1 && !Array.isArray(value[0])) return parseBounds(value[0]);
    return value.length === 2 ? fromEnds(value[0], value[1]) : undefined;
  }
  if (typeof value === 'object' && value !== null) return fromMapping(value);
  const read = readNumbers(value);
  if (!read) return undefined;
  const [first = 0, second = 0] = read.numbers;
  return PATTERNS.find(({ pattern }) => pattern.test(read.form))?.bounds(first, second);
}

function fromMapping(mapping: object): Bounds | undefined {
  const ends = new Map<string, unknown>();
  for (const [key, value] of Object.entries(mapping)) {
    const name = key.toLowerCase().replace(/^(min|max)imum$/, '$1');
    if (ends.has(name)) return undefined;
    ends.set(name, value);
  }
  // A misspelt key would silently drop a bound.
  if (![...ends.keys()].every((key) => ['min', 'max', 'about', 'target'].includes(key))) return undefined;
  if (ends.has('min') || ends.has('max')) return fromEnds(ends.get('min'), ends.get('max'));
  const target = readCount(ends.get('about') ?? ends.get('target'));
  return target === undefined ? undefined : about(target);
}

function fromEnds(least: unknown, most: unknown): Bounds | undefined {
  const bounds: Bounds = {};
  for (const [end, value] of [
    ['min', least],
    ['max', most],
  ] as const) {
    if (value === undefined || value === null || value === '') continue;
    const count = readCount(value);
    if (count === undefined) return undefined;
    bounds[end] = count;
  }
  return Object.keys(bounds).length > 0 ? bounds : undefined;
}

function readCount(value: unknown): number | undefined {
  const read = readNumbers(value);
  return read?.form === '#' ? read.numbers[0] : undefined;
}

function readNumbers(value: unknown): { form: string; numbers: number[] } | undefined {
  const text = typeof value === 'number' ? String(value) : value;
  if (typeof text !== 'string' || text.length > LONGEST || text.includes('#')) return undefined;
  const found: { digits: number; scale: number }[] = [];
  const form = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(NUMBER, (_number, digits: string, scale: string | undefined) => {
      const grouped = scale ? /[,_' ]/g : /[,_' ]|\.(?=\d{3}(?!\d))/g;
      found.push({ digits: Number(digits.replace(grouped, '')), scale: SCALES[scale ?? ''] ?? 1 });
      return '#';
    })
    .replace(UNITS, '')
    .replace(/\.{2,}/g, '…')
    .replace(/[\s.,:]/g, '');
  const [first, second] = found;
  // In "1-2k" the scale belongs to both ends.
  if (first?.scale === 1 && second && first.digits < second.digits) first.scale = second.scale;
  const numbers = found.map(({ digits, scale }) => Number((digits * scale).toFixed(6)));
  return numbers.every(Number.isSafeInteger) ? { form, numbers } : undefined;
}
