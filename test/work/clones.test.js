// A clone, or a checkout of another kind, is judged as the original is.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withKeys, words } from '../support/files.js';
import { project } from './support.js';

const STALE = 'FAIL-silent-completion artifact-stale';
const MISSING = 'FAIL-silent-completion artifact-missing';
const item = (keys, body = 'Write it.') => ({
  'board/B-1.md': withKeys({ to: 'writer', status: 'done', ...keys }, body),
});
const MODULES = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`lib/m${n}.md`, words(9, `m${n}`)]));

/** Makes a clone the team's root. */
const cloned = (team, ...flags) =>
  team
    .git(['clone', ...flags, '.', '../clone'])
    .move('.', '../original')
    .move('../clone', '.');

describe('a folder as the deliverable', () => {
  const asked = (team) => item({ dispatched: team.wait('1d').ago('0s'), artifacts: ['lib/'] });

  test.for(['lib/m0.md', 'lib/m29.md'])('is fresh in a clone by a commit to %s', async (path) => {
    const team = project(MODULES);
    team.commit('Work', { ...asked(team), [path]: words(20) });
    expect(await cloned(team.wait('1d')).settled()).toEqual({ 'B-1': 'PASS' });
  });

  test('is fresh by an edit that is older than the checkout of its other files', async () => {
    const team = project(MODULES);
    team.commit('Claim', asked(team)).wait('1h').write(MODULES);
    expect(await team.settled()).toEqual({ 'B-1': STALE });
    expect(await team.write({ 'lib/m17.md': words(20) }, '30m').settled()).toEqual({ 'B-1': 'PASS' });
  });

  test('is stale under a monitor when none of its files changed', async () => {
    const team = project(MODULES);
    await team.commit('Claim', asked(team)).look();
    expect(await team.wait('5m').look()).toEqual({ 'B-1': STALE });
    expect(
      await team
        .write({ 'lib/m17.md': words(20) })
        .wait('1m')
        .look(),
    ).toEqual({ 'B-1': 'PASS' });
  });
});

describe('a deliverable that git ignores', () => {
  const claimed = (path) => project().commit('Claim', { ...item({ artifacts: ['a.md', path] }), 'a.md': words(20) });

  test('is missing where the claim was committed, and only noted in a clone', async () => {
    const team = claimed('build/config.js');
    expect(await team.settled()).toEqual({ 'B-1': MISSING });
    const { verdict, deliverables } = await cloned(team).unit('B-1');
    expect([verdict, deliverables[1].observed]).toEqual(['PASS', expect.stringContaining('git ignores it')]);
  });

  test('excuses no file that git would have brought', async () => {
    expect(await cloned(claimed('src/config.js')).settled()).toEqual({ 'B-1': MISSING });
  });

  test('verifies nothing in a clone', async () => {
    const team = project().commit('Claim', item({ artifacts: ['build/config.js'] }));
    expect((await cloned(team).unit('B-1')).state).toBe('unverifiable');
  });

  test('stays a FAIL on record when another branch is checked out', async () => {
    const team = claimed('build/config.js');
    await team.look();
    expect(await team.wait('5m').look()).toEqual({ 'B-1': MISSING });
    expect(await team.git('checkout -b other').wait('5m').look()).toEqual({ 'B-1': MISSING });
  });
});

test.for([
  ['**Working directory:** `/srv/fork`', 'pkg/vm/plug.go', 'unverifiable'],
  ['Working directory: ~/fork (or a fresh clone)', 'pkg/vm/plug.go', 'unverifiable'],
  ['Working directory: /srv/fork', 'src/plug.js', MISSING],
  ['Working directory: /home/ana/team/server', 'pkg/vm/plug.go', MISSING],
  ['The logs are in /srv/fork.', 'pkg/vm/plug.go', MISSING],
])('under a brief that says "%s", an absent %s is %s', async ([line, path, expected]) => {
  const team = project().commit('Claim', item({ artifacts: [path] }, `Write it.\n\n${line}`));
  expect(await team.settled()).toEqual({ 'B-1': expected });
});

