import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { Recorder } from '../../src/engine/recorder.js';
import { configSchema } from '../../src/config/schema.js';
import { fileReceipt } from '../../src/evidence/hooks/receipt-files.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';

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
  fc.record({ kind: fc.constantFrom('fix', 'tidy', 'restart', 'stop', 'agent-stop'), id, agent }),
);

test('letting units rest changes nothing that is recorded', async () => {
  let rested = 0;
  const agrees = async (steps) => {
    const team = new Scenario(brief('Z'));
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
      if (kind === 'fix') team.write({ [`out/${id}.md`]: words(9) });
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
}, 180_000);
