import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { brief, finished } from '../support/files.js';
import { FAILED, Live, receiver, settings, STATUS, STORE } from '../support/live.js';
import { eventually } from '../support/scratch.js';

const idle = (team) =>
  eventually(() => expect(team.fromStore((store) => store.sends.count() + store.pending.count())).toBe(0));

/** One pass whose artifact has been tidied away since, and one failure that has been notified. */
async function withHistory() {
  const hook = await receiver();
  const files = {
    ...settings({ notify: { webhook: hook.url } }),
    ...finished('A'),
    ...finished('B', { artifact: null }),
  };
  const team = await new Live(files, '1h').up();
  await eventually(() => expect(hook.told()).toEqual(['opened B']));
  await idle(team);
  return { team: team.remove('out/A.md'), hook };
}

test('a locked store gives one self-alert, and the work is caught up once it is free', async () => {
  const hook = await receiver();
  const team = await new Live(settings({ notify: { webhook: hook.url } })).up();
  const other = new Sqlite(team.path(STORE), { timeout: 0 });
  onTestFinished(() => other.close());
  await eventually(() => other.exec('BEGIN IMMEDIATE'));
  team.write(finished('A')).skip('1s');
  await team.says(/Close whatever else has its database open/);
  expect(team.status()).toMatchObject({ alive: false, reason: expect.stringContaining('locked') });
  await eventually(() => expect(hook.told()).toEqual(['opened cycles']));

  other.exec('ROLLBACK');
  await team.skip('3s').shows({ A: 'PASS' });
  await eventually(() => expect(hook.told()).toEqual(['opened cycles', 'resolved cycles']));
  await team.says(/Nothing is open/);
  expect(team.read('agent-A7sus4/work-log')).toMatch(/self-alert.*locked/);
});

test('a damaged store is set aside, and the new one keeps old passes and pages nobody twice', async () => {
  const { team, hook } = await withHistory();
  await team.down();
  team.write({ [STORE]: 'not a database '.repeat(500), ...finished('C', { artifact: null }) });
  await team.up();
  await team.skip('3s').shows({ A: 'PASS', B: FAILED, C: FAILED });
  await eventually(() => expect(hook.told().sort()).toEqual(['opened B', 'opened C', 'opened store']));
  const [aside] = team.list('agent-A7sus4/state').filter((name) => name.includes('.damaged-'));
  expect(team.read(aside)).toBe('not a database '.repeat(500));
  await team.says(/\[B\]/);
});

test('damage inside a stored value is treated as damage too', async () => {
  const team = await new Live({ ...settings(), ...finished('A') }).up();
  await team.down();
  new Sqlite(team.path(STORE)).exec(`UPDATE units SET memory = '{"bas'`).close();
  await team.up();
  await team.says(/The store was damaged/);
  await team.shows({ A: 'PASS' });
});

test('a state folder that is deleted under it is made again, with the verdicts as they stood', async () => {
  const { team, hook } = await withHistory();
  team.remove('agent-A7sus4/state').write(finished('C', { artifact: null }));
  await team.shows({ A: 'PASS', B: FAILED, C: FAILED });
  await eventually(() => expect(hook.told().sort()).toEqual(['opened B', 'opened C', 'opened state']));
  await eventually(() => expect(team.status().alive).toBe(true));
});

test('a message that the webhook rejects for good is named in a self-alert', async () => {
  const hook = await receiver((response) => response.writeHead(400).end());
  const files = { ...settings({ notify: { webhook: hook.url } }), ...finished('A', { artifact: null }) };
  const team = await new Live(files, '1h').up();
  await team.skip('4s').says(/would not take these messages.*artifact-missing opened on A \(it answered 400\)\./);
  await eventually(() => expect(hook.told()).toEqual(['opened A', 'opened notify.webhook.rejected']));
  await idle(team);
  expect(team.read('agent-A7sus4/work-log')).toContain('would not take a message (artifact-missing opened on A)');
});

test('a store from a newer version is refused untouched', async () => {
  const team = await new Live(settings()).up();
  await team.down();
  new Sqlite(team.path(STORE)).exec('PRAGMA user_version = 99').close();
  const before = fs.readFileSync(team.path(STORE));
  await expect(team.up()).rejects.toThrow(/newer version/);
  expect(fs.readFileSync(team.path(STORE)).equals(before)).toBe(true);
});

test.each(['moved away', 'left as an empty mount point'])('a root that is %s changes no verdict', async (how) => {
  const hook = await receiver();
  const team = await new Live({ ...settings({ notify: { webhook: hook.url } }), ...brief('A') }).up();
  const away = `${team.root}-away`;
  fs.renameSync(team.root, away);
  if (how !== 'moved away') fs.mkdirSync(team.root);
  team.skip('1s');
  await eventually(() => expect(hook.told()).toEqual(['opened cycles']));
  expect(team.list()).toEqual([]);

  fs.renameSync(away, team.root);
  team.write(finished('B')).skip('4s');
  await team.shows({ A: 'open', B: 'PASS' });
  await eventually(() => expect(hook.told()).toEqual(['opened cycles', 'resolved cycles']));
  expect(team.fromStore((store) => store.units.revisions('dispatch:a'))).toHaveLength(1);
});

test('a page that cannot be written holds up no other, and is written when it can be', async () => {
  const team = await new Live({ ...settings(), 'audit-history/dispatch/A.md/in-the-way': '' }).up();
  team.write({ ...finished('A'), ...finished('B') });
  await team.skip('5s').says(/A report cannot be written/);
  expect(team.read('audit-history/dispatch/B.md')).toContain('PASS');
  team.remove('audit-history/dispatch/A.md').skip('3s');
  await team.says(/Nothing is open/);
  expect(team.read('audit-history/dispatch/A.md')).toContain('PASS');
});

test.each([
  ['death for longer than stallAfter', '3h', false, true],
  ['death within stallAfter', '5m', false, false],
  ['a stop that was asked for', '3h', true, false],
])('after %s it catches up, and alerts only on a long death', async (_, ago, wasStopped, alerts) => {
  const team = new Live({ ...settings(), ...finished('A', { artifact: null }) }, '2m');
  const at = team.ago(ago);
  team.write({
    'agent-A7sus4/state/heartbeat.json': {
      pid: 1,
      startedAt: at,
      heartbeatAt: at,
      ...(wasStopped && { stoppedAt: at }),
    },
  });
  await team.up();
  await team.shows({ A: FAILED });
  expect(team.read('agent-A7sus4/work-log')).toContain('The monitor is watching again');
  expect(team.read(STATUS).includes('finished no cycle')).toBe(alerts);
  await (await team.down()).up();
  expect(team.read(STATUS).includes('finished no cycle')).toBe(alerts);
});
