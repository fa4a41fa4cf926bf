import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fileReceipt } from '../../../src/evidence/hooks/receipt-files.js';
import { writeHeartbeat } from '../../../src/store/heartbeat.js';
import { diagnose } from '../../../src/features/setup/doctor.js';
import { checkSpace } from '../../../src/features/setup/doctor/store.js';
import { checkWatching } from '../../../src/features/setup/doctor/watching.js';
import { takeLock } from '../../../src/store/lock.js';
import { Store, storePath } from '../../../src/store/store.js';
import { brief } from '../../support/files.js';
import { BIN, PROJECT, Scratch } from '../../support/scratch.js';

const PROGRAM = `node '${BIN}'`;
const ENTRY = `audit: exec ${PROGRAM} watch --stay-up\n`;
const teamWith = (files = {}) => new Scratch({ ...brief('T-1'), ...files });
const hooked = (event, hook) => ({ hooks: { [event]: [{ hooks: [{ type: 'command', ...hook }] }] } });

/** One check's lines, as `level: message`. Whatever is not ok must come with its fix. */
async function linesOf(team, name) {
  const all = await diagnose(team.place, { PATH: dirname(process.execPath), HOME: team.outside });
  for (const { level, message, cure } of all) if (level !== 'ok') expect(cure, message).toBeTruthy();
  return all.flatMap(({ check, level, message }) => (check === name ? `${level}: ${message}` : [])).join('\n');
}

function withStore(team, work = () => {}) {
  const store = Store.open(team.place);
  work(store);
  store.close();
  return team;
}

test('a sound team exits 0 and is left as it was; a broken one exits 1, with every check still made', async () => {
  const team = withStore(teamWith({ Procfile: ENTRY }));
  const before = [team.list(), team.read('.')];
  expect(await team.run('doctor')).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('0 faults') });
  expect([team.list(), team.read('.')]).toEqual(before);

  team.write({ 'a7sus4.yaml': 'layouts: [dispa', [storePath(team.place)]: 'not a database, '.repeat(50) });
  const { code, stdout } = await team.run('doctor', '--json');
  const { ok, checks } = JSON.parse(stdout);
  expect([code, ok, new Set(checks.map(({ check }) => check)).size]).toEqual([1, false, 8]);
  expect(checks.filter(({ level }) => level === 'fault').map(({ check }) => check)).toEqual(['configuration', 'store']);
});

