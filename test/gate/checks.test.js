import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { treeId } from '../../src/evidence/checks/tree.js';
import { objectReader } from '../../src/evidence/git/batch.js';
import { gist, gists } from '../support/files.js';
import { eventually, Scratch } from '../support/scratch.js';
import { gitAt, stampOfGitFolder } from '../support/git.js';
import { PRICE, ROUNDED, TAXED } from '../work/support.js';
import { BROKEN, CHECK_FAILED, checkedProject, gated, gateGist } from './support.js';

const TREE = '../tree';
const onBranch = (team, files, keys) =>
  team.handOut('T-1', undefined, keys).worktree('T-1-round').commit('Round', files, TREE);
const script = (code) => ({ command: [process.execPath, '-e', code] });
const isAlive = (pid) => fs.existsSync(`/proc/${pid}`) && !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));

test.each(['sha1', 'sha256'])('a tree has the id that git gives it once it is committed, with %s', async (format) => {
  const team = new Scratch({ 'a/b/c.js': '1', 'a.b': '2', 'gone/x': '3', 'was-file': '4', 'é.md': '5' });
  const git = (...args) => gitAt(team.root, Date.now(), args);
  for (const args of [`init --object-format=${format}`, 'add -A', 'commit -m One']) git(...args.split(' '));
  const commit = git('rev-parse', 'HEAD');
  team.remove('gone').remove('was-file').write({ 'a/b/c.js': '6', 'a-z/ü.js': '7', 'was-file/in': '8', run: '9' });
  fs.chmodSync(team.path('run'), 0o755);
  fs.symlinkSync('a.b', team.path('link'));
  const paths = ['a/b/c.js', 'a-z/ü.js', 'gone/x', 'was-file', 'was-file/in', 'run', 'link'];
  team.remove('was-file').write({ 'was-file/in': '8' });
  const id = await treeId(objectReader(team.root), { commit, uncommitted: { top: team.root, paths } });
  git('add', '-A');
  expect(id).toBe(git('write-tree'));
});

