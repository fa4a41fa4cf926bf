import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder } from '../../src/engine/recorder.js';
import { configSchema } from '../../src/config/schema.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { FAILED } from '../support/live.js';
import { Scenario } from '../support/scenario.js';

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
  const team = new Scenario({ ...finished('A'), ...finished('B', { artifact: 'TODO\n' }), ...brief('C') }, '5m');
  const before = await team.look();
  expect(await opened(team, () => team.restart().look())).toEqual(['dispatch/inbox/writer/C.md']);
  expect(await team.look()).toEqual(before);
});

test('what changed while the monitor was down wakes its unit', async () => {
  const team = new Scenario({ ...finished('A'), ...finished('B', { artifact: null }) }, '5m');
  expect(await team.look()).toEqual({ A: 'PASS', B: FAILED });
  team.restart().write({ 'out/B.md': words(9), 'dispatch/done/A.json': { status: 'failed', reason: 'No access.' } });
  expect(await team.wait('5s').look()).toEqual({ A: 'reported-failure reported-failure', B: 'PASS' });
});

test('other settings have every unit judged again', async () => {
  const team = new Scenario(finished('A'), '5m');
  await team.look();
  team.restart().write({ 'a7sus4.yaml': { agents: ['clerk'] } });
  expect(await team.look()).toEqual({ A: 'PASS unknown-recipient' });
});

test('other rules have every unit judged again', async () => {
  const team = new Scenario(finished('A'), '5m');
  const pass = () => opened(team, () => team.restart().look());
  await pass();
  expect(await pass()).toEqual([]);
  team.rulesVersion = 'a later release';
  expect(await pass()).toContain('dispatch/archive/A.md');
  expect(await pass()).toEqual([]);
});

test('asking for all units gives those that rest too', async () => {
  const team = new Scenario({ ...finished('A'), ...brief('B') }, '5m');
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
  const team = new Scenario();
  const now = new Date();
  team.write(finished('A'));
  fs.utimesSync(team.path('dispatch/done/A.json'), now, now);
  await team.look();
  expect(await opened(team, () => team.restart().look())).toContain('dispatch/done/A.json');
});
