import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Watcher } from '../../src/monitor/watcher.js';
import { brief, finished, withKeys, words } from '../support/files.js';
import { FAILED, Live, receiver, settings, STATUS, STORE } from '../support/live.js';
import { eventually } from '../support/scratch.js';

const EVENTS_ONLY = settings({ rescan: '1h' });

test('a late deliverable is seen in a folder that was first wanted after the start', async () => {
  const team = await new Live({ ...EVENTS_ONLY, 'old/deep/other.txt': 'x' }).up();
  const paths = { A: 'old/deep/a.md', B: 'new/deep/b.md' };
  for (const [id, path] of Object.entries(paths))
    team.write(finished(id, { keys: { artifacts: [path] }, artifact: null }));
  await team.shows({ A: FAILED, B: FAILED });
  await eventually(() =>
    expect(Date.parse(team.status().heartbeatAt)).toBeGreaterThan(
      fs.statSync(team.path('dispatch/done/B.json')).mtimeMs + 2000,
    ),
  );
  team.write({ [paths.A]: words(50), [paths.B]: words(50) });
  await team.shows({ A: 'PASS', B: 'PASS' });
});

test.each(['inside', 'outside'])('a layout folder that links to one %s the root gives events', async (where) => {
  const team = new Live(settings({ rescan: '1h', allow: ['../shared'] }));
  const real = team.path(where === 'inside' ? 'var/queue' : '../shared');
  for (const folder of ['archive', 'outbox', 'done']) fs.mkdirSync(`${real}/${folder}`, { recursive: true });
  fs.symlinkSync(real, team.path('dispatch'));
  await team.up();
  const { heartbeatAt } = team.status();
  await eventually(() => expect(team.status().heartbeatAt).not.toBe(heartbeatAt));
  team.write(finished('A'));
  await team.shows({ A: 'PASS' });
});

test('where events never come, rescans find the work and it turns to polling', async () => {
  // A watcher that is closed as soon as it is ready stands for a mount that gives no events.
  vi.spyOn(Watcher.prototype, 'extend').mockImplementation(function () {
    void this.close();
    return [];
  });
  const team = await new Live(settings({ rescan: '300ms' })).up();
  for (const id of ['A', 'B']) await team.write(finished(id)).shows({ [id]: 'PASS' });
  team.skip('2s');
  await eventually(() => expect(team.status().watching.by).toBe('polling'));
});

test('with `poll` it needs no events', async () => {
  const team = await new Live(settings({ poll: '200ms', rescan: '1h' })).up();
  expect(team.status().watching.by).toBe('polling');
  await team.write(finished('A')).shows({ A: 'PASS' });
});

test('a clock that jumps hours ahead stalls nobody', async () => {
  const team = await new Live({ ...settings(), ...brief('A') }).up();
  team.clock.jump = 8 * 3_600_000;
  await eventually(() => expect(team.read('agent-A7sus4/work-log')).toContain('(asleep)'));
  await team.write(finished('B')).shows({ A: 'open', B: 'PASS' });
  expect(team.read(STATUS)).toContain('Nothing is open');
});

test('an edit of the configuration applies at once, and a broken one keeps the last good', async () => {
  const team = await new Live({ ...settings(), ...brief('A') }, '10m').up();
  team.write(settings({ stallAfter: '5m' }));
  await team.shows({ A: 'stalled stalled' });
  team.write({ 'a7sus4.yaml': 'stallAfter: 1h\nnotify:\n  webhook: "http://127.0.0.1:9/s3cret\n grace: [' });
  await team.says(/The configuration was not applied/);
  await team
    .write(brief('B', { dispatched: team.ago('10m') }), '10m')
    .shows({ A: 'stalled stalled', B: 'stalled stalled' });
  expect(team.read(STATUS) + team.log.lines.join()).not.toContain('s3cret');
  team.write(settings());
  await team.says(/Nothing is open/);
});

test('a layout file that is named before it is written is taken up when it comes', async () => {
  const team = await new Live(settings()).up();
  await team.write(settings({ layouts: ['ours.yaml'] })).says(/The configuration was not applied/);
  team.write({ 'ours.yaml': { name: 'ours', briefs: 'asks/<id>.md', replies: 'answers/<id>.md', claim: 'reply' } });
  await team
    .write({ 'asks/A.md': words(20), 'answers/A.md': words(50) })
    .skip('3s')
    .shows({ A: 'PASS' });
});

test('a board on which nobody starts is reported by the clock alone, until somebody does', async () => {
  const team = await new Live({ 'a7sus4.yaml': { layouts: ['board'], stallAfter: '1s' } }).up();
  team.write({ 'board/a.md': withKeys({ status: 'todo', to: 'lead' }) });
  await team.says(/team-idle/);
  team.write({ 'board/a.md': withKeys({ status: 'doing', to: 'lead', deadline: '1h' }) });
  await team.says(/Nothing is open/);
});

test('the heartbeat URL is pinged while cycles finish, and told when they fail', async () => {
  const service = await receiver();
  const team = await new Live(settings({ heartbeatUrl: service.url })).up();
  await eventually(() => expect(service.requests.map(({ url }) => url)).toEqual(['/s3cret']));
  fs.renameSync(team.root, `${team.root}-away`);
  await eventually(() => expect(service.requests.at(-1).url).toBe('/s3cret/fail'));
  fs.renameSync(`${team.root}-away`, team.root);
  await eventually(() =>
    expect(service.requests.map(({ url }) => url)).toEqual(['/s3cret', '/s3cret/fail', '/s3cret']),
  );
});

test('a webhook that never answers delays no verdict', async () => {
  const hook = await receiver(() => {});
  const team = await new Live(settings({ notify: { webhook: hook.url, timeout: '1h' } })).up();
  team.write(finished('A', { artifact: null }));
  await eventually(() => expect(hook.told()).toEqual(['opened A']));
  await team.write(finished('B', { artifact: null })).says(/\[B\]/);
});

test('a message that the webhook takes while the monitor stops is not left to be sent again', async () => {
  const unanswered = [];
  const hook = await receiver((response) => unanswered.push(response));
  const files = { ...settings({ notify: { webhook: hook.url } }), ...finished('A', { artifact: null }) };
  const team = await new Live(files, '1h').up();
  await eventually(() => expect(hook.told()).toEqual(['opened A']));
  const stopped = team.down();
  await vi.waitFor(() => expect(team.log.lines.join()).toContain('Stopped.'), { interval: 5, timeout: 30_000 });
  unanswered[0].end();
  await stopped;
  expect(team.fromStore((store) => store.sends.count())).toBe(0);
});

test('a webhook that keeps failing gives a self-alert, and its address is written nowhere', async () => {
  const hook = await receiver((response) => response.writeHead(500).end('s3cret'));
  const team = await new Live({
    ...settings({ notify: { webhook: hook.url } }),
    ...finished('A', { artifact: null }),
  }).up();
  await team.skip('5s').says(/The notify webhook keeps failing: it answered 500/);
  await team.down();
  expect(team.list()).toContain(STORE);
  expect(team.list().filter((name) => team.read(name).includes('s3cret'))).toEqual(['a7sus4.yaml']);
  expect(team.log.lines.join()).not.toContain('s3cret');
});