describe('who is blamed', () => {
  test('work that breaks a check fails with the end of its output, and passes once it is fixed', async () => {
    const team = onBranch(checkedProject(), BROKEN);
    const unit = await gated(team);
    expect(gist(unit)).toBe(CHECK_FAILED);
    expect(unit.findings[0].output).toBe('100 cents should be one euro, in src/price.js');
    expect(team.runs()).toHaveLength(3);
    team.commit('Fix', ROUNDED, TREE);
    expect(await gated(team)).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes', 'checks'] });
  });

  test('a check that was red before blames nobody, but contradicts a claim that the tests pass', async () => {
    const team = checkedProject({ files: BROKEN }).handOut('T-1', 'Fix the tax rate.').worktree('T-1-tax');
    team.commit('Tax', TAXED, TREE).claim('T-1', 'Fixed.');
    expect(await gated(team)).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes'], gate: { refused: false } });
    team.write({ 'dispatch/outbox/T-1.md': 'Fixed. All tests pass.' });
    expect(await gateGist(team)).toBe('PASS-with-deviation claim-unsupported check-already-failing');
  });

  test.each([
    ['passes', {}, { result: 'found' }],
    ['fails', { files: BROKEN }, { result: 'not-found', observed: 'the check "test" fails' }],
    ['is not configured', { config: { verify: {} } }, { result: 'not-checked' }],
  ])('"all tests pass" is shown beside a check that %s', async (_, project, shown) => {
    const team = checkedProject(project).handOut('T-1', 'Fix the tax rate.').worktree('T-1-tax');
    team.commit('Tax', TAXED, TREE).claim('T-1', 'Fixed. All tests pass.');
    expect((await gated(team)).statements).toMatchObject([{ kind: 'tests', text: 'All tests pass', ...shown }]);
  });

  test("another unit's commit among a unit's own is blamed on that other", async () => {
    const team = checkedProject().handOut('T-1', 'Fix the tax rate.').handOut('T-2');
    team
      .commit('T-1: tax', TAXED)
      .commit('T-2: round', BROKEN)
      .commit('T-1: note', { 'src/note.js': 'export const a = 1;\n' });
    expect([await gateGist(team), await gateGist(team, 'T-2')]).toEqual(['PASS check-already-failing', CHECK_FAILED]);
  });

  test('the unit that broke it is blamed though it went on after somebody else', async () => {
    const team = checkedProject().handOut('T-1').handOut('T-2', 'Fix the tax rate.');
    team
      .commit('T-1: round', BROKEN)
      .commit('T-2: tax', TAXED)
      .commit('T-1: note', { 'src/note.js': 'export const a = 1;\n' });
    expect([await gateGist(team), await gateGist(team, 'T-2')]).toEqual([CHECK_FAILED, 'PASS check-already-failing']);
  });

  test('a red main branch, merged in halfway, is not blamed on the branch', async () => {
    const team = checkedProject().handOut('T-1', 'Fix the tax rate.').worktree('T-1-tax').commit('Tax', TAXED, TREE);
    team.commit('Break', BROKEN).git('merge --no-edit main', TREE);
    team.commit('Note', { 'src/note.js': 'export const a = 1;\n' }, TREE);
    expect(await gateGist(team)).toBe('PASS check-already-failing');
  });

  test('a fix in a later commit that names no unit counts', async () => {
    const team = checkedProject().handOut('T-1').commit('T-1: round', BROKEN).commit('Oops', ROUNDED);
    expect(await gateGist(team)).toBe('PASS');
  });

  test('of two agents that edit one checkout, only the one whose files break it is blamed', async () => {
    const team = checkedProject().handOut('T-1', 'Fix the rate in src/tax.js.');
    team.handOut('T-2', 'Fix the rounding in src/price.js.', { to: 'other' }).edit({ ...TAXED, ...BROKEN });
    expect([await gateGist(team), await gateGist(team, 'T-2')]).toEqual(['PASS check-already-failing', CHECK_FAILED]);
  });

  test('a failing test that the brief asks for is no fault, and verifies nothing', async () => {
    const team = checkedProject().handOut('T-1', 'Write a failing test for the rounding.').worktree('T-1-test');
    team.commit('Red', { 'check.js': 'throw new Error("no rounding yet");\n' }, TREE);
    expect(await gated(team)).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes'] });
  });

  test('one failure is retried', async () => {
    const flaky =
      "import fs from 'node:fs';\nif (!fs.existsSync('seen')) (fs.writeFileSync('seen', ''), process.exit(1));\n";
    expect(await gateGist(onBranch(checkedProject({ files: { 'check.js': flaky } }), ROUNDED))).toBe('PASS');
  });

  test.each([
    [{ command: ['no-such-program'] }, /no-such-program could not be started/],
    [{ command: ['sh', '-c', 'no-such-program'] }, /a program that it needs was not found/],
    [{ setup: ['sh', '-c', 'exit 3'] }, /set-up failed \(exit 3\)/],
    [{ ...script('setInterval(() => {}, 1000)'), timeout: '300ms' }, /did not finish within 300ms/],
  ])('a check that cannot run leaves the unit unverifiable: %j', async (check, cause) => {
    const unit = await gated(onBranch(checkedProject({ check }), ROUNDED));
    expect([gist(unit), unit.gate.refused]).toEqual(['unverifiable check-not-run', true]);
    expect(unit.reason).toMatch(cause);
  });
});

