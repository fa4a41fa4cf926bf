import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { brief, finished, gists, words } from '../support/files.js';
import { stampOfGitFolder } from '../support/git.js';
import { Scratch } from '../support/scratch.js';

const MISSING = 'FAIL-silent-completion artifact-missing';

class Repository extends Scratch {
  zone = '+0000';

  git(args, age = '0s') {
    const date = `${Math.floor(Date.parse(this.ago(age)) / 1000)} ${this.zone}`;
    const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    execFileSync('git', [...who, ...args], {
      cwd: this.root,
      stdio: 'ignore',
      env: { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    });
    return this;
  }

  commit(age) {
    return this.git(['init', '-q']).git(['add', '-A']).git(['commit', '-qm', 'Work'], age);
  }

  async gists(root = '.') {
    return gists(await this.json('audit', root));
  }
}

/** A week of work: one sound unit, one stale, one hollow and then removed, one moved, one silent, one abandoned. */
function week() {
  const team = new Repository();
  const keys = { dispatched: team.ago('6d') };
  team
    .write({ 'out/stale.md': words(9), 'out/before.md': words(9) })
    .commit('8d')
    .remove('out/before.md')
    .commit('7d');
  team.write({
    ...{
      ...finished('sound', { keys }),
      ...finished('moved', { keys }),
      ...finished('vacant', { keys, artifact: '' }),
    },
    ...{
      ...finished('stale', { keys, artifact: null }),
      ...finished('before', { keys, artifact: null }),
      ...brief('left', keys),
    },
    ...finished('bare', {
      keys: { ...keys, artifacts: undefined },
      body: 'Write the totals to totals.md.',
      artifact: null,
    }),
    'books/totals.md': words(9),
  });
  return team.commit('5d').move('out/moved.md', 'shelf/kept.md').remove('out/vacant.md').remove('books').commit('4d');
}

const WEEK = {
  sound: 'PASS',
  moved: 'PASS',
  bare: 'PASS',
  vacant: 'FAIL-silent-completion artifact-hollow',
  stale: 'FAIL-silent-completion artifact-stale',
  before: MISSING,
  left: 'stalled stalled',
};

test('in a fresh clone, history gives the times and the files that have since gone', async () => {
  expect(await week().git(['clone', '-q', '.', '../clone']).gists('../clone')).toEqual(WEEK);
});

test('a shallow clone is audited with the history that it has', async () => {
  const team = week();
  const found = await team.git(['clone', '-q', '--depth', '1', `file://${team.root}`, '../clone']).gists('../clone');
  expect(found).toMatchObject({ sound: 'PASS', stale: 'PASS', before: MISSING, left: 'stalled stalled' });
});

test('a team in a subfolder has its own part of the history', async () => {
  const team = new Repository();
  team.write(
    Object.fromEntries(Object.entries(finished('A')).map(([name, content]) => [`apps/shop/${name}`, content])),
  );
  expect(await team.commit('2d').remove('apps/shop/out').commit('1d').gists('apps/shop')).toEqual({ A: 'PASS' });
});

test('an edit that is not yet committed is as new as its mtime', async () => {
  const team = new Repository({ 'out/A.md': words(9) }).commit('8d');
  expect(await team.write(finished('A', { keys: { dispatched: team.ago('1h') } }), '10m').gists()).toEqual({
    A: 'PASS',
  });
});

test("it makes a few calls for any number of files, and runs nothing of the team's", async () => {
  const team = week();
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  team.write({
    '../bin/git': `#!/bin/sh\necho "$*" >> ../calls\nexec "${real}" "$@"\n`,
    '../bin/trap': '#!/bin/sh\necho ran >> ../trapped\n',
    '.gitattributes': '* filter=x diff=x\n',
  });
  for (const name of ['git', 'trap']) fs.chmodSync(team.path(`../bin/${name}`), 0o755);
  for (const key of ['core.fsmonitor', 'filter.x.clean', 'diff.x.textconv', 'diff.external', 'core.pager'])
    team.git(['config', key, team.path('../bin/trap')]);
  const before = stampOfGitFolder(team.path('.git'));
  const audit = async () => {
    const env = { PATH: `${team.path('../bin')}:${process.env.PATH}` };
    const { stdout } = await team.write({ '../calls': '' }).start(['audit', '--json'], { env }).ended;
    expect(gists(JSON.parse(stdout))).toMatchObject(WEEK);
    // A process that answers many questions ends when idle, so a slow machine may start it again.
    const calls = team.read('../calls').trim().split('\n');
    const isBatch = (call) => /cat-file|check-ignore/.test(call);
    expect(calls.filter(isBatch).length).toBeLessThanOrEqual(6);
    return calls.filter((call) => !isBatch(call)).length;
  };

  const few = await audit();
  expect(few).toBeLessThanOrEqual(7);
  for (let number = 0; number < 40; number++) team.write(finished(`T-${number}`));
  expect(await audit()).toBe(few);
  expect([team.read('../trapped'), stampOfGitFolder(team.path('.git'))]).toEqual(['', before]);
});

test('with no git program, or a broken repository, the files alone are audited', async () => {
  const team = new Repository(finished('A'), '1h').commit('1h');
  const { stdout } = await team.start(['audit', '--json'], { env: { PATH: team.outside } }).ended;
  const withNoGit = JSON.parse(stdout);
  expect([gists(withNoGit), withNoGit.findings]).toEqual([{ A: 'PASS' }, []]);
  const broken = await team.write({ '.git/HEAD': 'nonsense' }).json('audit');
  expect([gists(broken), broken.findings.map(({ code }) => code)]).toEqual([{ A: 'PASS' }, ['unreadable']]);
});

test('in a clone, local time that a brief gives as UTC makes no deliverable stale or missing', async () => {
  const team = new Repository();
  team.zone = '+0800';
  const dispatch = (id) => ({
    // Written 30 hours ago, by an agent whose clock is 8 hours ahead of UTC.
    [`.agents/${id}/DISPATCH.md`]: `## ${team.ago('22h')}\n\nWrite the plan to docs/${id}.md.\n`,
    [`.agents/${id}/handoff.md`]: words(20),
  });
  team.write({ 'docs/old.md': words(9) }).commit('3d');
  team.write({ 'docs/new.md': words(9), 'docs/gone.md': words(9) }).commit('29h');
  team
    .write({ ...dispatch('old'), ...dispatch('new'), ...dispatch('gone') })
    .remove('docs/gone.md')
    .commit('5h');
  expect(await team.git(['clone', '-q', '.', '../clone']).gists('../clone')).toEqual({
    old: 'FAIL-silent-completion artifact-stale',
    new: 'PASS',
    gone: 'PASS',
  });
});
