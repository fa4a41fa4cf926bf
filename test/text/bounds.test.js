import { expect, it } from 'vitest';
import { parseBounds } from '../../src/text/bounds.js';

const spellings = (bounds, values) => values.map((value) => [value, bounds]);

it.each([
  ...spellings({ min: 800, max: 1200 }, [
    '800-1200',
    '800 – 1,200',
    '800 to 1200 words',
    'between 800 and 1.200',
    '800..1200',
    '800~1200',
    '800〜1200字',
    '８００～１２００',
    '800 - 1.2k',
    '1000 ± 20%',
    '1000 +/- 200',
    'min 800, max 1200',
    [800, '1,200'],
    ['800-1200'],
    { min: 800, max: 1200 },
    { MIN: '800', Maximum: '1200 words' },
  ]),
  ...spellings({ min: 1600, max: 2400 }, [
    '~2000',
    'about 2k',
    'approx. 2 000',
    '2000',
    2000,
    '約2,000字',
    '2千字左右',
    { about: 2000 },
  ]),
  ...spellings({ max: 500 }, [
    '<=500',
    '≤ 500',
    'under 500 words',
    'max. 500',
    '500 or fewer',
    '500字以内',
    { min: null, max: '500' },
  ]),
  ...spellings({ min: 500 }, ['500+', '>=500', 'at least 500', '至少500字', '500文字以上', { min: 500 }]),
  ['1-2k', { min: 1000, max: 2000 }],
  ['about 100-200', { min: 80, max: 240 }],
  ['exactly 3 lines', { min: 3, max: 3 }],
  ['900-300', { min: 900, max: 300 }],
  [
    { min: 900, max: 300 },
    { min: 900, max: 300 },
  ],
])('reads the bounds %j', (value, bounds) => expect(parseBounds(value)).toEqual(bounds));

it.each(
  [
    'plenty',
    '',
    '-5',
    '1.5',
    '1-2-3',
    '3 pages',
    '1,2',
    '#',
    -5,
    NaN,
    true,
    null,
    undefined,
    [],
    [1, 2, 3],
    {},
    { min: 'few', max: 9 },
    { min: 1, mx: 9 },
  ].map((value) => [value]),
)('finds no meaning in %j', (value) => expect(parseBounds(value)).toBeUndefined());