test.each([
  ['configuration', { 'a7sus4.yaml': 'grase: 1s' }, /^fault: .*grase/],
  ['configuration', { 'a7sus4.yaml': 'notify: {command: [./page.sh]}', 'page.sh': '' }, /^fault: notify.command/],
  ['layout', { 'a7sus4.yaml': 'layouts: [kanban]' }, /^fault: There is no layout "kanban"/],
  ['layout', { 'a7sus4.yaml': 'layouts: [board]' }, /^warning: board: no brief/],
  ['layout', { 'dispatch/done/T-1.json': '{"status' }, /^warning: .*dispatch\/done\/T-1.json/m],

  ['hooks', {}, /^ok: None is set/],
  ['hooks', { '.claude/settings.json': '{' }, /^warning: .*not plain JSON/],
  [
    'hooks',
    { '.codex/hooks.json': hooked('Stop', { command: 'node /gone/dist/bin/a7sus4.cjs hook' }) },
    /^fault: .*not there/,
  ],
  ['hooks', { '.codex/hooks.json': hooked('Stop', { command: './bin/a7sus4 hook' }) }, /^warning: .*relative path/m],
  [
    'hooks',
    { '.codex/hooks.json': hooked('Stop', { command: `${PROGRAM} hook --home /elsewhere` }) },
    /under \/elsewhere/,
  ],
  [
    'hooks',
    { '.claude/settings.local.json': hooked('Stop', { command: `${PROGRAM} hook` }) },
    /no hook on .*UserPromptSubmit/,
  ],
  [
    'hooks',
    { '.gemini/settings.json': hooked('AfterAgent', { command: `${PROGRAM} hook`, timeout: 5 }) },
    /^fault: .*5 milliseconds/,
  ],
  ['hooks', { 'agent-A7sus4/state/receipts': 'a file' }, /^fault: Receipts cannot be written/],

  ['procfile', { Procfile: `# The team\n\nweb: ./serve\n${ENTRY}` }, /^ok: The entry "audit"/],
  ['procfile', { Procfile: 'web: ./serve\n' }, /^warning: No entry/],
  ['procfile', { Procfile: `${ENTRY}  # aside\n \n` }, /^fault: Procfile, lines 2, 3/],
  ['procfile', { Procfile: `${ENTRY}\n`.replaceAll('\n', '\r\n') }, /^fault: Procfile, line 2.*\nwarning: .*CRLF/],
  ['procfile', { Procfile: `\ufeff${ENTRY}` }, /^fault: .*byte order mark/],
  ['procfile', { Procfile: `web:./serve\n${ENTRY}` }, /^fault: .*no space after the colon/],
  ['procfile', { Procfile: `audit: ./other\n${ENTRY}` }, /^fault: .*line 2: a name used twice/],
  ['procfile', { Procfile: `audit: ${PROGRAM} watch\n` }, /stops the whole team.*\nwarning: .*no exec/],
  ['procfile', { Procfile: 'audit: exec gone/a7sus4 watch --stay-up\n' }, /^fault: .*cannot run/],
  [
    'procfile',
    { Procfile: ENTRY, '.overmind.env': 'OVERMIND_AUTO_RESTART=all', '.env': 'OVERMIND_CAN_DIE="web, audit"' },
    /^fault: .*cancels/,
  ],
  ['procfile', { Procfile: ENTRY, '.overmind.env': 'OVERMIND_TIMEOUT=1', '.env': 'OVERMIND_TIMEOUT=9' }, /^ok/],
  [
    'procfile',
    { 'Procfile.dev': ENTRY, '.env': 'OVERMIND_PROCFILE=Procfile.dev\nOVERMIND_PROCESSES=web' },
    /not to start "audit"/,
  ],

  ['watching', { 'a7sus4.yaml': 'poll: 3s' }, /^ok: It polls every 3s/],
  ['store', { 'agent-A7sus4': 'a file' }, /^fault: Nothing can be recorded/],
  ['store', { 'agent-A7sus4/state/a7sus4.db.damaged-1': '' }, /^warning: .*set aside/m],
  ['monitor', {}, /^warning: No monitor has run/],
])('the %s check reads %j', async (check, files, expected) =>
  expect(await linesOf(teamWith(files), check)).toMatch(expected),
);

test("a folder that is no team's is a fault", async () => {
  expect(await linesOf(new Scratch(), 'layout')).toMatch(/^fault: No layout fits/);
});

test('receipts are followed from none, through those that fit no unit, to those that do', async () => {
  const events = ['Stop', 'SubagentStop', 'UserPromptSubmit', 'PostToolUse', 'PermissionRequest'];
  const hooks = Object.assign(...events.map((event) => hooked(event, { command: `${PROGRAM} hook` }).hooks));
  const team = teamWith({ '.codex/hooks.json': { hooks } });
  const after = (to) => {
    fileReceipt(team.root, { at: Date.now(), kind: 'stop', event: 'Stop', ...to });
    return linesOf(team, 'hooks');
  };
  expect(await linesOf(team, 'hooks')).toMatch(/^ok: Codex.*\nwarning: No receipt/);
  expect(await after({})).toMatch(/warning: .*none names a unit/);
  expect(await after({ agent: 'wirter' })).toMatch(/warning: .*no unit matches wirter/);
  expect(await after({ agent: 'writer' })).toMatch(/ok: 3 receipts.*1 can be tied/);
});

test('watches are weighed against the limit, and a remote mount is told to poll', () => {
  const levels = [
    { maxWatches: 8192 },
    { maxWatches: 150 },
    { maxWatches: 50 },
    { error: 'EMFILE' },
    { remote: 'NFS' },
  ];
  expect(levels.map((facts) => checkWatching(100, undefined, facts).level)).toEqual([
    'ok',
    'warning',
    'fault',
    'fault',
    'warning',
  ]);
  expect(checkWatching(100, undefined, { error: 'EMFILE' }).cure).toContain('max_user_instances');
});

