import { describe, expect, test } from 'vitest';
import { found, subjects, teamWith } from '../../support/checks.js';
import { brief, words } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';

const files = (names, text = '4242\n') => Object.fromEntries(names.map((name) => [name, text]));

describe('scratch', () => {
  const stale = (body, names) => subjects(teamWith(files(names), '4d').write(brief('T-1', {}, body)), 'stale-scratch');

  test.each([
    ['Read scratch/a.csv.', 'scratch/a.csv'],
    ['Read `a.csv`.', 'scratch/run/a.csv'],
    ['Read "scratch/my notes".', 'scratch/my notes'],
    ['請看scratch/數據.csv的內容', 'scratch/數據.csv'],
    ['Read D:\\app\\Scratch\\raw', 'scratch/raw'],
    ['The runs are in scratch/run/.', 'scratch/run/1/log'],
    ['Merge scratch/*.csv.', 'scratch/a.csv'],
  ])('%j names %s', async (body, path) => {
    expect(await stale(body, [path, 'scratch/other.txt'])).toEqual(['scratch/other.txt']);
  });

  test('naming the folder itself, a sibling or a longer name keeps nothing', async () => {
    const names = ['scratch/a.csv', 'scratch/run/b.csv'];
    expect(await stale('Work in scratch/. Read scratch/data.csv and scratch/run/c.csv.', names)).toEqual(names);
  });

  test('a file goes stale at three days and is left in place; a read-me or a .gitkeep never does', async () => {
    const team = teamWith(files(['scratch/a.csv', 'scratch/README.md', 'scratch/.gitkeep']), '71h');
    expect(await subjects(team, 'stale-scratch')).toEqual([]);
    expect(await subjects(team.wait('1h'), 'stale-scratch')).toEqual(['scratch/a.csv']);
    expect(team.list('scratch')).toHaveLength(3);
  });

  test('a folder of many is one finding', async () => {
    const team = teamWith(files(Array.from({ length: 30 }, (_, index) => `scratch/run/${index}/log`)), '4d');
    expect(await found(team, 'stale-scratch')).toMatchObject([
      { message: expect.stringMatching(/30 files in scratch\/run\//) },
    ]);
  });
});

describe('locks', () => {
  test("a lock in a layout's folders goes stale after stallAfter", async () => {
    const names = ['dispatch/outbox/.T-0.md.lock', 'dispatch/queue.lock'];
    const team = teamWith(files(names), '59m');
    expect(await subjects(team, 'stale-lock')).toEqual([]);
    expect(await subjects(team.wait('2m'), 'stale-lock')).toEqual(names);
  });

  test("in the root, only a lock on one of the layout's files counts", async () => {
    const team = new Scenario(
      { 'codex-briefing.md': words(20), ...files(['codex-answer.md.lock', 'tool.lock']) },
      '5h',
    );
    expect(await subjects(team, 'stale-lock')).toEqual(['codex-answer.md.lock']);
  });

  test("what package managers and agents' builds leave is no stale lock", async () => {
    const left = files(['.agents/a/Cargo.lock', '.agents/a/target/.build.lock', 'src/x.lock']);
    const team = new Scenario({ '.agents/a/DISPATCH.md': words(20), '.agents/a/deps.lock': words(500), ...left }, '5h');
    expect(await subjects(team, 'stale-lock')).toEqual([]);
  });
});
