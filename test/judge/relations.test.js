import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../../src/workspace/overlaps.js';
import { brief, finished, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

test('a chain breaks only after its time, and is whole again when the follow-up comes', async () => {
  const team = new Scenario(finished('A', { keys: { next: 'checker' } }));
  expect(await team.wait('14m').look()).toEqual({ A: 'PASS' });
  expect(await team.wait('1m').look({})).toEqual({ A: 'PASS chain-break' });
  expect((await team.write(brief('B', { to: 'clerk', after: 'A' })).look()).A).toBe('PASS chain-break');
  expect((await team.write(brief('C', { to: 'Checker', after: ['Z', 'a'] })).look()).A).toBe('PASS');
  expect((await team.remove('dispatch/inbox/Checker').look()).A).toBe('PASS');
});

test('a unit that failed breaks no chain', async () => {
  const team = new Scenario(finished('A', { keys: { next: 'checker' }, artifact: null }), '1h');
  expect(await team.gists()).toEqual({ A: 'FAIL-silent-completion artifact-missing' });
});

test.each([
  ['two agents at once', { to: 'clerk', dispatched: '2026-03-02T08:10:00Z' }, 'PASS-with-anomaly boundary-unclear'],
  ['two agents in turn', { to: 'clerk', dispatched: '2026-03-02T08:45:00Z' }, 'PASS'],
  ['one agent twice', { to: 'Writer', dispatched: '2026-03-02T08:10:00Z' }, 'PASS'],
  ['a dispatch time that is unknown', { to: 'clerk' }, 'PASS'],
])('one artifact held by %s', async (_, keys, expected) => {
  const team = new Scenario(finished('A', { keys: { dispatched: '2026-03-02T08:00:00Z' } }), '30m');
  team.write({ ...finished('B', { keys: { ...keys, artifacts: ['./out/A.md'] } }), 'out/A.md': words(9) }, '5m');
  expect(await team.gists()).toEqual({ A: expected, B: expected });
});

test('a recipient is unknown only when agents are configured', async () => {
  const team = new Scenario({ ...brief('A', { to: 'wrtier' }), ...brief('B', { to: 'WRITER' }) });
  expect(await team.gists()).toEqual({ A: 'open', B: 'open' });
  expect(await team.write({ 'a7sus4.yaml': 'agents: [writer]' }).gists()).toEqual({
    A: 'open unknown-recipient',
    B: 'open',
  });
});

test('a reply or record with no brief is an orphan, until its brief comes', async () => {
  const team = new Scenario({ 'dispatch/outbox/Z.md': 'Balanced.\n', 'dispatch/done/Z.json': {} }, '1h');
  expect((await team.record()).findings.map(({ subject }) => subject)).toEqual([
    'dispatch/done/Z.json',
    'dispatch/outbox/Z.md',
  ]);
  expect((await team.write(brief('Z')).record()).findings).toEqual([]);
});

test('the sweep finds a rival for exactly the holds that a comparison of every pair does', () => {
  const hold = fc.record({
    agent: fc.constantFrom('a', 'b', 'c'),
    from: fc.nat(30),
    length: fc.integer({ min: 1, max: 10 }),
  });
  const property = fc.property(fc.array(hold, { maxLength: 12 }), (holds) => {
    const units = holds.map(({ agent, from, length }, key) => ({
      ...{ key: String(key), agent, dispatchedAt: from, dispatchedBy: from, to: from + length },
      statusReports: [{ at: from + length, latest: from + length }],
    }));
    const clash = (x, y) => x.agent !== y.agent && x.dispatchedAt < y.to && y.dispatchedAt < x.to;
    const rivals = overlaps(units, 0);
    for (const unit of units) {
      expect(rivals.has(unit.key) && clash(unit, rivals.get(unit.key))).toBe(units.some((other) => clash(unit, other)));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
