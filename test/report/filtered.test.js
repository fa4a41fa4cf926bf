import { expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { unitPage } from '../../src/report/unit-page.js';
import { brief, finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const shared = async (team, request, options) =>
  (await open(team.root, options).auditToShare({ now: team.now(), ...request })).snapshot;

test("a report on one agent holds no other's attempt on a unit that was reassigned", async () => {
  const team = new Scenario(finished('T-1', { artifact: null, keys: { to: 'builder' } }), '1h');
  await team.record();
  await team
    .wait('1h')
    .write(finished('T-1', { keys: { attempt: 2 }, record: { attempt: 2 } }))
    .record();

  const whole = await shared(team, {});
  expect(JSON.stringify(unitPage(whole.data.units[0], whole.details[0]))).toContain('attempt 1, with builder');
  const filtered = await shared(team, { agents: ['writer'] });
  expect(filtered.details[0].revisions.map(({ attempt }) => attempt)).toEqual([2]);
  expect(JSON.stringify(filtered)).not.toMatch(/builder|FAIL|does not exist/);
});

test.for(['B-7', 'ledger', '12', 'a (1)'])('a shared file does not name the unit %s, or its agent', async (id) => {
  const team = new Scenario();
  const keys = { dispatched: team.ago('1h'), artifacts: [{ path: 'out/both.md', words: '20-30' }] };
  team.write({ ...finished('W', { keys }), ...brief(id, { ...keys, to: 'builder' }), 'out/both.md': words(12) }, '10m');
  await team.record();
  const filtered = await shared(team, { agents: ['writer'] });
  expect(filtered.data.units[0].findings.map(({ message }) => message)).toEqual([
    'writer held out/both.md while another agent held it too, for another unit.',
    expect.stringContaining('has 12 words'),
  ]);
  expect(JSON.stringify(filtered)).not.toContain(`for ${id}`);
  expect(JSON.stringify(filtered)).not.toContain('builder');
});

test('a finding on the team keeps no path of a brief that is left out', async () => {
  const item = (to) => withKeys({ status: 'shipped', to });
  const team = new Scenario({ 'board/W-1.md': item('writer'), 'board/B-1.md': item('builder') }, '1h');
  const filtered = JSON.stringify(await shared(team, { agents: ['writer'] }));
  expect(filtered).toContain('status-unknown');
  expect(filtered).not.toContain('B-1');
});

test('a report on one layout says so, and leaves out the review of the whole team', async () => {
  const team = new Scenario(
    { ...finished('T-1', { artifact: null }), 'board/B-1.md': withKeys({ status: 'done' }) },
    '1h',
  );
  await team.record();
  await open(team.root).review(0, team.now());
  expect((await shared(team, {})).reviews).toHaveLength(1);
  const filtered = await shared(team, {}, { layout: 'board' });
  expect(filtered.scope).toBe('in the board layout');
  expect(JSON.stringify(filtered)).not.toContain('T-1');
});

test('a unit is in the report of each of its assignees', async () => {
  const team = new Scenario({ 'board/B-1.md': withKeys({ status: 'to do', assignee: ['ana', 'bo'] }) });
  expect((await shared(team, { agents: ['Bo'] })).data.units.map(({ id }) => id)).toEqual(['B-1']);
});
