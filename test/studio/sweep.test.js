import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../src/util/time.js';
import { Studio } from '../../src/studio/studio.js';
import { cleanScratch } from '../../src/studio/clean-scratch.js';
import { item, Workshop } from './support.js';

const OLD = { 'scratch/old.txt': 'Old.' };

function swept(team, days) {
  const studio = new Studio(team.root);
  studio.locked(() => cleanScratch(studio, Date.now() + days * DAY));
  return team.list('scratch').map((path) => path.replace(/^scratch\//, '').replace(/\/\d{8}T\d{6}Z/, ''));
}

const teamWith = (files, settings) =>
  new Workshop({}, settings).write({ ...item('T', {}, 'Use scratch/data/ and keep.csv.'), ...files }, '30d');

test('what nothing names goes to the trash after three days, and from there after seven more', () => {
  const kept = ['README.md', 'clone/.git/HEAD', 'clone/a.js', 'data/a.txt', 'keep.csv'];
  const team = teamWith(Object.fromEntries([...kept, 'deep/er/old.txt'].map((name) => [`scratch/${name}`, name])));
  // Its mtime is a month old, but it has only just been put there.
  expect(swept(team, 2.9)).toContain('deep/er/old.txt');
  expect(swept(team, 3.1)).toEqual(['.trash/deep/er/old.txt', ...kept]);
  expect([fs.existsSync(team.path('scratch/deep')), swept(team, 10).length]).toEqual([false, 6]);
  expect(swept(team, 10.2)).toEqual(kept);
});

test.each(['scratch', 'scratch/.trash', 'scratch/link', 'scratch/.trash/20200101T000000Z'])(
  'a link at %s is not followed',
  (link) => {
    const team = teamWith({
      '../mine/old.txt': 'Mine.',
      '../mine/20200101T000000Z/a.txt': 'Mine.',
      ...(link !== 'scratch' && OLD),
    });
    fs.mkdirSync(team.path(`${link}/..`), { recursive: true });
    fs.symlinkSync(team.path('../mine'), team.path(link));
    for (const days of [4, 20]) swept(team, days);
    expect(team.list('../mine')).toEqual(['../mine/20200101T000000Z/a.txt', '../mine/old.txt']);
  },
);

test('nothing is swept while a file of the board cannot be read, or when the sweep is off', () => {
  expect(swept(teamWith({ ...OLD, 'board/U.md': Buffer.from([0xff, 0xfe, 0]) }), 4)).toEqual(['old.txt']);
  expect(swept(teamWith(OLD, { scratch: { sweep: false } }), 4)).toEqual(['old.txt']);
});
