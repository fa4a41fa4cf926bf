import { execSync } from 'node:child_process';
import { dirname } from 'node:path';
import { parse } from 'yaml';
import { describe, expect, test } from 'vitest';
import { configSchema } from '../../../src/config/schema.js';
import { checkHooks } from '../../../src/features/setup/doctor/hooks.js';
import { setUpHooks } from '../../../src/features/setup/hook-setup.js';
import { configText } from '../../../src/features/setup/templates.js';
import { testCommandOf } from '../../../src/features/setup/test-command.js';
import { loadConfig } from '../../../src/config/load.js';
import { Workspace } from '../../../src/workspace/workspace.js';
import { brief, finished } from '../../support/files.js';
import { BIN, Scratch } from '../../support/scratch.js';

const [CLAUDE, CODEX, GEMINI] = ['.claude/settings.json', '.codex/hooks.json', '.gemini/settings.json'];
const GATE = expect.stringMatching(/ gate --hook 2>\/dev\/null \|\| true$/);
const CHECKED = { 'a7sus4.yaml': { verify: { test: { command: ['true'], timeout: '5m' } } } };

const write = (team, options = { gate: true }) => setUpHooks(team.place, { write: true, ...options }).json;
const hooksOn = (team, file, event) => JSON.parse(team.read(file)).hooks[event].flatMap(({ hooks }) => hooks);
const onStop = (...commands) => ({
  hooks: { Stop: commands.map((command) => ({ hooks: [{ type: 'command', command }] })) },
});

function doctor(team) {
  const workspace = new Workspace(team.place, loadConfig(team.place));
  const found = checkHooks(team.place, workspace, { PATH: dirname(process.execPath) });
  return found.map(({ level, message }) => `${level}: ${message}`).join('\n');
}

