import { expect, test } from 'vitest';
import { comparisons } from '../../../../src/evidence/team/trends/detect.js';
import { shareRose, valuesFell } from '../../../../src/evidence/team/trends/statistics.js';
import { DAY, HOUR } from '../../../../src/util/time.js';
import { anyTeam, NOW, simulate } from '../../../support/simulated-team.js';

const trendsIn = (work) =>
  comparisons(work, NOW)
    .filter(({ isTrend }) => isTrend)
    .map(({ name, measure }) => `${name} ${measure}`);

/** Eight units a day for five weeks. `shape(index, isRecent, at)` adds to each. */
const weeks = (shape) =>
  Array.from({ length: 280 }, (_, index) => {
    const at = NOW - (279 - index) * 3 * HOUR;
    const usual = { at, isFileTime: true, agent: 'ab'[index % 2], retried: index % 21 === 0, corrects: false };
    return { ...usual, replyBytes: 1000 + ((index * 37) % 500), ...shape(index, at > NOW - 7 * DAY, at) };
  });

// The expected values are SciPy 1.17's, from hypergeom and mannwhitneyu.
test.each([
  [9, 30, 12, 120, 0.005233350167769189],
  [14, 28, 6, 112, 6.432167316439e-8],
  [0, 10, 5, 40, 0.8447186089977157],
  [30, 30, 100, 120, 0.0040565790371904125],
  [600, 2000, 2200, 8000, 0.013308893824842224],
])('%i of %i against %i of %i has the reference p value', (hits, units, earlierHits, earlierUnits, p) => {
  expect(shareRose({ hits, units }, { hits: earlierHits, units: earlierUnits }) / p).toBeCloseTo(1, 6);
});

test('the rank test has the reference p value, and finds nothing among equal values', () => {
  const [recent, earlier] = ['1 2 2 3 3 3 4 5 6 8', '3 4 4 5 6 6 7 8 9 9 10 12'].map((row) =>
    row.split(' ').map(Number),
  );
  expect(valuesFell(recent, earlier)).toBeCloseTo(0.003976504913243838, 9);
  expect(valuesFell([5, 5], [5, 5])).toBe(1);
});

test('few steady teams show any trend, and most tripled retry rates are found', () => {
  const share = (teams, isFound) =>
    Array.from({ length: teams }, (_, seed) => isFound(seed + 1)).filter(Boolean).length / teams;
  expect(share(300, (seed) => trendsIn(simulate(seed, anyTeam(seed))).length > 0)).toBeLessThan(0.05);
  const tripled = { recent: 30, retryRate: 0.15, retryFactor: 3 };
  expect(share(200, (seed) => trendsIn(simulate(seed, tripled)).includes('team retries'))).toBeGreaterThan(0.8);
});

test("one agent's rise is that agent's, and not its colleague's", () => {
  const work = weeks((index, isRecent) => (isRecent && index % 4 === 0 ? { corrects: true } : {}));
  expect(trendsIn(work)).toEqual(['team corrections', 'a corrections']);
});

test("a new wave's rates are held against the team's past, and its sizes are not", () => {
  const wave = (index) => (index >= 264 ? { wave: 'w9', retried: true, replyBytes: 100 } : {});
  const own = comparisons(weeks(wave), NOW).filter(({ scope }) => scope === 'wave');
  expect(own).toMatchObject([
    { measure: 'retries', against: 'team', isTrend: true, recent: { hits: 16, units: 16 } },
    { measure: 'corrections', isTrend: false },
  ]);
});

test('one bad day is no trend', () => {
  const isBadDay = (at) => Math.floor(at / DAY) === Math.floor(NOW / DAY) - 2;
  const work = weeks((_index, _isRecent, at) => (isBadDay(at) ? { retried: true } : {}));
  const [retries] = comparisons(work, NOW);
  expect(retries.p).toBeLessThan(retries.level);
  expect(trendsIn(work)).toEqual([]);
});

test('thinner replies are a trend; a terse newcomer or a slight fall is not', () => {
  const lately = (change) => trendsIn(weeks((index, isRecent) => (isRecent ? change(index) : {})));
  expect(lately((index) => ({ replyBytes: 300 + index }))).toContain('team replySize');
  expect(lately((index) => (index % 4 ? { agent: 'terse', replyBytes: 100 + (index % 9) } : {}))).toEqual([]);
  expect(lately((index) => ({ replyBytes: 1000 + (index % 9) }))).toEqual([]);
});

test('units that a copy has dated to one moment are left out, unless they state their time', () => {
  const heap = (isFileTime) =>
    weeks((index, isRecent) => (isRecent ? { at: NOW - 300 + index, retried: true, isFileTime } : {}));
  expect(comparisons(heap(true), NOW)).toEqual([]);
  expect(trendsIn(heap(false))).toContain('team retries');
});

test('the levels of all the tests that are run add up to under 5%', () => {
  const all = comparisons(simulate(1, { recent: 150, agents: 8 }), NOW);
  expect(all.length).toBeGreaterThan(20);
  expect(all.reduce((sum, { level }) => sum + level, 0)).toBeLessThan(0.05);
});
