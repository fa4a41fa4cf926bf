import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { gate, passes } from '../../src/index.js';
import { gist, gists } from '../support/files.js';
import { BIN } from '../support/scratch.js';
import { PRICE_TEST, ROUNDED } from '../work/support.js';
import { BROKEN, CHECK_FAILED, checkedProject, gated } from './support.js';

const TREE = '../tree';
const CREATE = 'Create src/retry.js, with a retry helper.';
const RETRY = { 'src/retry.js': 'export const retry = (run) => run().catch(run);\n' };
const tasks = (ticks) => ({
  'specs/001-retry/tasks.md': `- [${ticks[0]}] T001 Create src/old.js\n- [${ticks[1]}] T002 Create src/retry.js\n`,
});
const specProject = () => checkedProject({ config: { layouts: ['spec-kit'] }, files: tasks('x ') });

describe('gate ID', () => {
  test('gives no grace, and holds no missing claim, reply or archive against the unit', async () => {
    const team = checkedProject().handOut('T-1', CREATE).handOut('T-2', 'Create src/other.js.').claim('T-2');
    const refused = await team.run('gate', 'T-1');
    expect([refused.code, refused.stdout]).toEqual([
      1,
      expect.stringMatching(/T-1 \(coder\) is refused[^]*src\/retry\.js/),
    ]);
    const passed = await team.commit('T-1: retry', RETRY).run('gate', 'T-1');
    expect([passed.code, passed.stdout]).toEqual([
      0,
      expect.stringMatching(/goes through: PASS, verified by .* checks/),
    ]);
  });

  test('lets through what nothing verifies and says so, unless it is strict', async () => {
    const team = checkedProject().handOut('T-1', 'Is the tax rate right?');
    expect(await team.run('gate', 'T-1')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('could not be verified'),
    });
    expect(await team.run('gate', 'T-1', '--strict')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Nothing verifies it'),
    });
  });

  test('refuses a short deliverable only when it is strict', async () => {
    const team = checkedProject().handOut('T-1', 'Write it.', { artifacts: [{ path: 'docs/a.md', words: '100-200' }] });
    team.commit('T-1: write', { 'docs/a.md': 'Prices are in euros, and are rounded to whole cents.\n' });
    expect([(await gated(team)).gate.refused, (await gated(team, 'T-1', { strict: true })).gate.refused]).toEqual([
      false,
      true,
    ]);
  });

  test('refuses an admitted failure and an unreadable record, and obeys a person', async () => {
    const team = checkedProject().handOut('T-1', CREATE).write({ 'dispatch/done/T-1.json': '{"status":' }, '1m');
    expect(await gated(team)).toMatchObject({ state: 'unverifiable', gate: { refused: true } });
    team.write({ 'dispatch/done/T-1.json': { status: 'blocked' } });
    expect(await gated(team)).toMatchObject({ state: 'reported-failure', gate: { refused: true } });
    await open(team.root).decide('T-1', { verdict: 'PASS', reason: 'Done elsewhere.' });
    expect((await gated(team)).gate.refused).toBe(false);
  });

  test('judges a branch as it is now, though an earlier state of it is on record as a pass', async () => {
    const team = checkedProject().handOut('T-1').worktree('T-1-round').commit('Round', ROUNDED, TREE).claim('T-1');
    expect(gists(await open(team.root).audit({ record: true, verify: true }))).toEqual({ 'T-1': 'PASS' });
    expect(gist(await gated(team.commit('Tidy', BROKEN, TREE)))).toBe(CHECK_FAILED);
  });

  test("from a folder of a worktree it uses the main checkout's briefs and checks", async () => {
    const team = checkedProject().worktree('T-1-round').handOut('T-1');
    team.commit('Round', { ...BROKEN, 'a7sus4.yaml': { verify: { test: { command: ['true'] } } } }, TREE);
    const { stdout } = await team.start(['gate', 'T-1', '--json'], { cwd: team.path(`${TREE}/src`) }).ended;
    expect(gists(JSON.parse(stdout))).toEqual({ 'T-1': CHECK_FAILED });
  });

  test('finds a unit that was planned in the worktree that asks', async () => {
    const team = checkedProject({ config: { layouts: ['spec-kit'] } })
      .worktree('retry')
      .commit('Plan', tasks('  '), TREE);
    const { code, stdout } = await team.start(['gate', '001-retry/T002'], { cwd: team.path(TREE) }).ended;
    expect([code, stdout]).toEqual([1, expect.stringContaining('src/retry.js')]);
  });

  test.each([[[]], [['T-9']], [['T-1', '--base', 'main']], [['--base', 'nowhere']]])('exits 2 on %j', async (args) => {
    expect(
      await checkedProject()
        .handOut('T-1')
        .run('gate', ...args),
    ).toMatchObject({ code: 2, stdout: '' });
  });

  test('exits 2 when git fails, and vouches for nothing', async () => {
    const team = checkedProject().handOut('T-1').write({ '.git/config': '[broken' });
    expect(await team.run('gate', 'T-1')).toMatchObject({ code: 2, stderr: expect.stringContaining('git fails') });
  });

  test('is a function of the library, and records a refused claim only when asked', async () => {
    const team = checkedProject().handOut('T-1', CREATE).claim('T-1');
    expect(passes(await gate(team.root, { ids: ['T-1'] }))).toBe(false);
    expect((await open(team.root).unit('T-1')).refusals).toBeUndefined();
    await gate(team.root, { ids: ['T-1'], record: true });
    expect((await open(team.root).unit('T-1')).refusals).toMatchObject([{ attempt: 1, codes: ['artifact-missing'] }]);
  });
});