describe('what runs', () => {
  test('a result is kept by its tree, through a commit, and the repository is not touched', async () => {
    const team = checkedProject().handOut('T-1').worktree('T-1-round').edit(ROUNDED, TREE);
    const before = stampOfGitFolder(team.path('.git'));
    expect(await gateGist(team)).toBe('PASS-with-deviation work-uncommitted');
    expect(stampOfGitFolder(team.path('.git'))).toEqual(before);
    team.commit('Round', ROUNDED, TREE);
    expect(await gated(team)).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes', 'checks'] });
    expect(team.runs()).toHaveLength(1);
    expect(team.runs().filter(fs.existsSync)).toEqual([]);
  });

  test('a plain audit runs nothing and says so, and uses a result that is on record', async () => {
    const team = onBranch(checkedProject(), BROKEN).claim('T-1');
    const audit = async (verify) => (await open(team.root).audit({ now: Date.now() + 60_000, verify })).units[0];
    expect(await audit()).toMatchObject({ verdict: 'PASS', notes: [expect.stringContaining('has not been run')] });
    expect(team.runs()).toEqual([]);
    expect([gist(await audit(true)), gist(await audit())]).toEqual([CHECK_FAILED, CHECK_FAILED]);
  });

  test('a pass that was recorded without the checks is checked when asked', async () => {
    const team = checkedProject().handOut('T-1').commit('T-1: round', BROKEN).claim('T-1');
    const app = open(team.root);
    expect(gists(await app.audit({ record: true }))).toEqual({ 'T-1': 'PASS' });
    await app.audit({ record: true, verify: true });
    expect(gists(await app.history())).toEqual({ 'T-1': CHECK_FAILED });
  });

  test('a brief picks among the checks, and cannot add one', async () => {
    const verify = { good: script('0'), bad: script('process.exit(1)') };
    const team = onBranch(checkedProject({ config: { verify } }), ROUNDED, { verify: ['GOOD'] });
    expect(await gateGist(team)).toBe('PASS');
    team.handOut('T-2', undefined, { verify: 'touch obeyed' }).commit('T-2: tax', TAXED);
    expect(await gateGist(team, 'T-2')).toBe('PASS-with-anomaly spec-inconsistent check-already-failing');
  });

  test("a workspace's own package is the copy's, and an install outdates a failure", async () => {
    const check = "import { price } from 'shop';\nimport 'dep';\nprocess.exit(Number(price(100) !== 1));\n";
    const files = { 'check.js': check, 'src/package.json': { type: 'module', main: 'price.js' } };
    const team = checkedProject({ files }).write({
      '.git/info/exclude': 'node_modules\n',
      'node_modules/dep/index.js': '',
    });
    fs.symlinkSync('../src', team.path('node_modules/shop'));
    expect(await gateGist(onBranch(team, BROKEN))).toBe(CHECK_FAILED);
    team.commit('Use another', { 'src/price.js': `import 'other';\n${PRICE}` }, TREE);
    expect(await gateGist(team)).toBe(CHECK_FAILED);
    expect(await gateGist(team.write({ 'node_modules/other/index.js': '' }))).toBe('PASS');
  });

  test("Python imports the copy's package, whatever else is on its path", async () => {
    const files = { 'pyproject.toml': '', 'src/shop/__init__.py': 'RATE = 1\n' };
    const test = 'import sys; sys.path.append(sys.argv[1]); import shop; assert shop.RATE == 1';
    const team = checkedProject({ files });
    team.write({ 'a7sus4.yaml': { verify: { test: { command: ['python3', '-B', '-c', test, team.path('src')] } } } });
    expect(await gateGist(onBranch(team, { 'src/shop/__init__.py': 'RATE = 2\n' }))).toBe(CHECK_FAILED);
  });

  test('with a set-up nothing is shared', async () => {
    const check = { setup: ['sh', '-c', 'test ! -e node_modules && touch ready'], command: ['test', '-e', 'ready'] };
    const team = checkedProject({ check }).write({ 'node_modules/dep/index.js': '' });
    expect(await gateGist(onBranch(team, ROUNDED))).toBe('PASS');
  });

  test('in place it runs in the worktree, and what it leaves there does not start it again', async () => {
    const check =
      "import fs from 'node:fs';\nfs.appendFileSync(process.argv[2], process.cwd() + '\\n');\nfs.writeFileSync('report.txt', String(Math.random()));\n";
    const team = onBranch(checkedProject({ check: { inPlace: true }, files: { 'check.js': check } }), ROUNDED);
    expect([await gateGist(team), await gateGist(team)]).toEqual(['PASS', 'PASS']);
    expect(team.runs()).toEqual([team.path(TREE)]);
  });

  test('two gates at once run one check at a time, and share its result', async () => {
    const team = onBranch(checkedProject(), ROUNDED);
    const ended = await Promise.all([team.run('gate', 'T-1'), team.run('gate', 'T-1')]);
    expect([ended.map(({ code }) => code), team.runs().length]).toEqual([[0, 0], 1]);
  });
});

