import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { countPasses, passBasisOf } from '../../src/model/pass-basis.js';
import { withNames } from '../../src/report/dashboard/names.js';
import { overview } from '../../src/report/dashboard/overview.js';
import { search } from '../../src/report/dashboard/search.js';
import { toMarkdown } from '../../src/report/markdown.js';
import { pageBlocks, unitPage } from '../../src/report/unit-page.js';
import { verdictLine } from '../../src/report/work-log.js';
import { brief, finished, withKeys } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const git = (team, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd: team.root,
    env: { PATH: process.env.PATH, HOME: team.outside },
    encoding: 'utf8',
  });

function inGit(files = {}) {
  const team = new Scratch({ 'src/cart.js': 'export const items = [];\n', 'src/log.js': 'export {};\n', ...files });
  git(team, 'init', '-qb', 'main');
  git(team, 'add', '-A');
  git(team, 'commit', '-qm', 'Start');
  return team;
}

const ordered = (id, body, reply) => finished(id, { keys: { artifacts: [] }, body, reply, artifact: null });

/** With no git, nothing backs the claim of T-2. */
const mixedTeam = () =>
  new Scratch({ ...finished('T-1'), ...ordered('T-2', 'Fix the rounding bug.', 'Fixed the rounding bug.\n') }, '1h');

test.each([
  [{ verdict: 'PASS', verifiedBy: ['changes'] }, 'verified'],
  [{ verdict: 'PASS', verifiedBy: [] }, 'word'],
  [{ verdict: 'PASS-with-anomaly', verifiedBy: [], decision: { kind: 'ack' } }, 'word'],
  [{ verdict: 'PASS' }, 'unknown'],
  [{ verdict: 'PASS', verifiedBy: ['deliverables'], decision: { kind: 'override', verdict: 'PASS' } }, 'override'],
  [{ verdict: 'FAIL-silent-completion', verifiedBy: [] }, undefined],
  [{ verdict: null, verifiedBy: [] }, undefined],
])('the basis of %j is %s', (unit, basis) => {
  expect(passBasisOf(unit)).toBe(basis);
  expect(countPasses([unit])).toEqual(basis ? { [basis]: 1 } : {});
});

