import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/scratch.js';
import { isAlive } from './alive.js';
import { AGENT, item, Workshop } from './support.js';

const DONE = ['status', 'done'];
const FAILS = ['exit', 1];

describe('agents that put the board back as it was committed', () => {
  test.each([['reset --hard'], ['stash'], ['stash --include-untracked']])(
    'with `git %s` are launched a bounded number of times, and a person is told',
    async (undo) => {
      const script = { '*': [[['git', ...undo.split(' ')], DONE]] };
      const team = new Workshop({ ...item('A'), ...item('B') }, { script, launches: 2 }).commit();
      const { code, stdout } = await team.settle();
      expect([code, team.starts('A').length, team.starts('B').length]).toEqual([1, 2, 2]);
      expect(stdout).toMatch(/WARN.*A: .*launched 2 times.*git reset/);
      expect(team.keys('A')).toMatchObject({ status: 'blocked', needs: 'person' });
    },
  );

  test("and delete the studio's own records are held too", async () => {
    const script = {
      '*': [
        [
          ['git', 'reset', '--hard'],
          ['git', 'clean', '-fdxq'],
        ],
      ],
    };
    const team = new Workshop(item('A'), { script, launches: 2 }).commit();
    team.studio(['run']);
    await team.reaches('A', { status: 'blocked', reason: expect.stringContaining('launched 2 times') });
    expect(team.starts()).toHaveLength(2);
  });

  test('cannot lift the limit, even across a restart, but `approve` does', async () => {
    const team = new Workshop(item('A'), { launches: 1 }).commit();
    await team.settle();
    for (let resets = 0; resets < 2; resets++) await team.git('reset', '--hard').settle();
    expect([team.starts().length, team.keys('A').status]).toEqual([1, 'blocked']);
    expect((await team.do('approve', 'a')).code).toBe(0);
    await team.settle();
    expect([team.starts().length, team.keys('A')]).toEqual([2, { to: 'writer', status: 'done' }]);
  });
});

test('a question whose answer keeps being removed is not asked without end', async () => {
  const team = new Workshop({}, { launches: 1 });
  await team.do('ask', '--to', 'writer', '--id', 'q', 'Is it sound?');
  await team.remove(team.list('agent-council').find((name) => name.includes('__answer__'))).settle();
  expect(Object.values(await team.standings())).toEqual([expect.stringMatching(/^needs-person: .*launched 1 time/)]);
  await team.do('again', 'q-writer');
  expect(team.starts()).toHaveLength(2);
});

test('a failed launch keeps the cause that its CLI gave', async () => {
  const result = (more) => ['print', `${JSON.stringify({ type: 'result', ...more })}\n`];
  const error = (fields) => ['complain', `Loading.\n${JSON.stringify({ error: fields }, null, 2)}\n`];
  const denied = [{ tool_name: 'Bash', tool_input: { command: 'npm test' } }];
  const cases = {
    turns: [
      [result({ subtype: 'error_max_turns', is_error: true, errors: ['Reached maximum number of turns (8)'] }), FAILS],
      'stopped on the error error_max_turns: "Reached maximum number of turns (8)".',
    ],
    budget: [[result({ subtype: 'error_max_budget_usd', is_error: false })], 'the error error_max_budget_usd.'],
    login: [
      [result({ subtype: 'success', is_error: true, result: 'Not logged in', usage: 'x'.repeat(1e5) }), FAILS],
      'stopped on an error: "Not logged in".',
    ],
    auth: [
      [error({ type: 'Error', message: 'Please set an Auth method.', code: 41 }), ['exit', 41]],
      'stopped on an error: "Please set an Auth method.".',
    ],
    quota: [[error({ type: 'Error', message: 'Quota used up', code: 429 }), FAILS], 'rate_limit: "Quota used up".'],
    trust: [
      [
        ['complain', '\u001b[31mGemini CLI is not running in a trusted directory.\u001b[0m\n'],
        ['exit', 55],
      ],
      'code 55, last saying "Gemini CLI is not running in a trusted directory."',
    ],
    crash: [
      [['complain', 'TypeError: no key\n    at main (cli.js:1:2)\n\nNode.js v22.1.0\n'], FAILS],
      'last saying "TypeError: no key"',
    ],
    plain: [[['print', 'Credit balance is too low\n'], FAILS], 'last saying "Credit balance is too low"'],
    denied: [
      [result({ subtype: 'success', is_error: false, permission_denials: denied })],
      'without setting the status. Its CLI denied it Bash (npm test).',
    ],
  };
  const ids = Object.keys(cases);
  const team = new Workshop(Object.assign({}, ...ids.map((id) => item(id))), {
    script: Object.fromEntries(ids.map((id) => [id, [cases[id][0]]])),
    roles: { writer: { ...AGENT, concurrency: 4 } },
    orchestrator: undefined,
  });
  await team.settle();
  expect(Object.fromEntries(ids.map((id) => [id, team.keys(id).reason]))).toEqual(
    Object.fromEntries(ids.map((id) => [id, expect.stringContaining(cases[id][1])])),
  );
});

test('output is stored up to a limit, with its end, from which the error is still read', async () => {
  const script = { T: [[['print', 'First.\n'], ['flood', 45], ['print', '{"error":{"code":"no_credit"}}\n'], FAILS]] };
  const team = new Workshop(item('T'), { script });
  await team.settle();
  const stdout = team.list('.studio/launches').find((name) => name.endsWith('stdout'));
  expect(fs.statSync(team.path(stdout)).size).toBeLessThanOrEqual(20 * 2 ** 20);
  expect(['First.\n', 'left out'].map((text) => team.read(stdout).includes(text))).toEqual([true, true]);
  expect(team.keys('T').reason).toContain('no_credit');
});

describe('a child in a process group of its own', () => {
  const DETACHES = ['stray', true];
  const strayOf = (team) => eventually(() => team.events().find(({ event }) => event === 'stray').pid);

  test.each([
    ['at the time-out', [DETACHES, ['await', '../never']], { timeout: '3s' }],
    ['when its agent exits', [DETACHES, DONE], {}],
  ])('is ended %s', async (_, deeds, settings) => {
    const team = new Workshop(item('T'), { script: { T: [deeds] }, ...settings });
    await team.settle();
    const stray = await strayOf(team);
    await eventually(() => expect(isAlive(stray)).toBe(false));
  });

  test('is ended when its runner was killed', async () => {
    const team = new Workshop(item('T'), { script: { T: [[DETACHES, ['await', '../never']]] } });
    const studio = team.studio(['run', '--until-idle']);
    const stray = await strayOf(team);
    process.kill(team.starts()[0].runner, 'SIGKILL');
    await studio.ended;
    expect([isAlive(stray), team.keys('T').status]).toEqual([false, 'done']);
  });
});
