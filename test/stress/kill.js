// Kills a busy monitor with SIGKILL at random moments, and then checks that nothing was lost, torn or doubled.
// After `npm run build`: node test/stress/kill.js [--kills 200] [--seed 1]
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { history } from '../../dist/engine/audit.js';
import { readHeartbeat } from '../../dist/store/heartbeat.js';
import { Random } from '../simulation/random.js';
import { finished, gist } from '../support/files.js';
import { Rig, until } from './rig.js';

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const [kills, random, rig] = [Number(values.kills), new Random(Number(values.seed)), new Rig()];

// A slow answer leaves time to be killed between a message's arrival and the record of it.
const received = [];
const webhook = http.createServer(async (request, response) => {
  const chunks = await request.toArray().catch(() => undefined);
  if (chunks) received.push(JSON.parse(Buffer.concat(chunks)));
  setTimeout(() => response.end(), 300);
});
await once(webhook.listen(0, '127.0.0.1').unref(), 'listening');
rig.write({
  'a7sus4.yaml': `layouts: [dispatch]\ngrace: 2s\nnotify: { webhook: 'http://127.0.0.1:${webhook.address().port}/' }\n`,
});

const expected = new Map();
function addUnits(many) {
  for (let left = many; left > 0; left--) {
    const [id, isSilent] = [`T-${expected.size + 1}`, random.chance(0.1)];
    rig.write(finished(id, isSilent ? { artifact: null } : {}));
    expected.set(id, isSilent ? 'FAIL-silent-completion artifact-missing' : 'PASS');
  }
}

function assertPagesAreWhole() {
  for (const [name, text] of [...rig.texts('audit-history'), ...rig.texts('team-status')])
    if (name.endsWith('.md')) assert.match(text, /^# [^]*when it changes. -->\n$/, `${name} is torn`);
}

/** Resolves once the monitor has written to a file in this folder so many times, or has had time enough to. */
async function writesIn(folder, times) {
  fs.mkdirSync(rig.path(folder), { recursive: true });
  let [left, watcher, timer] = [times];
  await new Promise((resolve) => {
    watcher = fs.watch(rig.path(folder), () => --left === 0 && resolve());
    timer = setTimeout(resolve, 3000);
  });
  watcher.close();
  clearTimeout(timer);
}

// A kill that is only timed mostly finds the monitor reading, so most are set off by one of its writes.
const MOMENTS = {
  'after a random time': () => sleep(random.between(0, 1500)),
  'on a write to the store': () => writesIn('agent-A7sus4/state', random.between(1, 150)),
  'on a write to a page': () => writesIn('audit-history/dispatch', random.between(1, 12)),
  'on a write to the work-log': () => writesIn('agent-A7sus4/work-log', 1),
};

const tally = { 'with deliveries pending': 0 };
for (let round = 1; round <= kills; round++) {
  const monitor = rig.watch();
  addUnits(2);
  await until('it has the lock', () => monitor.exitCode !== null || readHeartbeat(rig.place)?.pid === monitor.pid, 20);
  const [moment, load] = [random.pick(Object.keys(MOMENTS)), setInterval(() => addUnits(1), 700)];
  await MOMENTS[moment]();
  monitor.kill('SIGKILL');
  clearInterval(load);
  assert.equal(await monitor.ended, 'SIGKILL', `it ended by itself: ${monitor.said}`);
  assert.doesNotMatch(monitor.said, /"level":50/, 'it logged an error');
  assertPagesAreWhole();
  tally[moment] = (tally[moment] ?? 0) + 1;
  if (rig.fromStore((store) => store.pending.count() + store.sends.count()) > 0) tally['with deliveries pending']++;
  if (round % 20 === 0) console.error(`${round} of ${kills}`);
}

const monitor = rig.watch();
const isSettled = (store) =>
  store.units.tally().reduce((sum, { verdict, units }) => sum + (verdict ? units : 0), 0) === expected.size &&
  store.pending.count() + store.sends.count() + store.alerts.notices().length === 0;
await until('all is judged and delivered', () => rig.fromStore(isSettled), 1000);
monitor.kill('SIGTERM');
assert.equal(await monitor.ended, 0);

const { units } = rig.fromStore(history);
const pages = rig.texts('audit-history');
const log = [...rig.texts('agent-A7sus4/work-log').values()].join('').split('\n');
assertPagesAreWhole();
assert.deepEqual(
  rig.fromStore(({ db }) => db.all('PRAGMA integrity_check')),
  [{ integrity_check: 'ok' }],
);
assert.deepEqual(new Map(units.map((unit) => [unit.id, gist(unit)])), expected);
assert.deepEqual(
  [...pages.keys()].filter((name) => !name.endsWith('.md')),
  [],
  'a temporary file is left',
);
for (const line of log) assert.match(line, /^(|# Work-log, [\d-]+|- \d\d:\d\d:\d\d UTC (?!.*- \d\d:\d\d:).*[.*S])$/);
for (const { id, verdict, revisions } of units) {
  const outcomes = revisions.map((one) => one.verdict ?? one.state).join();
  assert([verdict, `open,${verdict}`].includes(outcomes), `${id} has the revisions ${outcomes}`);
  assert(pages.get(`audit-history/dispatch/${id}.md`).includes(verdict), `the page of ${id} lacks its verdict`);
  assert.equal(log.filter((line) => line.includes(`\`${id}\` (`)).length, 1, `the work-log's lines on ${id}`);
}

const byKey = new Map(received.map((message) => [message.key, message]));
for (const message of received) assert.deepEqual(message, byKey.get(message.key), 'one key, two messages');
const told = [...byKey.values()].flatMap((message) => message.alerts ?? [message]).map(({ subject }) => subject);
const silent = [...expected].filter(([, outcome]) => outcome !== 'PASS').map(([id]) => id);
assert.deepEqual(told.sort(), silent.sort(), 'each silent completion is notified under one key');

console.table({
  kills,
  ...tally,
  units: units.length,
  revisions: units.reduce((sum, { revisions }) => sum + revisions.length, 0),
  'silent completions': silent.length,
  messages: byKey.size,
  'sent again, with the same key': received.length - byKey.size,
});
