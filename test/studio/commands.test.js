import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIS } from '../../src/studio/commands/init.js';
import { loadSettings, studioJsonSchema } from '../../src/studio/settings.js';
import { readByNf, readByOvermind } from '../features/setup/runners.js';
import { PROJECT } from '../support/scratch.js';
import { AGENT, item, Workshop } from './support.js';

const packagePath = (path) => fs.readFileSync(`${PROJECT}/${path}`, 'utf8');

describe('init', () => {
  test('gives a board that runs, adds its line to a Procfile once, and overwrites nothing', async () => {
    const team = new Workshop({ Procfile: 'web: exec ./serve', 'a7sus4.yaml': 'layouts: [board]\n' }).remove(
      'studio.yaml',
    );
    expect(await team.do('init')).toMatchObject({ code: 0, stdout: expect.stringContaining('add routed to') });
    team.edit('studio.yaml', /# command: .*/g, `command: ${JSON.stringify(AGENT.command)}`);
    const before = team.read('.');
    await team.do('init', '--cli', 'codex');
    expect(team.read('.')).toBe(before);
    expect(Object.keys(readByNf(team.read('Procfile')))).toEqual(['web', 'studio']);
    expect(readByOvermind(team.read('Procfile')).studio).toMatch(/^exec .*studio\/main.js run --stay-up$/);
    expect([(await team.settle()).code, team.keys('welcome').status]).toEqual([0, 'done']);
  });

  test.each(Object.keys(CLIS))(
    'writes the documented command for %s, and comments that state the defaults',
    async (cli) => {
      const team = new Workshop().remove('studio.yaml');
      await team.do('init', '--cli', cli);
      const settings = loadSettings(team.root);
      expect(settings.roles.writer.command[0]).toBe(cli);
      for (const line of CLIS[cli]) expect(packagePath('docs/guides/studio.md')).toContain(line);
      team.edit('studio.yaml', /^# (?=\w+:)/gm, '');
      expect(loadSettings(team.root)).toEqual(settings);
    },
  );
});

test.each([
  [{ roles: { writer: { command: 'claude -p' } } }, 'roles.writer.command: expected a list'],
  [{ roles: { a__b: {} } }, 'roles.a__b: a name is'],
  [{ roles: { Writer: {} } }, 'given twice'],
  [{ orchestrator: 'boss' }, '"boss" is none of the roles'],
  [{ timeout: 'soon' }, 'timeout: "soon" is no duration'],
  [{ timeout: '30d' }, 'up to 24d'],
  [{ concurrency: 0 }, 'concurrency: expected 1 or more'],
])('settings with %j are refused with the cause', (settings, cause) => {
  expect(() => loadSettings(new Workshop({}, settings).root)).toThrow(cause);
});

test.each([
  [['run', 'nowhere'], 'There is no folder'],
  [['status', '..'], 'a7sus4-studio init'],
  [['again', 'q'], 'There is no step q'],
  [['approve', 'T'], 'waits at no gate'],
  [['reject', 'T'], '--reason'],
  [['launch'], 'See a7sus4-studio --help'],
])('%j exits 2 with one line that names the cause', async (args, cause) => {
  const { code, stdout, stderr } = await new Workshop(item('T')).do(...args);
  expect([code, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringContaining(cause), '']]);
});

test('status leads with what needs a person, shows audited text as text, and writes nothing', async () => {
  const stuck = item('B', { status: 'blocked', needs: 'person', reason: 'No \u001b[2Jkey.' });
  const team = new Workshop().write({ ...item('A'), ...stuck, ...item('C', { status: 'done' }) }, '1m');
  const { code, stdout } = await team.do('status');
  expect(stdout).toMatch(
    /not running[^]*Needs a person\n- B \(writer\): It is blocked: No .\[2Jkey[^]*Ready\n- A[^]*1 piece of work ended/,
  );
  expect([code, stdout.includes('\u001b'), fs.existsSync(team.path('.studio'))]).toEqual([1, false, false]);
});

test('`a7sus4 runs` reads the launch log, and counts a launch that also has a transcript once', async () => {
  const transcript = [
    { type: 'user', cwd: '<root>', message: { content: '<prompt>' } },
    {
      type: 'assistant',
      message: { id: 'm', model: 'large', usage: { output_tokens: 7 }, stop_reason: 'end_turn', content: [] },
    },
  ];
  const script = {
    A: [
      [
        ['print', '{"error":{"code":"overloaded"}}'],
        ['exit', 1],
      ],
    ],
    B: [
      [
        ['write', '../sessions/1.jsonl', transcript.map((line) => `${JSON.stringify(line)}\n`).join('')],
        ['status', 'done'],
      ],
    ],
  };
  const team = new Workshop(
    { ...item('A', { artifacts: ['out/a.md'] }), ...item('B', { to: 'coder', after: 'A' }) },
    { script },
  );
  await team.settle();
  const rowsOf = ({ launches }) =>
    launches.map(({ role, unit, cli, outcome, tokens }) => [role, unit, cli, outcome, tokens.output]);
  const runs = await team.json('runs');
  expect(rowsOf(runs)).toEqual([
    ['writer', 'A', 'studio', 'error', 0],
    ['writer', 'A', 'studio', 'changed', 0],
    ['coder', 'B', 'studio', 'unknown', 0],
  ]);
  expect(runs).toMatchObject({ errors: [{ code: 'overloaded', retryable: true }], team: { cost: null } });
  expect(rowsOf(await team.json('runs', '../sessions')).slice(2)).toEqual([
    ['coder', 'B', 'claude-code', 'nothing', 7],
  ]);
});

test('the published schema and the manual have every setting and command', async () => {
  const schema = studioJsonSchema();
  expect(JSON.parse(packagePath('schemas/studio.schema.json'))).toEqual(schema);
  const commands = (await new Workshop().do('--help')).stdout.match(/(?<=^ {2})[a-z]+(?= \[options\])/gm);
  for (const name of [...Object.keys(schema.properties), ...commands])
    expect(packagePath('docs/guides/studio.md')).toMatch(new RegExp(`^\\| .*\`${name}\\b`, 'm'));
});
