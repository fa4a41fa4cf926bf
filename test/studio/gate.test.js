import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { BIN } from '../support/scratch.js';
import { AGENT, goal, item, step, Workshop } from './support.js';

const DONE = ['status', 'done'];
const price = (divisor) => ({ 'src/price.js': `exports.price = (cents) => cents / ${divisor};\n` });
const ROUNDED = { 'src/price.js': 'exports.price = (cents) => Math.round(cents) / 100;\n' };
const CHECK = `if (require('./src/price.js').price(100) !== 1) throw new Error('a price is not in euros');\n`;
const FIX = { to: 'coder', title: 'Fix the rounding in src/price.js' };

function shop(files, script, { command = [process.execPath, 'check.js'], ...settings } = {}) {
  const config = stringify({ layouts: ['board'], verify: { test: { command } } });
  const all = { 'a7sus4.yaml': config, 'check.js': CHECK, ...price(100), ...files };
  return new Workshop(all, { script, audit: true, worktree: true, orchestrator: undefined, ...settings }).commit();
}

test.each([true, false])(
  'with worktree: %s, a step that breaks a check goes back to its agent, and the next waits until it is mended',
  async (worktree) => {
    const script = {
      'G-1': [[['commit', price(10)], DONE], [DONE], [['commit', ROUNDED], DONE]],
      'G-2': [[['commit', { 'out/a.md': 'Prices are now rounded to the cent.\n' }], DONE]],
    };
    const team = shop(goal('G', [FIX, step('writer', 'a')]), script, { worktree });
    const { code, stdout } = await team.settle();
    expect([code, team.launches(), team.keys('G').status], stdout).toEqual([
      0,
      ['coder G-1', 'coder G-1', 'coder G-1', 'writer G-2'],
      'done',
    ]);
    const told = team.starts('G-1').map(({ prompt }) => /The check "test".*fails[^]*not in euros/.test(prompt));
    expect(told).toEqual([false, true, true]);
    expect(team.list('.studio/unaudited')).toEqual([]);
  },
);

test('work that is not committed, or not there, goes back too', async () => {
  const files = { ...item('A', FIX), ...item('B', { ...FIX, to: 'writer' }) };
  const team = shop(files, {
    A: [
      [['edit', ROUNDED], DONE],
      [['commit'], DONE],
    ],
    B: [[DONE], [['commit', ROUNDED], DONE]],
  });
  expect((await team.settle()).code).toBe(0);
  expect([team.starts('A')[1].prompt, team.starts('B')[1].prompt]).toEqual([
    expect.stringMatching(/refused[^]*lies uncommitted/),
    expect.stringMatching(/refused[^]*no change/),
  ]);
});

test('a step that is refused too often goes to a person, who may accept it as it is', async () => {
  const script = { 'G-1': [[['commit', price(10)], DONE], [DONE]] };
  const team = shop(goal('G', [FIX]), script, { returns: 1 });
  expect([(await team.settle()).code, team.starts().length, team.keys('G').status]).toEqual([1, 2, 'in progress']);
  expect(team.keys('G-1')).toMatchObject({
    needs: 'person',
    reason: expect.stringMatching(/refused it 2 times.*"test"/),
  });
  expect((await team.do('approve', 'G-1')).code).toBe(0);
  expect([(await team.settle()).code, team.starts().length, team.keys('G').status]).toEqual([0, 2, 'done']);
});

test('a check that cannot run holds the step for a person, and its agent is not launched again', async () => {
  const team = shop(goal('G', [FIX]), { 'G-1': [[['commit', ROUNDED], DONE]] }, { command: ['no-such-program'] });
  expect([(await team.settle()).code, team.starts().length, team.keys('G').status]).toEqual([1, 1, 'in progress']);
  expect((await team.standings())['G-1']).toMatch(/^needs-person: .*could not be run/);
  await team.edit('a7sus4.yaml', 'no-such-program', '"true"').settle();
  expect(team.keys('G').status).toBe('done');
});

test('a step is judged whoever sets it to done, unless its role is exempt', async () => {
  const plan = [step('free', 'a'), step('ana', 'b')];
  const roles = { free: { ...AGENT, audit: false } };
  const team = new Workshop(goal('G', plan), { audit: true, roles, returns: 0, script: { 'G-1': [[DONE]] } });
  await team.settle();
  await team.edit('board/G-2.md', 'to do', 'done').settle();
  expect([team.keys('G').stepsDone, team.keys('G-2').reason]).toEqual([1, expect.stringContaining('out/b.md')]);
});

describe('a step with no work is not accepted', () => {
  const audit = [process.execPath, BIN, 'audit', '--json'];

  test.each([
    ['by the gate', true],
    ['by an audit command', audit],
  ])("%s when the auditor's layouts leave out the board", async (_, command) => {
    const files = {
      'a7sus4.yaml': 'layouts: [routed]\n',
      'agent-council/20260105T090000Z__shop__ana__briefing__q.md': 'Is the ledger sound?\n',
      ...goal('G', [step('writer', 'a')]),
    };
    const team = new Workshop(files, { audit: command, orchestrator: undefined, script: { 'G-1': [[DONE]] } });
    await team.settle();
    expect([team.keys('G').status, (await team.standings())['G-1']]).toEqual([
      'in progress',
      expect.stringMatching(/^needs-person: .*`board` among its layouts/),
    ]);
    await team.do('approve', 'G-1');
    await team.settle();
    expect(team.keys('G').status).toBe('done');
  });

  test('by an audit command that finds no change in git', async () => {
    const files = { ...goal('G', [FIX]), 'a7sus4.yaml': 'layouts: [board]\ngrace: 0s\n' };
    const team = shop(files, { '*': [[DONE]] }, { audit, returns: 0 });
    await team.settle();
    expect([team.keys('G').status, team.read('board/G-1-try2.md')]).toEqual([
      'in progress',
      expect.stringContaining('Shortfall: the audit failed it.'),
    ]);
  });
});
