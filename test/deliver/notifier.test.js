import { expect, onTestFinished, test } from 'vitest';
import { Recorder } from '../../src/engine/recorder.js';
import { Notifier } from '../../src/deliver/notifier.js';
import { post, runCommand } from '../../src/deliver/targets.js';
import { loadConfig } from '../../src/config/load.js';
import { Engine } from '../../src/engine/engine.js';
import { digestOf, shortened } from '../../src/report/message.js';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { receiver, settings } from '../support/live.js';
import { eventually, Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';

const silent = (...ids) => Object.assign({}, ...ids.map((id) => finished(id, { artifact: null })));
const limits = (timeout = 40_000) => ({ timeout, signal: new AbortController().signal });

/** `after` lets time pass, and then runs one pass and one round of sending. */
async function notifying(files = {}, age = undefined) {
  const hook = await receiver();
  const scenario = new Scenario(
    { ...settings({ grace: '0', notify: { webhook: hook.url, timeout: '40s' } }), ...files },
    age,
  );
  const [team, store, clock] = [
    new Engine(scenario.place, loadConfig(scenario.place)),
    Store.open(scenario.place),
    () => scenario.now(),
  ];
  onTestFinished(() => store.close());
  const recorder = new Recorder(team, store, { clock, live: true });
  const notifier = new Notifier(scenario.place, team.workspace.config.notify, store, clock);
  async function after(...waits) {
    for (const wait of waits) {
      scenario.wait(wait);
      await recorder.pass({ scan: 'all' });
      notifier.pump();
      await notifier.idle();
    }
    return hook.told();
  }
  return { scenario, hook, after, store };
}

test('a problem is told once when it opens and once when it resolves', async () => {
  const { scenario, hook, after } = await notifying(silent('A'));
  expect(await after('2s', '1h', '1h')).toEqual(['opened A']);
  scenario.write({ 'out/A.md': words(50) });
  expect(await after('2s', '1h')).toEqual(['opened A', 'resolved A']);
  const [opened, resolved] = hook.requests.map(({ json }) => json);
  expect(opened).toMatchObject({
    code: 'artifact-missing',
    agent: 'writer',
    text: expect.stringContaining('out/A.md'),
  });
  expect(resolved.alert).toBe(opened.key);
});

test('a stall that turns into a FAIL is not called resolved', async () => {
  const { scenario, after } = await notifying(brief('A'));
  await after('2h');
  scenario.write(silent('A'));
  expect(await after('2s', '2s')).toEqual(['opened A', 'opened A']);
});

test('what ended over a day before the first look is never told', async () => {
  const { scenario, after } = await notifying(silent('old'), '25h');
  scenario.write(silent('new'), '23h');
  expect(await after('2s', '1h')).toEqual(['opened new']);
});

test('more than five in a minute become one digest', async () => {
  const { scenario, hook, after } = await notifying(silent(...'ABCDEF'));
  expect(await after('2s', '2s')).toEqual(['digest']);
  expect(hook.requests[0].json.alerts.map(({ subject }) => subject).sort()).toEqual([...'ABCDEF']);
  scenario.write(silent('G'));
  expect(await after('2s', '30s')).toEqual(['digest']);
  expect(await after('30s')).toEqual(['digest', 'opened G']);
});

test('a rejected message is sent again with the same key, after a wait that doubles', async () => {
  const { hook, after } = await notifying(silent('A'));
  hook.answer = (response) => response.writeHead(503).end();
  const tries = [];
  for (let second = 0; second < 8; second++) tries.push((await after('1s')).length);
  expect(tries).toEqual([1, 2, 2, 3, 3, 3, 3, 4]);
  expect(new Set(hook.requests.map(({ body }) => body)).size).toBe(1);
});

test('Retry-After is honoured', async () => {
  const { hook, after } = await notifying(silent('A'));
  hook.answer = (response) => response.writeHead(429, { 'retry-after': '120' }).end();
  expect(await after('1s', '119s')).toHaveLength(1);
  expect(await after('1s')).toHaveLength(2);
});

test('a target that comes back gets what piled up as a digest', async () => {
  const { scenario, hook, after } = await notifying();
  hook.answer = (response) => response.writeHead(503).end();
  for (const id of 'ABCDEFGH') await (scenario.write(silent(id)), after('2m'));
  hook.answer = (response) => response.end();
  hook.requests.length = 0;
  expect(await after('1h', '2s', '2s', '2s')).toEqual(['opened A', 'digest', 'opened H']);
});

/** A done record that lists 400 files, none of which is there. */
const withManyMissing = (id) =>
  finished(id, { record: { artifacts: Array.from({ length: 400 }, (_, nth) => `build/部分-${nth}.js`) } });

test('a webhook is sent at most 64 KiB, and a short form of a message that is too large for it', async () => {
  const { scenario, hook, after } = await notifying(withManyMissing('A'));
  const bytes = () => hook.requests.map(({ body }) => Buffer.byteLength(body));
  hook.answer = (response) => response.writeHead(bytes().at(-1) > 4096 ? 413 : 200).end();
  await after('2s');
  scenario.write(silent('B'));
  expect(await after('2s', '2s', '1h')).toEqual(['opened A', 'opened A', 'opened B']);
  const [long, short] = hook.requests.map(({ json }) => json);
  expect(bytes()[0]).toBeLessThanOrEqual(64 * 1024);
  for (const { findings, omitted } of [long, short]) expect(findings.length + omitted).toBe(400);
  expect(short).toMatchObject({ key: long.key, text: expect.stringContaining('build/部分-0.js') });
});

test('a digest that is too large keeps its count', () => {
  const alert = (nth) => ({ key: `k${nth}`, event: 'opened', alert: `k${nth}`, code: 'stalled', subject: `T-${nth}` });
  const short = shortened(
    digestOf(
      Array.from({ length: 3000 }, (_, nth) => alert(nth)),
      'team',
      0,
    ),
    2048,
  );
  expect(JSON.stringify(short).length).toBeLessThanOrEqual(2048);
  expect(short.alerts.length + short.omitted).toBe(3000);
  expect(short.text).toContain('3,000 alerts');
});

test.each([
  [400, ['A', 'B', 'C']],
  [403, ['A', 'A', 'A', 'B', 'A', 'C']],
])('a message that is always answered with %i is set aside, and holds up no other', async (status, order) => {
  const { scenario, hook, after, store } = await notifying(silent('A'));
  hook.answer = (response) => response.writeHead(hook.requests.at(-1).json.subject === 'A' ? status : 200).end();
  await after('2s');
  scenario.write(silent('B'));
  await after('2s');
  scenario.write(silent('C'));
  await after('2s', '2s', '2s', '2s', '1h', '1h');
  expect(hook.requests.map(({ json }) => json.subject)).toEqual(order);
  expect(store.sends.count()).toBe(0);
  expect(store.sends.setAsideSince('webhook', 0)).toMatchObject([{ subject: 'A', cause: `it answered ${status}` }]);
});

test('a target that refuses every message loses none', async () => {
  const { hook, after } = await notifying(silent('A', 'B'));
  hook.answer = (response) => response.writeHead(403).end();
  await after(...Array(8).fill('3s'));
  hook.answer = (response) => response.end();
  hook.requests.length = 0;
  expect((await after('1h', '2s', '2s')).sort()).toEqual(['opened A', 'opened B']);
});

test('a webhook that does not answer times out, and a password in its address is sent as basic auth', async () => {
  const hook = await receiver(() => {});
  expect(await post(hook.url, 'x', 'text/plain', limits(50))).toEqual({ cause: 'it did not answer within 50ms' });
  hook.answer = (response) => response.end();
  expect(await post(hook.url.replace('//', '//me:pw@'), 'x', 'text/plain', limits())).toBeUndefined();
  expect(hook.requests.at(-1).headers.authorization).toBe(`Basic ${btoa('me:pw')}`);
});

test('a command runs in the root with the message on its input, and its failures are named', async () => {
  const team = new Scratch();
  const run = (command, timeout) => runCommand(command, team.root, '$(date)\n', limits(timeout));
  expect(await run(['sh', '-c', 'cat > got'])).toBeUndefined();
  expect(team.read('got')).toBe('$(date)\n');
  expect(await run(['sh', '-c', 'exit 3'])).toEqual({ cause: 'it exited with 3', blamesMessage: 'perhaps' });
  expect(await run(['./absent'])).toEqual({ cause: 'it could not be started (ENOENT)' });
  expect(await run(['sleep', '600'], 50)).toEqual({ cause: 'it did not finish within 50ms' });
});

test.runIf(process.platform === 'linux')('a command that is cut short takes its children with it', async () => {
  const [team, stop] = [new Scratch(), new AbortController()];
  const script = ['sh', '-c', 'sleep 120 & echo $! > pid; wait'];
  const running = runCommand(script, team.root, '', { timeout: 60_000, signal: stop.signal });
  await eventually(() => expect(team.read('pid')).toMatch(/\n/));
  stop.abort();
  await running;
  await eventually(() => expect(team.read(`/proc/${team.read('pid').trim()}/cmdline`)).toBe(''));
});
