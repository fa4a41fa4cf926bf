import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { Recorder } from '../../src/engine/recorder.js';
import { configSchema } from '../../src/config/schema.js';
import { fileReceipt } from '../../src/evidence/hooks/receipt-files.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { FAILED } from '../support/live.js';
import { Scratch } from '../support/scratch.js';
import { Story } from '../support/story.js';

/** The team's files that are opened while `work` runs. */
async function opened(team, work) {
  const open = vi.spyOn(fs, 'openSync');
  open.mockClear();
  onTestFinished(() => open.mockRestore());
  await work();
  return open.mock.calls
    .map(([path]) => String(path).slice(team.root.length + 1))
    .filter((path) => /^(dispatch|out)\//.test(path));
}

test('a restart reads the files of units in flight, and of none that has ended', async () => {
  const team = new Story({ ...finished('A'), ...finished('B', { artifact: 'TODO\n' }), ...brief('C') }, '5m');
  const before = await team.look();
  expect(await opened(team, () => team.restart().look())).toEqual(['dispatch/inbox/writer/C.md']);
  expect(await team.look()).toEqual(before);
});

test('what changed while the monitor was down wakes its unit', async () => {
  const team = new Story({ ...finished('A'), ...finished('B', { artifact: null }) }, '5m');
  expect(await team.look()).toEqual({ A: 'PASS', B: FAILED });
  team.restart().write({ 'out/B.md': words(9), 'dispatch/done/A.json': { status: 'failed', reason: 'No access.' } });
  expect(await team.wait('5s').look()).toEqual({ A: 'reported-failure reported-failure', B: 'PASS' });
});

test('other settings have every unit judged again', async () => {
  const team = new Story(finished('A'), '5m');
  await team.look();
  team.restart().write({ 'a7sus4.yaml': { agents: ['clerk'] } });
  expect(await team.look()).toEqual({ A: 'PASS unknown-recipient' });
});

test('other rules have every unit judged again', async () => {
  const team = new Story(finished('A'), '5m');
  const pass = () => opened(team, () => team.restart().look());
  await pass();
  expect(await pass()).toEqual([]);
  team.rulesVersion = 'a later release';
  expect(await pass()).toContain('dispatch/archive/A.md');
  expect(await pass()).toEqual([]);
});

test('asking for all units gives those that rest too', async () => {
  const team = new Story({ ...finished('A'), ...brief('B') }, '5m');
  await team.look();
  const [engine, store] = [new Engine(team.place, configSchema.parse({})), Store.open(team.place)];
  onTestFinished(() => store.close());
  const read = await opened(team, () => new Recorder(engine, store, { clock: () => team.now(), live: true }).pass());
  expect(read).toEqual(['dispatch/inbox/writer/B.md']);
  const { units } = engine.workspace;
  expect(
    units
      .all()
      .map(({ deliverables }) => deliverables[0].path)
      .sort(),
  ).toEqual(['out/A.md', 'out/B.md']);
});

test('a file written a moment ago is read once more before its stamp is trusted', async () => {
  const team = new Story();
  const now = new Date();
  team.write(finished('A'));
  fs.utimesSync(team.path('dispatch/done/A.json'), now, now);
  await team.look();
  expect(await opened(team, () => team.restart().look())).toContain('dispatch/done/A.json');
});

const id = fc.constantFrom('A', 'B', 'C');
const agent = fc.constantFrom('writer', 'clerk');
const keys = fc.record(
  {
    to: agent,
    after: id,
    reviews: id,
    next: agent,
    attempt: fc.constant(2),
    artifacts: id.map((one) => [`out/${one}.md`]),
  },
  { requiredKeys: [] },
);
const someKeys = fc.oneof(
  fc.constant({}),
  keys.map((all) => Object.fromEntries(Object.entries(all).slice(-2))),
);
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom('finish', 'finish', 'lie', 'dispatch'), id, keys: someKeys }),
  fc.record({ kind: fc.constantFrom('mend', 'tidy', 'restart', 'stop', 'agent-stop'), id, agent }),
);

test('letting units rest changes nothing that is recorded', async () => {
  let rested = 0;
  const agrees = async (steps) => {
    const team = new Story(brief('Z'));
    const monitors = [true, false].map((mayRest) => {
      const place = { root: team.root, home: new Scratch().root };
      const monitor = { place, store: Store.open(place) };
      monitor.start = () => {
        const engine = new Engine(place, configSchema.parse({ layouts: ['dispatch'] }));
        monitor.recorder = new Recorder(engine, monitor.store, { clock: () => team.now(), live: true });
        if (!mayRest) engine.workspace.attach(monitor.store);
      };
      monitor.start();
      return monitor;
    });
    for (const { kind, id, keys, agent } of steps) {
      const dated = { dispatched: team.ago('20m'), ...keys };
      if (kind === 'finish' || kind === 'lie')
        team.write(finished(id, { keys: dated, ...(kind === 'lie' && { artifact: null }) }));
      if (kind === 'dispatch') team.write(brief(id, dated));
      if (kind === 'mend') team.write({ [`out/${id}.md`]: words(9) });
      for (const name of kind === 'tidy' ? [`dispatch/done/${id}.json`, `out/${id}.md`] : [])
        fs.rmSync(team.path(name), { force: true });
      for (const { start, place } of monitors) {
        if (kind === 'restart') start();
        if (kind.endsWith('stop'))
          fileReceipt(place.home, {
            at: team.now(),
            kind: 'stop',
            event: 'Stop',
            ...(kind === 'stop' ? { unit: id } : { agent }),
          });
      }
      team.wait('10m');
      for (const { recorder } of monitors) await recorder.pass({ scan: 'all' });
      const [resting, awake] = monitors.map(({ store }) =>
        history(store).units.map(({ id, revisions }) => [id, revisions]),
      );
      expect(resting).toEqual(awake);
      rested += monitors[0].store.table('resting').values().length;
    }
    for (const { store } of monitors) store.close();
  };
  const numRuns = 60;
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), agrees), { seed: 74, numRuns });
  expect(rested).toBeGreaterThan(numRuns);
});