describe('init --hooks --gate', () => {
  test.each([
    [{}, {}, [CLAUDE, CODEX, GEMINI]],
    [{ 'CLAUDE.md': 'Rules.', '.gemini/.env': '' }, {}, [CLAUDE, GEMINI]],
    [{ 'AGENTS.md': 'Rules.' }, {}, [CODEX]],
    [{ 'AGENTS.md': 'Rules.' }, { cli: 'Gemini, claude-code' }, [CLAUDE, GEMINI]],
  ])('in a project with %j, given %j, writes %j', (files, options, expected) => {
    const team = new Scratch(files);
    write(team, { gate: true, ...options });
    expect([CLAUDE, CODEX, GEMINI].filter((file) => team.read(file))).toEqual(expected);
  });

  test("leaves one hook on each event, however often it runs, with time for the checks in each CLI's unit", () => {
    const team = new Scratch(CHECKED);
    write(team, {});
    write(team);
    const once = team.read('.');
    expect([write(team), write(team, {})].flatMap(({ clis }) => clis.map(({ action }) => action))).toEqual(
      Array(6).fill('keep'),
    );
    expect(team.read('.')).toBe(once);
    for (const file of [CLAUDE, CODEX])
      for (const event of ['Stop', 'SubagentStop'])
        expect(hooksOn(team, file, event)).toEqual([{ type: 'command', command: GATE, timeout: 1260 }]);
    expect(hooksOn(team, GEMINI, 'AfterAgent')).toMatchObject([{ command: GATE, timeout: 1_260_000 }]);
    expect(hooksOn(team, CODEX, 'PermissionRequest')).toMatchObject([
      { command: expect.stringContaining(' hook >'), timeout: 10 },
    ]);
  });

  test("keeps other hooks and a user's edits, and drops a repeat", () => {
    const old = 'a7sus4 hook >/dev/null 2>&1 || true';
    const team = new Scratch({
      [CLAUDE]: onStop('./chime.sh', old, old),
      [CODEX]: onStop("A7_AGENT=writer node '/a7sus4 1/a7sus4.cjs' hook --root . >/dev/null 2>&1 || true"),
    });
    write(team);
    expect(hooksOn(team, CLAUDE, 'Stop').map(({ command }) => command)).toEqual(['./chime.sh', GATE]);
    expect(hooksOn(team, CODEX, 'Stop')).toMatchObject([
      { command: "A7_AGENT=writer node '/a7sus4 1/a7sus4.cjs' gate --hook --root . 2>/dev/null || true", timeout: 600 },
    ]);
  });

  test('writes a command that refuses a false claim', () => {
    const team = new Scratch(finished('T-1', { artifact: null }));
    const { gateCommand } = write(team);
    const input = JSON.stringify({ hook_event_name: 'Stop', session_id: 's', cwd: team.root });
    const printed = execSync(gateCommand, {
      cwd: team.path('dispatch'),
      env: { PATH: process.env.PATH, A7_UNIT: 'T-1' },
      input,
    });
    expect(JSON.parse(printed)).toMatchObject({ decision: 'block' });
  });

  test.each([
    [['--gate'], /--gate goes with --hooks/],
    [['--hooks', '--cli', 'cursor'], /"cursor" is none of claude, codex, gemini/],
  ])('refuses %j', async (args, message) => {
    expect(await new Scratch().run('init', ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  test('is known to doctor, which says what would keep it from refusing', () => {
    const team = new Scratch(brief('T-1'));
    write(team, { gate: true, cli: 'claude,gemini' });
    expect(doctor(team)).toMatch(/^ok: Claude Code .* the gate.*\nok: Gemini CLI .* trusted folder/);
    expect(doctor(team.write(CHECKED))).toMatch(/^warning: .* timeout of 600 seconds, and may need 1260/);
    team.write({ '.claude/settings.local.json': onStop(`node ${BIN} hook`, `node ${BIN} gate --hook >/dev/null`) });
    expect(doctor(team)).toMatch(/settings.local.json runs `hook` on Stop[^]*fault: .*cannot refuse/);
  });
});

describe('init', () => {
  const scripts = { scripts: { test: 'vitest run' } };

  test.each([
    [{ 'package.json': `\ufeff${JSON.stringify(scripts)}`, Makefile: 'test:\n' }, 'npm test'],
    [{ 'package.json': scripts, 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'package.json': { ...scripts, packageManager: 'yarn@4.1.0' } }, 'yarn test'],
    [{ 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, undefined],
    [{ 'package.json': '{', 'go.mod': '', Makefile: 'test := 1\r\n' }, 'go test ./...'],
    [{ 'go.mod': '', Makefile: 'all:\r\ntest: all\r\n' }, 'make test'],
    [{ 'Cargo.toml': '' }, 'cargo test'],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]' }, 'python3 -m pytest'],
    [{ 'pytest.ini': '', '.venv/bin/python': '' }, '.venv/bin/python -m pytest'],
  ])('finds in %j the test command %j, and offers it as a comment', (files, expected) => {
    const command = testCommandOf(new Scratch(files).root);
    expect(command?.join(' ')).toBe(expected);
    const text = configText(['dispatch'], command);
    expect(parse(text)).toEqual({ layouts: ['dispatch'] });
    const { verify } = configSchema.parse(parse(text.replace(/^# (?=verify:| {2}test:| {4})/gm, '')));
    expect(verify.test.command).toEqual(command ?? ['./run-tests.sh']);
  });

  test('tells agents how to claim in the layouts that it finds', async () => {
    const [native, board] = [new Scratch(), new Scratch({ 'board/T-1.md': '---\nstatus: open\n---\nFix it.\n' })];
    expect((await native.run('init')).stdout).toMatch(
      /AGENTS\.md[^]*`a7sus4 gate ID`[^]*`dispatch\/done\/<id>\.json`[^]*Not finished/,
    );
    expect((await board.json('init')).instructions).toContain('mark it as done in the tracker');
  });
});