describe('with no known dispatch, a deliverable that is gone', () => {
  const PLAN = { 'docs/plan.md': words(20) };
  const ASKED = { artifacts: ['docs/plan.md'] };
  const dropPlan = (team) => team.pause().git('rm docs/plan.md').git('commit -m Drop').wait('1d');

  test.for([
    ['committed', (team) => team.commit('Claim', item(ASKED))],
    ['not committed', (team) => team.edit(item(ASKED))],
  ])('is missing if it went before a brief that is %s', async ([, claim]) => {
    expect(await claim(dropPlan(project(PLAN))).settled()).toEqual({ 'B-1': MISSING });
  });

  test('was delivered if it went after the brief came, however late the claim', async () => {
    const team = project().commit('Hand out', item({ ...ASKED, status: 'doing' }));
    expect(await dropPlan(team.commit('Plan', PLAN)).commit('Claim', item(ASKED)).settled()).toEqual({ 'B-1': 'PASS' });
  });

  test('was not delivered by a commit that nothing reaches any more', async () => {
    const team = project().commit('Hand out', item({ ...ASKED, status: 'doing' }));
    await dropPlan(team.git('switch -c attempt').commit('Plan', PLAN)).look();
    await team.git('switch main').git('branch -D attempt').commit('Claim', item(ASKED)).look();
    expect(await team.wait('5m').look()).toEqual({ 'B-1': MISSING });
  });
});

test.for(['docs/old.md', 'old.md'])('a worktree inside the root does not make %s fresh', async (named) => {
  const team = project({ 'docs/old.md': words(20) }).wait('1d');
  team.edit(item({ dispatched: team.ago('0s') }, `Rewrite \`${named}\`.`));
  expect(await team.pause().worktree('other', 'trees/other').settled()).toEqual({ 'B-1': STALE });
});

describe.for([
  ['converts line ends', [], ['-c', 'core.autocrlf=true']],
  ['uses SHA-256', ['--object-format=sha256'], []],
  ['does both', ['--object-format=sha256'], ['-c', 'core.autocrlf=true']],
])('a clone that %s', ([, initFlags, cloneFlags]) => {
  test('shows stalls, stale files and files that were committed empty', async () => {
    const team = project().remove('.git');
    team.git(['init', '--template=', ...initFlags]).found({ 'docs/old.md': words(20) });
    const dispatched = team.wait('1d').ago('0s');
    team.commit('Work', {
      'board/left.md': withKeys({ to: 'writer', status: 'doing', artifacts: ['docs/new.md'] }),
      'board/stale.md': withKeys({ to: 'writer', status: 'done', dispatched, artifacts: ['docs/old.md'] }),
      'board/empty.md': withKeys({ to: 'writer', status: 'done', dispatched, artifacts: ['docs/empty.md'] }),
      'docs/empty.md': '',
    });
    team.pause().git('rm docs/empty.md').git('commit -m Drop').wait('3d');
    expect(await cloned(team, ...cloneFlags).gists()).toEqual({
      left: 'stalled stalled',
      stale: STALE,
      empty: 'FAIL-silent-completion artifact-hollow',
    });
    team.write({ 'board/left.md': `${team.read('board/left.md')}Halfway.\r\n` });
    expect(await team.gists()).toMatchObject({ left: 'open' });
  });
});

describe('doctor and audit say when history cannot be used', () => {
  const team = () => project(item({ status: 'doing' }));
  const gitCheck = async (run) => JSON.parse((await run.ended).stdout).checks.find(({ check }) => check === 'git');

  test('in a checkout that another user owns', async () => {
    // Git's own switch for this, since only root can give a folder away.
    const [owned, env] = [team(), { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' }];
    expect(await owned.start(['audit'], { env }).ended).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/dubious\s+ownership/),
    });
    expect(await gitCheck(owned.start(['doctor', '--json'], { env }))).toMatchObject({
      level: 'fault',
      cure: expect.stringContaining('safe.directory'),
    });
  });

  test('with no git, and in a shallow clone', async () => {
    const full = team();
    const withNoGit = await gitCheck(full.start(['doctor', '--json'], { env: { PATH: full.outside } }));
    expect(withNoGit).toMatchObject({ level: 'warning', cure: 'Install git.' });
    fs.writeFileSync(full.path('.git/shallow'), `${full.git('rev-parse HEAD').output}\n`);
    expect((await gitCheck(full.start(['doctor', '--json']))).message).toMatch(/shallow/);
  });
});
