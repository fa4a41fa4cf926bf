import { expect, test } from 'vitest';
import { brief, finished, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

test('a missing artifact has until the grace has passed, and the next check is stated', async () => {
  const team = new Scenario(finished('A', { artifact: null }));
  expect((await team.wait('29s').audit()).units[0]).toMatchObject({
    state: 'open',
    nextCheckAt: '2026-03-02T09:00:30.250Z',
  });
  expect(await team.wait('1s').gists()).toEqual({ A: 'FAIL-silent-completion artifact-missing' });
});

test('a unit with every signal in place is judged at once, even if it deviates', async () => {
  const team = new Scenario({
    ...finished('A'),
    ...finished('B', { keys: { words: 900 } }),
    ...finished('C', { reply: null }),
  });
  expect(await team.gists()).toEqual({ A: 'PASS', B: 'PASS-with-deviation length-under', C: 'open' });
});

test('grace runs from the time that the record states', async () => {
  const team = new Scenario(finished('A', { artifact: null, record: { finishedAt: '2026-03-02T08:50:00Z' } }));
  expect(await team.gists()).toEqual({ A: 'FAIL-silent-completion artifact-missing' });
});

test('silence stalls a unit, and any change to its files holds that off', async () => {
  const team = new Scenario({ ...brief('A'), ...brief('B') });
  team.wait('50m').write({ 'out/B.md': '# Ledger\n' });
  const { units } = await team.wait('10m').audit();
  expect(units.map(({ state }) => state)).toEqual(['stalled', 'open']);
  expect(units[0].reason).toContain('no sign that the brief was ever picked up');
  expect((await team.wait('50m').audit()).units[1].reason).toContain('It was picked up');
});

test('a deadline, as a duration or a time, replaces the stall of silence', async () => {
  const team = new Scenario();
  const dispatched = team.ago('0s');
  team.write({
    ...brief('A', { dispatched, deadline: '20m' }),
    ...brief('B', { dispatched, deadline: '2026-03-02T15:00:00Z' }),
  });
  team.wait('19m').write({ 'out/A.md': '# Ledger\n' });
  expect(await team.wait('1m').gists()).toEqual({ A: 'stalled stalled', B: 'open' });
  expect((await team.wait('5h').gists()).B).toBe('open');
  expect((await team.wait('1h').gists()).B).toBe('stalled stalled');
});

test('sound work that nobody claims is judged when it would stall, and passes once claimed', async () => {
  const team = new Scenario(finished('A', { record: null }));
  expect(await team.wait('59m').look()).toEqual({ A: 'open' });
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS-with-deviation hook-not-fired' });
  expect(await team.write({ 'dispatch/done/A.json': '' }).wait('1s').look()).toEqual({ A: 'PASS' });
});

test('a refused unit never stalls, and a degraded one does', async () => {
  const team = new Scenario(brief('A', { signals: [] }), '9d');
  expect(await team.gists()).toEqual({ A: 'open' });
  expect(await team.write({ 'a7sus4.yaml': 'belowFloor: degrade' }).gists()).toEqual({ A: 'stalled stalled' });
});

test('a unit that expects no claim is judged when its deliverable is there and fresh', async () => {
  const team = new Scenario({ 'out/A.md': words(20) }, '1d');
  team.write(brief('A', { signals: [], dispatched: team.ago('0s') }));
  expect(await team.gists()).toEqual({ A: 'open' });
  expect(
    await team
      .wait('1m')
      .write({ 'out/A.md': words(30) })
      .gists(),
  ).toEqual({ A: 'PASS' });
});

test('with no claim to expect, a skeleton is work in progress until it is abandoned', async () => {
  const team = new Scenario({ ...brief('A', { signals: [] }), 'out/A.md': '# Ledger\n\n## Totals\n' });
  expect(await team.wait('59m').gists()).toEqual({ A: 'open' });
  expect(await team.wait('1m').gists()).toEqual({ A: 'FAIL-silent-completion artifact-hollow' });
});

test('a monitor waits for a half-written record before calling it unreadable', async () => {
  const team = new Scenario(finished('A', { record: null }));
  await team.look();
  expect(await team.write({ 'dispatch/done/A.json': '{"status": "do' }).look()).toEqual({ A: 'open' });
  expect(await team.wait('5s').look({})).toEqual({ A: 'unverifiable unreadable' });
  expect(await team.write({ 'dispatch/done/A.json': {} }).look()).toEqual({ A: 'PASS' });
});

test('a monitor does not take a record that has only just been opened for a claim', async () => {
  const team = new Scenario(finished('A', { record: null }));
  await team.look();
  expect(await team.write({ 'dispatch/done/A.json': '' }).look()).toEqual({ A: 'open' });
  team.wait('10ms').write({ 'dispatch/done/A.json': { status: 'failed' } });
  expect((await team.record()).units[0].revisions.map(({ state }) => state)).toEqual(['open', 'reported-failure']);
});
