import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { unitNames } from '../../src/report/unit-names.js';
import { finished } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const CHANGES = Array.from({ length: 12 }, (_, index) => `change-${index + 1}`);
const tasks = (change, mark, boxes) => ({
  [`openspec/changes/${change}/tasks.md`]: Array.from(
    { length: boxes },
    (_, index) => `- [${mark}] 1.${index + 1} Implement part ${index + 1} of the cart\n`,
  ).join(''),
});

/** Twelve changes with 198 boxes, ticked with no work behind them. */
function tickedTeam() {
  const team = new Scratch({ 'src/cart.js': 'export const items = [];\n' });
  const git = (age, ...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: team.root,
      env: {
        PATH: process.env.PATH,
        HOME: team.outside,
        GIT_AUTHOR_DATE: team.ago(age),
        GIT_COMMITTER_DATE: team.ago(age),
      },
    });
  const commit = (age, message, files) => {
    team.write(files, age);
    git(age, 'add', '-A');
    git(age, 'commit', '-qm', message);
  };
  const all = (mark) => Object.assign({}, ...CHANGES.map((change, index) => tasks(change, mark, 11 + index)));
  git('5d', 'init', '-qb', 'main');
  commit('5d', 'Start', {});
  commit('4d', 'Plan', all(' '));
  commit('3d', 'Tick', all('x'));
  return { team, commit };
}

test('hundreds of ticked boxes fit one screen: the contradicted, the doubted, then the passes, by feature', async () => {
  const { team, commit } = tickedTeam();
  commit('2d', 'T-1: add retries', {
    'src/retry.js': 'export const retry = (run) => run();\n',
    ...finished('T-1', {
      keys: { artifacts: [] },
      body: 'Add retries.',
      artifact: null,
      reply: 'Changed `src/retry.js` and `src/cart.js`.\n',
    }),
  });
  const { stdout } = await team.start(['audit'], { env: { COLUMNS: '100' } }).ended;
  expect(stdout.split('\n').length).toBeLessThanOrEqual(40);
  expect(stdout).toMatch(
    /^Contradicted by the work\n- T-1 [^]*\nIn doubt\n[^]*\n1 pass: 1 verified\. 198 other claims could not be verified\./,
  );
  expect(stdout).toContain('no-work-found in 198 units: change-12 (22), change-11 (21), change-10 (20) and 135 more');
  expect(stdout).toMatch(/^agent or feature .*\nchange-12 +22$/m);
  expect(stdout).not.toMatch(/Nothing needs fixing|Only a person can check/);

  const markdown = (await team.run('audit', '--format', 'markdown')).stdout;
  expect(markdown).toMatch(/^## Contradicted by the work\n[^]*\n## In doubt\n\n- \*\*no-work-found\*\* in 198 units/);
  expect((await team.run('audit', '--all')).stdout.match(/^- change-\d+\/1\.\d+ no-work-found$/gm)).toHaveLength(198);
});

test('units are named by feature only where they have no agent and are several', () => {
  const units = (agent, ...ids) => ids.map((id) => ({ id, agent }));
  expect(unitNames(units(null, 'T-1', 'b/1', 'a/x/1', 'a/x/2', 'c/1', 'T-2'))).toBe('a/x (2), T-1, b/1 and 2 more');
  expect(unitNames(units('writer', 'a/1', 'a/2'))).toBe('a/1, a/2');
});

test('a long name of a feature does not widen the table', async () => {
  const team = new Scratch({ ...tasks(`improve${'-the-cart'.repeat(12)}`, ' ', 2), ...tasks('short', ' ', 1) });
  const { stdout } = await team.run('audit');
  expect(stdout).toMatch(/^improve[a-z-]{40}… +2$/m);
});
