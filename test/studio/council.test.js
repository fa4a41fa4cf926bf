import { describe, expect, test } from 'vitest';
import { gists } from '../support/files.js';
import { eventually } from '../support/scratch.js';
import { item, Workshop } from './support.js';

const QUESTION = 'Is the ledger sound?';
const routes = (team) =>
  team
    .list('agent-council')
    .map((path) => path.replace(/^.*?\d{8}T\d{6}Z__shop__|\.md$/g, ''))
    .sort();
const contents = (team) => Object.fromEntries(team.list('agent-council').map((path) => [path, team.read(path)]));
const latest = (team, pattern) => team.read(team.list('agent-council').findLast((path) => pattern.test(path)));

describe('ask', () => {
  test('runs the agents side by side, and files each answer under a name that the auditor reads', async () => {
    const meets = (own, other) => [
      [
        ['write', `../${own}`, ''],
        ['await', `../${other}`],
        ['print', `${own} says yes, it is.`],
      ],
    ];
    const team = new Workshop({}, { script: { 'shop/q-writer': meets('w', 'c'), 'shop/q-coder': meets('c', 'w') } });
    const { code, stdout } = await team.studio(['ask', '--to', 'Writer, coder', '--id', 'q', '--json'], QUESTION).ended;
    expect([code, JSON.parse(stdout).work.map(({ reply }) => team.read(reply))]).toEqual([
      0,
      ['c says yes, it is.\n', 'w says yes, it is.\n'],
    ]);
    expect(routes(team)).toEqual([
      'coder__answer__q-coder',
      'coder__briefing__q-coder',
      'writer__answer__q-writer',
      'writer__briefing__q-writer',
    ]);
    expect(team.starts()[0].prompt).toContain(QUESTION);
    const report = await team.json('audit');
    expect([gists(report), report.findings]).toEqual([{ 'shop/q-coder': 'PASS', 'shop/q-writer': 'PASS' }, []]);
  });

  test('beside a resident studio launches each agent once', async () => {
    const team = new Workshop();
    const studio = team.studio(['run']);
    await eventually(() => expect(studio.output.stdout).toContain('is running'));
    expect((await team.do('ask', '--to', 'writer,coder,lead', QUESTION)).code).toBe(0);
    expect([team.starts().length, routes(team).length]).toEqual([3, 6]);
  });

  test('is not kept waiting by a launch that a dead studio left', async () => {
    const team = new Workshop(item('T'), {
      script: {
        T: [
          [
            ['await', '../go'],
            ['status', 'done'],
          ],
        ],
      },
    });
    const studio = team.studio(['run']);
    await team.started('T');
    studio.kill('SIGKILL');
    await studio.ended;
    expect((await team.write({ '../go': '' }).do('ask', '--to', 'writer', QUESTION)).code).toBe(0);
  });

  test.each([
    ["Claude Code's", { type: 'result', is_error: false, result: 'It is sound.' }, 'It is sound.\n'],
    ["Gemini's", { response: 'It is sound.', stats: {} }, 'It is sound.\n'],
    ['no other', { error: { code: 'E42' } }, '{"error":{"code":"E42"}}\n'],
  ])('takes the answer out of %s JSON', async (_, printed, filed) => {
    const team = new Workshop({}, { script: { '*': [[['print', JSON.stringify(printed)]]] } });
    await team.do('ask', '--to', 'writer', QUESTION);
    expect(latest(team, /answer/)).toBe(filed);
  });

  test.each([
    [['--to', 'writer,nobody', QUESTION], '"nobody" is none of the roles'],
    [['--to', 'writer', '--id', '../up', QUESTION], 'a name is'],
    [['--to', 'writer'], 'The question is empty'],
    [['--to', 'writer', '--risk', 'dire', QUESTION], 'low, medium, high'],
  ])('refuses %j, and files nothing', async (args, cause) => {
    const team = new Workshop();
    expect([await team.do('ask', ...args), routes(team)]).toMatchObject([
      { code: 2, stderr: expect.stringContaining(cause) },
      [],
    ]);
  });
});

test('a failed step is run again alone, and no briefing or answer is overwritten', async () => {
  const team = new Workshop(
    {},
    {
      script: {
        'shop/q-coder': [
          [
            ['print', 'Half an ans'],
            ['exit', 1],
          ],
          [['print', ' \n']],
        ],
      },
    },
  );
  expect(await team.do('ask', '--to', 'writer,coder', '--id', 'q', QUESTION)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('exited with code 1'),
  });
  expect(gists(await team.json('audit'))['shop/q-coder']).toBe('reported-failure reported-failure');
  const before = contents(team);
  expect((await team.do('ask', '--to', 'coder', '--id', 'q', 'Other?')).code).toBe(2);
  expect((await team.do('again', 'q-coder')).stdout).toContain('printed nothing');
  expect((await team.do('again', 'q-coder')).code).toBe(0);
  expect([contents(team), team.starts('shop/q-writer').length]).toMatchObject([before, 1]);
  expect((await team.json('audit')).units).toMatchObject([
    { attempt: 3, verdict: 'PASS' },
    { attempt: 1, verdict: 'PASS' },
  ]);
});