describe('the store', () => {
  test('is named when it comes from a newer version', async () => {
    const team = withStore(teamWith(), ({ db }) => db.run('PRAGMA user_version = 999'));
    expect(await linesOf(team, 'store')).toContain(`fault: ${storePath(team.place)} was written by a newer version`);
  });

  test('is found damaged even where no query has yet looked', async () => {
    const team = withStore(teamWith());
    fs.writeFileSync(storePath(team.place), fs.readFileSync(storePath(team.place)).fill(7, 8192, 12_288));
    expect(await linesOf(team, 'store')).toMatch(/^fault: .*damaged/);
  });

  test('shows a delivery that keeps failing', async () => {
    const team = withStore(teamWith(), ({ sends }) => {
      sends.add('webhook', { text: 'Stalled' }, 0);
      for (let n = 0; n < 3; n++) sends.failed(sends.head('webhook'), 'it answered 500', 0);
    });
    expect(await linesOf(team, 'store')).toMatch(
      /in \d\d+ KiB, 1 delivery pending.*\nfault: .*webhook has failed 3 times.*500/,
    );
  });

  test('needs room', () => {
    expect([1e6, 1e8, 1e9].map((free) => checkSpace(free)?.level)).toEqual(['fault', 'warning', undefined]);
  });
});

describe('an installation whose SQLite addon', () => {
  const LIBRARY = 'node_modules/better-sqlite3';

  /** Copies the package and better-sqlite3, without the addon, and links the other libraries. */
  function install(team, files) {
    const folder = team.path('../an installation');
    for (const path of ['package.json', 'dist/bin', 'layouts', `${LIBRARY}/package.json`, `${LIBRARY}/lib`])
      fs.cpSync(join(PROJECT, path), join(folder, path), { recursive: true });
    for (const name of fs.readdirSync(join(PROJECT, 'node_modules')).filter((one) => one !== 'better-sqlite3'))
      fs.symlinkSync(join(PROJECT, 'node_modules', name), join(folder, 'node_modules', name));
    for (const [path, content] of Object.entries(files)) team.write({ [join(folder, LIBRARY, path)]: content });
    return folder;
  }

  const build = (folder) => `npm run install --prefix '${join(folder, LIBRARY)}'`;
  const downgrade = (folder) => `npm install better-sqlite3@12 --prefix '${folder}'`;
  const onNode20 = process.versions.node.startsWith('20.');

  test.each([
    ['is missing', {}, build],
    ['is damaged', { 'build/Release/better_sqlite3.node': 'not an addon' }, build],
    ...(onNode20
      ? [['was installed for Node 22', { 'package.json': { version: '13.2.0', main: 'lib/index.js' } }, downgrade]]
      : []),
  ])('%s has one fault, and audit and watch give the same fix', (problem, files, commandFor) => {
    const team = teamWith();
    const folder = install(team, files);
    const run = (...args) =>
      spawnSync(process.execPath, [join(folder, 'dist/bin/a7sus4.cjs'), ...args], {
        cwd: team.root,
        env: { HOME: team.outside },
        encoding: 'utf8',
        timeout: 60_000,
      });

    const doctor = run('doctor', '--json');
    const faults = JSON.parse(doctor.stdout).checks.filter(({ level }) => level === 'fault');
    expect(doctor.status).toBe(1);
    expect(faults).toMatchObject([
      {
        check: 'store',
        message: expect.stringContaining(`The SQLite addon ${problem}`),
        cure: `With Node ${process.version} on the PATH, run: ${commandFor(folder)}`,
      },
    ]);
    const stderr = `a7sus4: ${faults[0].message} ${faults[0].cure}\n`;
    for (const command of ['audit', 'watch'])
      expect(run(command), command).toMatchObject({ status: 2, stdout: '', stderr });
  });
});

test('a monitor that died, hangs or fails is a fault, and one that was stopped is not', async () => {
  const team = teamWith();
  const beat = (more) => {
    const watching = { layouts: [], folders: 1, by: 'events' };
    writeHeartbeat(team.place, { pid: 7, startedAt: team.ago('2h'), heartbeatAt: team.ago('1h'), watching, ...more });
    return linesOf(team, 'monitor');
  };
  expect(await beat({})).toMatch(/^fault: Its process is gone/);
  expect(await beat({ stoppedAt: team.ago('1h') })).toMatch(/^warning: It was stopped/);
  const lock = takeLock(team.place, 0);
  expect(await beat({})).toMatch(/^fault: .*cycles have stopped/);
  expect(await beat({ trouble: 'the disk is full' })).toMatch(/^fault: .*disk is full/);
  expect(await beat({ heartbeatAt: new Date(Date.now() + 60_000).toISOString() })).toMatch(/^ok: It is alive/);
  lock.release();
});
