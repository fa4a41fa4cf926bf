import { expect, test } from 'vitest';
import { simulate } from './simulation.js';

const SEEDS = 60;
const MUST_HAPPEN = [
  ...['dispatch unit', 'board unit', 'council unit', 'handoff unit', 'missing', 'hollow', 'stale', 'late', 'stall'],
  ...['partial write', 'rename', 're-dispatch', 'event lost', 'event doubled', 'event delayed', 'crash'],
  ...['clock jump forward', 'clock jump back', 'change during a look', 'notification'],
];

test('the invariants hold for scripted teams with every kind of fault', { timeout: 300_000 }, async () => {
  const happened = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) for (const what of Object.keys(await simulate(seed))) happened.add(what);
  expect([...happened]).toEqual(expect.arrayContaining(MUST_HAPPEN));
});

test('a seed plays the same way every time', async () => {
  expect(await simulate(7)).toEqual(await simulate(7));
});
