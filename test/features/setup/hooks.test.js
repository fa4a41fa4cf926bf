import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { printResult } from '../../../src/cli/output.js';
import { setUpHooks } from '../../../src/features/setup/hook-setup.js';
import { brief } from '../../support/files.js';
import { Scratch } from '../../support/scratch.js';

const [CLAUDE, CODEX, GEMINI] = ['.claude/settings.json', '.codex/hooks.json', '.gemini/settings.json'];
const stopHook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });
const commands = (team, file = CLAUDE, event = 'Stop') =>
  JSON.parse(team.read(file).trim()).hooks[event].flatMap(({ hooks }) => hooks.map(({ command }) => command));

afterEach(() => vi.unstubAllEnvs());

function init({ place, outside }, options, userHome = outside) {
  vi.stubEnv('HOME', userHome);
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    printResult(setUpHooks(place, options), options);
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    write.mockRestore();
  }
}

test('it prints settings that can be pasted, each in its own unit of time, and writes nothing unless asked', () => {
  const team = new Scratch();
  const [claude, codex, gemini] = init(team, {})
    .match(/^\{$[^]*?^\}$/gm)
    .map((text) => JSON.parse(text).hooks);
  expect([claude.Stop, codex.Stop, gemini.AfterAgent].map(([{ hooks }]) => hooks[0].timeout)).toEqual([10, 10, 10_000]);
  expect(JSON.parse(init(team, { write: true, dryRun: true, json: true }))).toMatchObject({
    written: false,
    clis: [CLAUDE, CODEX, GEMINI].map((file) => ({ file, action: 'create' })),
  });
  expect(team.list('..')).toEqual([]);
});

test('the written command works from a subfolder, with a home whose name needs quoting', () => {
  const team = new Scratch(brief('T-1'));
  team.place.home = team.path("../it's a $home");
  init(team, { write: true });
  const [command] = commands(team, GEMINI, 'AfterAgent');
  const env = { PATH: process.env.PATH, A7_UNIT: 'T-1' };
  execSync(command, { cwd: team.path('dispatch'), env, input: '{"hook_event_name":"AfterAgent"}' });
  expect(team.read(`${team.place.home}/agent-A7sus4/state/receipts`)).toContain('"unit":"T-1"');
  expect(init(team, { write: true }).match(/already/g)).toHaveLength(3);
});

test('a merge keeps all else, with its style and mode, and a second changes nothing', () => {
  const own = { model: 'large', ...stopHook('./chime.sh'), env: { KEY: 'é' } };
  const team = new Scratch({
    [CLAUDE]: `\ufeff${JSON.stringify(own, undefined, '\t').replaceAll('\n', '\r\n')}`,
    [GEMINI]: { hooks: { enabled: true } },
    [CODEX]: '',
  });
  fs.chmodSync(team.path(CLAUDE), 0o600);
  init(team, { write: true });
  const once = team.read('.');
  expect(team.read(CLAUDE)).toMatch(/^\ufeff\{\r\n\t"model"[^]*"KEY": "é"\r\n\t\}\r\n\}\r\n$/);
  expect(commands(team)).toEqual(['./chime.sh', expect.stringContaining(' hook ')]);
  expect(JSON.parse(team.read(GEMINI)).hooks.enabled).toBe(true);
  expect(fs.statSync(team.path(CLAUDE)).mode & 0o777).toBe(0o600);
  init(team, { write: true });
  expect(team.read('.')).toBe(once);
});

test('a command written for another installation is renewed, and one that its user edited is left', () => {
  const edited = 'A7_AGENT=writer a7sus4 hook >/dev/null 2>&1 || true';
  const team = new Scratch({
    [CLAUDE]: stopHook("node '/old place/dist/bin/a7sus4.cjs' hook >/dev/null 2>&1 || true"),
    [CODEX]: stopHook(edited),
  });
  const { command } = JSON.parse(init(team, { write: true, json: true }));
  expect([commands(team), commands(team, CODEX)]).toEqual([[command], [edited]]);
});

test.each([
  ['{\n"key": "secret",\n// mine\n}', /not plain JSON \(near line 3\)/],
  ['[]', /not hold a JSON object/],
  ['{"hooks":[]}', /`hooks` that is not an object/],
  ['{"hooks":{"AfterAgent":"x"}}', /hooks\.AfterAgent/],
  [Buffer.from('{"a":"\xe9"}', 'latin1'), /cannot be read/],
])('settings that hold %j are refused, and no file is changed', (text, cause) => {
  const team = new Scratch({ [GEMINI]: text });
  expect(() => init(team, { write: true })).toThrow(cause);
  expect(team.list()).toEqual([GEMINI]);
  expect(fs.readFileSync(team.path(GEMINI))).toEqual(Buffer.from(text));
});

test("the user's own settings are never written, directly or through a link", () => {
  const team = new Scratch({ '../.codex/hooks.json': '{}' });
  expect(() => init(team, { write: true }, team.root)).toThrow(/your own settings/);
  fs.symlinkSync(team.path('../.codex'), team.path('.codex'));
  expect(() => init(team, { write: true })).toThrow(/your own settings/);
  expect([team.read('../.codex'), team.read('.claude')]).toEqual(['{}', '']);
});