test("a pass on the agent's word is called that, and counted apart, in every report", async () => {
  const team = mixedTeam();
  const line = /2 passes: 1 verified, (\*\*)?1 on the agent's word/;
  expect((await team.run('audit', '--record')).stdout).toMatch(line);
  for (const args of [['history'], ['review'], ['audit', '--format', 'github']])
    expect((await team.run(...args)).stdout).toMatch(line);
  for (const page of ['team-status/A7sus4.md', 'audit-history/index.md']) expect(team.read(page)).toMatch(line);

  expect(team.read('agent-A7sus4/work-log')).toMatch(/`T-1`.*\(verified by deliverables\)/);
  expect(team.read('agent-A7sus4/work-log')).toMatch(/`T-2`.*\(on the agent's word\)/);
  expect(team.read('audit-history/dispatch/T-2.md')).toContain('Not verified');
  expect(team.read('audit-history/dispatch/T-2.md')).not.toContain('meets the brief');
  expect((await team.run('audit', '--format', 'junit')).stdout).toContain('PASS (writer), on the agent&apos;s word');
  expect(await team.json('review')).toMatchObject({ passes: { verified: 1, word: 1 }, agents: [{ onWord: 1 }] });
  expect(await team.json('export')).toMatchObject([
    { id: 'T-1', verifiedBy: ['deliverables'], basis: 'verified' },
    { id: 'T-2', verifiedBy: [], basis: 'word' },
  ]);
});

test('compare reads an export with the later columns, and one without', async () => {
  const team = mixedTeam();
  await team.run('audit', '--record');
  const csv = (await team.run('export', '--format', 'csv')).stdout;
  expect(csv).toContain(',decisionReason,verifiedBy,basis,branch,commits,');
  team.write({ '../new.csv': csv, '../old.csv': csv.replace(/(,[^,\r]*){11}\r/g, '\r') });
  for (const file of ['../new.csv', '../old.csv'])
    expect(await team.json('compare', file)).toMatchObject({ agreed: 2, mayRetire: true });
});

test("a pass from an earlier version is not said to rest on the agent's word", async () => {
  const unit = { ...(await mixedTeam().json('show', 'T-1')), verifiedBy: undefined };
  const text = toMarkdown(pageBlocks(unitPage(unit, { revisions: [] }))) + verdictLine(unit, 0);
  expect(text).toContain('recorded by an earlier version');
  expect(text).not.toMatch(/agent's word|verified/);
});

test('a page shows unmerged work in a worktree, and each statement beside what was found', async () => {
  const team = inGit();
  git(team, 'worktree', 'add', '-q', '../wt', '-b', 'T-1-retry');
  team.write({ '../wt/src/retry.js': 'export const retry = (run) => run();\n', '../wt/src/<b>[x](y).js': '1;\n' });
  git(team, '-C', '../wt', 'add', '-A');
  git(team, '-C', '../wt', 'commit', '-qm', 'Add retry');
  team.write(ordered('T-1', 'Add retries to the cart.', 'Files changed:\n\n- `src/retry.js`\n- `src/log.js`\n'));
  const later = new Date(Date.now() + 4 * 86_400_000).toISOString();

  const { stdout } = await team.run('show', 'T-1', '--now', later);
  expect(stdout).toContain('Branch: T-1-retry');
  expect(stdout).toContain(`Commits: ${git(team, 'rev-parse', 'T-1-retry').slice(0, 7)}`);
  expect(stdout).toContain('awaits a merge');
  expect(stdout).toMatch(/changed src\/log.js +dispatch\/outbox\/T-1.md:4 +no: .*\nchanged src\/retry.js .* yes: /);
  expect(stdout).toContain('To do: Merge T-1-retry');
  expect(stdout).not.toMatch(/dispatch .* again/);
  const page = toMarkdown(pageBlocks(unitPage(await team.json('show', 'T-1', '--now', later), { revisions: [] })));
  expect(page).toContain('Changed files: src/\\<b\\>\\[x\\](y).js, `src/retry.js`');
});

describe('preflight', () => {
  const draft = (keys, body) => ({ '../draft.md': withKeys({ to: 'writer', ...keys }, body) });
  const FIX = 'Fix the rounding bug.\n\nDo not touch `src/tax.js`.';

  test('says that changes and forbidden paths will be verified in git', async () => {
    const team = inGit(brief('T-1', { artifacts: [] }, FIX)).write(draft({ forbid: ['db/**'] }, FIX));
    expect(await team.json('preflight', '../draft.md')).toMatchObject({
      willVerify: ['changes'],
      forbidden: [{ path: 'db/**' }, { path: 'src/tax.js', line: 9 }],
    });
    expect(await team.json('preflight', 'T-1')).toMatchObject({
      willVerify: ['changes'],
      forbidden: [{ path: 'src/tax.js', line: 8 }],
    });
  });

  test("says without git that a pass may rest on the agent's word, and still exits 0", async () => {
    const team = new Scratch({ ...brief('T-1'), ...draft({}, FIX) });
    const { code, stdout } = await team.run('preflight', '../draft.md');
    expect(code).toBe(0);
    expect(stdout).not.toContain('What will be verified');
    expect(stdout).toMatch(/not in a git repository[^]*src\/tax.js[^]*needs git[^]*the agent's word/);
    expect((await team.json('preflight', 'T-1')).willVerify).toEqual(['deliverables']);
  });

  test("warns of a misspelt key, and of none of the team's own", async () => {
    const slips = { artefact: 'a.md', forbids: ['b'], deadlin: '2h', wrods: 100 };
    const own = {
      dispatcher: 'x',
      links: ['a'],
      reviewer: 'y',
      review: true,
      stats: 1,
      season: 2,
      steps: 3,
      brand: 'z',
    };
    const team = new Scratch({ ...brief('T-1', { artifact: 'a.md' }), ...draft({ ...slips, ...own }) });
    expect((await team.json('preflight', '../draft.md')).misspeltKeys).toEqual([
      { key: 'artefact', meant: 'artifacts' },
      { key: 'forbids', meant: 'forbid' },
      { key: 'deadlin', meant: 'deadline' },
      { key: 'wrods', meant: 'words' },
    ]);
    expect(await team.run('preflight', '../draft.md')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('deadlin is not read. Did you mean deadline?'),
    });
    // Beside the key that it resembles, a key is the team's own.
    expect((await team.json('preflight', 'T-1')).misspeltKeys).toEqual([]);
  });
});

test('the dashboard counts passes by their basis, and lists those of one', async () => {
  const data = { units: withNames((await mixedTeam().json('audit')).units), teamProblems: [] };
  expect(overview(data, Date.now()).passes).toEqual({ verified: 1, word: 1 });
  expect(search(data, { basis: 'word' }).items).toMatchObject([{ id: 'T-2', basis: 'word', verifiedBy: [] }]);
});
