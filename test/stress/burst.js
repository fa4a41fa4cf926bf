// Writes 20,000 files while the monitor is stopped, so that the kernel's event queue overflows, and checks that every
// unit is still judged rightly, once. Linux only. After `npm run build`: node test/stress/burst.js [--files 20000]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { history } from '../../dist/engine/audit.js';
import { brief, finished, gist } from '../support/files.js';
import { Rig, until } from './rig.js';

const { values } = parseArgs({ options: { files: { type: 'string', default: '20000' } } });
const rig = new Rig();
const FOLDERS = ['dispatch/archive', 'dispatch/outbox', 'dispatch/done', 'out'];
const judged = (store) => store.units.tally().reduce((sum, { verdict, units }) => sum + (verdict ? units : 0), 0);

// With the timed rescan an hour off, only the monitor's own notice of the burst can repair what was lost.
rig.write({ 'a7sus4.yaml': 'layouts: [dispatch]\ngrace: 2s\nrescan: 1h\n', ...finished('first'), ...brief('open') });
const monitor = rig.watch();
await until('it is watching', () => monitor.said.includes('Watching'));
await sleep(2000);

// A second watcher of the same folders, which also reads nothing until the end, shows what the kernel dropped.
const seen = new Set();
const witnesses = FOLDERS.map((folder) => fs.watch(rig.path(folder), (_, name) => seen.add(`${folder}/${name}`)));
const expected = new Map([['first', 'PASS']]);
let files = 0;
monitor.kill('SIGSTOP');
const stoppedAt = performance.now();
for (let nth = 1; files < Number(values.files); nth++) {
  const unit = finished(`T-${nth}`, nth % 100 === 0 ? { artifact: null } : {});
  rig.write(unit);
  files += Object.keys(unit).length;
  expected.set(`T-${nth}`, nth % 100 === 0 ? 'FAIL-silent-completion artifact-missing' : 'PASS');
}
monitor.kill('SIGCONT');
const resumedAt = performance.now();
await sleep(1000);
for (const witness of witnesses) witness.close();
assert(seen.size < files, 'The queue did not overflow: give more --files.');

await until('all is judged', () => rig.fromStore(judged) === expected.size);
const judgedAt = performance.now();
await until('all is delivered', () => rig.fromStore((store) => store.pending.count()) === 0);
const deliveredAt = performance.now();
rig.write(finished('last'));
await until('file events work again', () => rig.fromStore(judged) > expected.size);
expected.set('last', 'PASS');
const status = fs.readFileSync(`/proc/${monitor.pid}/status`, 'utf8');
const ticks = fs.readFileSync(`/proc/${monitor.pid}/stat`, 'utf8').split(' ').slice(13, 15);
monitor.kill('SIGTERM');
assert.equal(await monitor.ended, 0);

const units = rig.fromStore(history).units.filter(({ id }) => id !== 'open');
assert.deepEqual(new Map(units.map((unit) => [unit.id, gist(unit)])), expected);
for (const { id, revisions } of units)
  assert.equal(revisions.filter(({ state }) => state !== 'open').length, 1, `${id} was judged twice`);
assert.equal(rig.texts('audit-history/dispatch').size, expected.size + 1);

const seconds = (ms) => Number((ms / 1000).toFixed(1));
console.table({
  'files written': files,
  'files that got an event': seen.size,
  'queue limit, in events': Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')),
  'units judged rightly, once': units.length,
  'seconds stopped': seconds(resumedAt - stoppedAt),
  'seconds until all were judged': seconds(judgedAt - resumedAt),
  'seconds until all pages were written': seconds(deliveredAt - resumedAt),
  "the monitor's CPU seconds": (Number(ticks[0]) + Number(ticks[1])) / 100,
  "the monitor's peak MB": Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)[1]) / 1024),
});