describe('gate --base', () => {
  const since = async (team) => gists(await gate(team.root, { base: 'main' }));

  test('judges what the branch has claimed, committed or not, and nothing older', async () => {
    const team = specProject().git('checkout -b retry');
    expect(await team.run('gate', '--base', 'main')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No unit has been claimed since main'),
    });
    const failed = { '001-retry/T002': 'FAIL-silent-completion artifact-missing' };
    expect(await since(team.edit(tasks('xx')))).toEqual(failed);
    expect(await since(team.commit('Tick', tasks('xx')))).toEqual(failed);
    expect(await since(team.commit('Retry', RETRY))).toEqual({ '001-retry/T002': 'PASS' });
  });

  test('says so when the layouts find no unit at all', async () => {
    const team = specProject().git('checkout -b retry');
    expect((await team.run('gate', '--base', 'main')).stderr).toBe('');
    const { stderr } = await team.run('gate', '--base', 'main', '--layout', 'gsd');
    expect(stderr).toContain('find no unit at all');
  });

  test('takes the checks and the rules from the base', async () => {
    const team = specProject().git('checkout -b retry');
    team.commit('Retry', { ...tasks('xx'), ...RETRY, ...BROKEN, 'a7sus4.yaml': { rules: { 'check-failed': 'off' } } });
    expect(await since(team)).toEqual({ '001-retry/T002': CHECK_FAILED });
  });

  test('annotates the line at fault', async () => {
    const skipped = { 'test/price.test.js': `// Prices.\n${PRICE_TEST.replace('test(', 'test.skip(')}` };
    const team = specProject()
      .git('checkout -b retry')
      .commit('Retry', { ...tasks('xx'), ...RETRY, ...skipped });
    const { code, stdout } = await team.run('gate', '--base', 'main', '--format', 'github');
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/^::error file=test\/price\.test\.js,line=2,title=.*tests-weakened/),
    ]);
  });
});

test('a command finds the team from a subfolder, unless that has a layout of its own', async () => {
  const team = checkedProject().handOut('T-1').write({ 'sub/specs/002-a/tasks.md': '- [ ] T001 Plan\n' });
  const idsFrom = async (folder) =>
    Object.keys(gists(JSON.parse((await team.start(['audit', '--json'], { cwd: team.path(folder) }).ended).stdout)));
  expect([await idsFrom('src'), await idsFrom('sub')]).toEqual([['T-1'], ['002-a/T001']]);
});

describe('mcp', () => {
  async function connect(team, ...args) {
    const client = new Client({ name: 'test', version: '1' });
    const command = { command: process.execPath, args: [BIN, 'mcp', ...args], cwd: team.path(TREE) };
    await client.connect(new StdioClientTransport(command));
    onTestFinished(() => client.close());
    return Object.assign(client, { call: (name, given) => client.callTool({ name, arguments: given }) });
  }
  const broken = () => checkedProject().handOut('T-1').worktree('T-1-round').commit('Round', BROKEN, TREE);

  test('has four read-only tools, and runs no check', async () => {
    const team = broken()
      .handOut('T-2', CREATE)
      .write({ 'dispatch/done/T-2.json': { status: 'blocked' } });
    const client = await connect(team);
    const { tools } = await client.listTools();
    expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      'preflight',
      'gate',
      'show',
      'problems',
    ]);
    expect((await client.call('preflight', { brief: 'T-1' })).structuredContent.mode).toBe('live-monitor');
    expect((await client.call('show', { id: 'T-1' })).structuredContent.state).toBe('open');
    expect((await client.call('problems', {})).structuredContent.problems).toMatchObject([
      { subject: 'T-2', code: 'reported-failure' },
    ]);
    expect((await client.call('gate', { id: 'T-1' })).content[0].text).toMatch(/goes through[^]*has not been run/);
    expect(await client.call('gate', { id: 'T-9' })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('no unit "T-9"') }],
    });
    expect(team.runs()).toEqual([]);
  });

  test('runs the checks with --verify', async () => {
    const { content, structuredContent } = await (await connect(broken(), '--verify')).call('gate', { id: 'T-1' });
    expect([gists(structuredContent), content[0].text]).toEqual([
      { 'T-1': CHECK_FAILED },
      expect.stringContaining('should be one euro'),
    ]);
  });
});