describe('a check that does not end', () => {
  const HANGS = `import { spawn } from 'node:child_process';
import fs from 'node:fs';
const child = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
fs.appendFileSync(process.argv[2], [process.cwd(), process.pid, child.pid].join('\\n'));
setInterval(() => {}, 1000);
`;
  const hanging = () => onBranch(checkedProject({ files: { 'check.js': HANGS } }), ROUNDED).claim('T-1');
  const started = (team) => eventually(() => expect(team.runs()).toHaveLength(3));
  const leavesNothing = (team) =>
    eventually(() => {
      const [folder, ...pids] = team.runs();
      expect([fs.existsSync(folder), ...pids.map(isAlive)]).toEqual([false, false, false]);
    });

  test('leaves no process and no copy when the gate is killed', async () => {
    const team = hanging();
    const gate = team.start(['gate', 'T-1']);
    await started(team);
    gate.kill('SIGKILL');
    await leavesNothing(team);
  });

  test('keeps its unit open, holds up no other, and ends with the monitor', async () => {
    const team = await hanging().up();
    await started(team);
    team.handOut('T-2', 'Is the tax rate right?').claim('T-2', 'Yes, it is 20%.');
    await team.shows({ 'T-1': 'open', 'T-2': 'PASS' });
    expect((await open(team.root).history()).units[0].reason).toMatch(/the check "test" is running/);
    await team.down();
    await leavesNothing(team);
  });
});

test('the monitor fails broken work, passes it once fixed, and runs nothing for its baseline', async () => {
  const team = checkedProject();
  const { now } = team;
  team.now = () => now.call(team) - 3 * 86_400_000;
  team.handOut('T-0', 'Fix the tax rate.').commit('T-0: tax', TAXED).claim('T-0', 'Fixed.').commitPaperwork();
  team.now = now;
  await (await team.up()).shows({ 'T-0': 'PASS' });
  expect(team.runs()).toEqual([]);
  await onBranch(team, BROKEN).claim('T-1').shows({ 'T-1': CHECK_FAILED });
  await team.commit('Fix', ROUNDED, TREE).shows({ 'T-1': 'PASS' });
  const { revisions, verifiedBy } = (await open(team.root).history()).units[1];
  expect([revisions.slice(-2).map(gist), verifiedBy]).toEqual([
    [CHECK_FAILED, 'PASS'],
    ['changes', 'checks'],
  ]);
});

test.each([
  [{}, {}, 'ok', /passes on a copy of HEAD/],
  [{}, BROKEN, 'warning', /fails on a copy of HEAD \(exit 1\).*should be one euro/],
  [{ command: ['no-such-program'] }, {}, 'fault', /could not be started/],
])('doctor tries each check: %j %j', async (check, files, level, message) => {
  const { checks } = (await open(checkedProject({ check, files }).root).doctor()).json;
  expect(checks.filter((one) => one.check === 'verify')).toMatchObject([
    { level, message: expect.stringMatching(message) },
  ]);
});

test('a check that was already failing stops being a problem once later work passes it', async () => {
  const team = checkedProject({ files: BROKEN })
    .handOut('T-1', 'Fix the tax rate.')
    .commit('T-1: tax', TAXED)
    .claim('T-1', 'Fixed.');
  const record = async () => gists(await open(team.root).audit({ record: true, verify: true }));
  expect(await record()).toEqual({ 'T-1': 'PASS check-already-failing' });
  team.handOut('T-2').commit('T-2: round', ROUNDED).claim('T-2');
  await record();
  expect(await record()).toEqual({ 'T-1': 'PASS', 'T-2': 'PASS' });
});

test("the branch that a done record names is the unit's own", async () => {
  const team = checkedProject().handOut('T-1').worktree('otter').commit('Round', ROUNDED, TREE).claim('T-1');
  expect((await gated(team.write({ 'dispatch/done/T-1.json': { branch: 'otter' } }))).work).toMatchObject({
    branch: 'otter',
    tiedBy: 'branch',
  });
});

test.each([
  [{ command: 'npm test' }, /verify\.test\.command: expected a list/],
  [{ command: ['x'], share: ['../secrets'] }, /verify\.test\.share.*inside the root/],
])('a bad check is named: %j', async (test, message) => {
  await expect(open(new Scratch({ 'a7sus4.yaml': { verify: { test } } }).root).audit()).rejects.toThrow(message);
});