test('a review sees every answer, and is filed as a review and never as an answer', async () => {
  const team = new Workshop();
  await team.do('ask', '--to', 'writer,coder', '--id', 'q', QUESTION);
  expect((await team.do('review', 'q', '--to', 'lead')).code).toBe(0);
  expect(routes(team).filter((route) => route.startsWith('lead'))).toEqual([
    'lead__review-request__q-review-lead',
    'lead__review__q-review-lead',
  ]);
  expect(team.starts().at(-1).prompt).toMatch(/Is the ledger sound[^]*coder finds[^]*writer finds/);
  const report = await team.json('audit');
  expect([report.units.length, report.findings]).toEqual([2, []]);
});

test('an agent with no command is a person, who pastes the answer once', async () => {
  const team = new Workshop();
  expect((await team.do('ask', '--to', 'ana', '--id', 'q', QUESTION)).stdout).toMatch(
    /Needs a person[^]*ana__briefing__q-ana/,
  );
  expect((await team.studio(['answer', 'q-ana'], '\ufeffIt is sound.\r\n').ended).code).toBe(0);
  expect(await team.do('answer', 'q-ana', 'No.')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('never overwritten'),
  });
  expect([latest(team, /answer/), team.starts()]).toEqual(['It is sound.\n', []]);
});

test('a step at or above the gate waits to be approved or rejected', async () => {
  const team = new Workshop({}, { gate: 'medium' });
  await team.do('ask', '--to', 'writer', '--id', 'mild', '--risk', 'low', QUESTION);
  await team.do('ask', '--to', 'writer,coder', '--id', 'q', '--risk', 'medium', QUESTION);
  await team.settle();
  expect(team.launches()).toEqual(['writer shop/mild-writer']);
  expect((await team.do('approve', 'q-writer')).code).toBe(0);
  expect((await team.do('reject', 'q-coder', '--reason', 'Too dear.')).code).toBe(0);
  await team.settle();
  expect(team.launches().slice(1)).toEqual(['writer shop/q-writer']);
  expect(gists(await team.json('audit'))).toMatchObject({ 'shop/q-writer': 'PASS', 'shop/q-coder': 'withdrawn' });
  expect((await team.do('again', 'q-writer')).stdout).toContain('waits for `approve`');
});

describe("the council layout's slots", () => {
  test('are answered once for each question, and every version is kept under a routed name', async () => {
    const script = { 'shop/slot-writer': [[['print', 'The ledger is sound.']], [['print', 'The stock is short.']]] };
    const team = new Workshop({ 'agent-council/coder-briefing.md': 'Old?\n' }, { script });
    team
      .write({ 'agent-council/coder-briefing.md': 'Old?\n' }, '1h')
      .write({ 'agent-council/coder-answer.md': 'It was answered.\n' });
    for (const question of [QUESTION, 'And the stock?']) {
      await team.write({ 'agent-council/writer-briefing.md': question }).settle();
      await team.settle();
    }
    expect([team.launches().length, team.read('agent-council/writer-answer.md')]).toEqual([2, 'The stock is short.\n']);
    const kept = Object.entries(contents(team)).filter(([path]) => path.includes('__'));
    expect(kept.map(([, text]) => text.trim()).sort()).toEqual([
      'And the stock?',
      QUESTION,
      'The ledger is sound.',
      'The stock is short.',
    ]);
    expect(new Set(Object.values(gists(await team.json('audit'))))).toEqual(new Set(['PASS']));
  });

  test("take a person's pasted answer, even one that came before the studio looked", async () => {
    const team = new Workshop({ 'agent-council/ana-briefing.md': QUESTION });
    await team.settle();
    await team.write({ 'agent-council/ana-answer.md': 'It is sound.\n' }).settle();
    expect(latest(team, /__answer/)).toBe('It is sound.\n');
    team.write({ 'agent-council/ana-briefing.md': 'And the stock?' });
    await team.do('status');
    await team.write({ 'agent-council/ana-answer.md': 'It is short.\n' }).settle();
    expect(latest(team, /__answer/)).toBe('It is short.\n');
  });
});
