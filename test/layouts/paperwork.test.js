import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Scenario } from '../support/scenario.js';

function commit(team, files, age) {
  const date = team.ago(age);
  const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  team.write(files, age);
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Work']])
    execFileSync('git', [...who, ...args], { cwd: team.root, stdio: 'ignore', env });
}

const prd = (passes) => JSON.stringify({ userStories: [{ id: 'US-001', title: 'Add a cache', passes }] });

test.each([
  ['archive/2026-03-01-cart/prd.json', []],
  ['.last-branch', []],
  ['tasks/prd-cart.md', []],
  ['archive/cache.js', ['changes']],
])('a Ralph story that arrives with only %s is verified by %j', async (path, verifiedBy) => {
  const team = new Scenario();
  commit(team, { 'prd.json': prd(false) }, '2d');
  commit(team, { 'prd.json': prd(true), [path]: 'export const cache = new Map();\n' }, '1d');
  expect((await team.audit()).units).toMatchObject([{ verifiedBy }]);
});
