import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Store } from '../../src/store/store.js';
import { finished, gists, withKeys, words } from '../support/files.js';
import { FAILED } from '../support/live.js';
import { Scenario } from '../support/scenario.js';

const outcomes = ({ units: [{ revisions }] }) => revisions.map(({ state, verdict }) => verdict ?? state);
const loseStore = (scenario) => scenario.restart().remove('agent-A7sus4/state');

test('a late file that is caught empty is not failed a second time', async () => {
  const scenario = new Scenario(finished('A', { artifact: null }), '1h');
  await scenario.record();
  await scenario.write({ 'out/A.md': '' }).record();
  const record = await scenario
    .wait('200ms')
    .write({ 'out/A.md': words(50) })
    .record();
  expect(outcomes(record)).toEqual(['FAIL-silent-completion', 'PASS']);
});

test('a file that is caught half written earns no deviation, unless it stays so', async () => {
  const keys = { artifacts: [{ path: 'out/A.md', words: '40-60' }] };
  const scenario = new Scenario(finished('A', { keys, artifact: words(10) }));
  expect(await scenario.look()).toEqual({});
  expect(await scenario.wait('1s').look({})).toEqual({ A: 'PASS-with-deviation length-under' });
});

test('a reply that comes after the pass, and is caught empty, fails nobody', async () => {
  const scenario = new Scenario(
    { 'handoff/done/A.md': withKeys({ artifacts: ['out/A.md'] }), 'out/A.md': words(50) },
    '1h',
  );
  await scenario.record();
  await scenario.write({ 'handoff/outbox/A-reply.md': '' }).record();
  scenario.wait('200ms').write({ 'handoff/outbox/A-reply.md': words(20) });
  expect(outcomes(await scenario.record())).toEqual(['PASS']);
});

test('a board item that was caught empty is not withdrawn when the next event is lost', async () => {
  const item = { 'board/a.md': withKeys({ status: 'doing', to: 'lead' }) };
  const scenario = new Scenario(item);
  await scenario.record();
  await scenario.write({ 'board/a.md': '' }).record({ paths: ['board/a.md'] });
  expect(await scenario.wait('1s').write(item).wait('10s').look({})).toEqual({ a: 'open' });
});

test('after the store is lost a pass stands, but not for a later claim', async () => {
  const scenario = new Scenario({ ...finished('A'), ...finished('B') }, '1h');
  await scenario.record();
  loseStore(scenario).remove('out').remove('dispatch/outbox/A.md').wait('1h');
  scenario.write({ 'dispatch/done/B.json': {} }, '5m');
  expect(await scenario.look()).toEqual({ A: 'PASS', B: FAILED });
  expect(await scenario.restart().wait('2h').look()).toEqual({ A: 'PASS', B: FAILED });
});

test(
  '`ack` keeps the verdict and `override` replaces it, until there is something new',
  { timeout: 180_000 },
  async () => {
    const scenario = new Scenario({ ...finished('A', { artifact: null }), ...finished('B', { artifact: null }) }, '1h');
    await scenario.record();
    expect((await scenario.run('ack', 'A', '--reason', 'sent again')).code).toBe(0);
    expect((await scenario.run('override', 'B', '--verdict', 'pass', '--reason', 'came by mail')).code).toBe(0);
    const decided = { A: FAILED, B: 'PASS artifact-missing' };
    expect(gists(await scenario.record())).toEqual(decided);
    expect(scenario.read('team-status')).toContain('Nothing is open');
    expect(scenario.read('audit-history/dispatch/B.md')).toMatch(/came by mail/);

    expect(await loseStore(scenario).look()).toEqual(decided);
    expect(scenario.read('team-status')).toContain('Nothing is open');

    scenario.write({
      'out/A.md': '',
      ...finished('B', { keys: { attempt: 2 }, artifact: null, record: { attempt: 2 } }),
    });
    expect(await scenario.wait('1m').look()).toEqual({ A: 'FAIL-silent-completion artifact-hollow', B: FAILED });
    expect(scenario.read('team-status').match(/\[[AB]\]/g)).toHaveLength(2);
  },
);

test('a folder that had long been still is listed again before a FAIL, once something has come into it', async () => {
  const team = new Scenario({ ...finished('A', { reply: null, keys: { artifacts: [] } }), ...finished('B') });
  // Only a folder that has not changed for two seconds is ever passed over.
  await sleep(2100);
  expect(await team.look()).toEqual({ A: 'open', B: 'PASS' });
  expect(await team.look({ scan: 'names' })).toEqual({ A: 'open', B: 'PASS' });
  team.write({ 'dispatch/outbox/A.md': words(9) });
  expect(await team.wait('1m').look({})).toEqual({ A: 'PASS', B: 'PASS' });
});

test('a first meeting that a wrong clock put in the future makes no baseline of what fails now', async () => {
  const team = new Scenario(finished('A'), '1h');
  await team.record();
  const store = Store.open(team.restart().place);
  store.meta.set('firstMetAt', team.now() + 1e10);
  store.close();
  await team.write(finished('B', { artifact: null }), '5m').record();
  expect(team.read('team-status')).toContain('[B]');
});

test.each([
  ['is withdrawn when its task goes on under another name', 'TASK-52-harden-the-ci', '# Harden CI', 'withdrawn'],
  ['stands when another task has its title', 'TASK-53-harden-the-ci', '# Harden CI', FAILED],
  ['stands when another task has its number', 'TASK-52-speed-up-ci', '# Speed up CI', FAILED],
])('the FAIL of a removed brief %s', async (_, id, heading, outcome) => {
  const [old, body] = ['handoff/archive/TASK-52-harden/task.md', 'Write `ci.md`.'];
  const scenario = new Scenario({ 'handoff/inbox/.gitkeep': '', [old]: `# Harden CI\n\n${body}` }, '1h');
  expect(await scenario.look()).toEqual({ 'TASK-52-harden': FAILED });
  scenario.remove(old);
  await scenario.write({ [`handoff/inbox/${id}.md`]: `${heading}\n\n${body}` }).record();
  expect(await scenario.wait('10s').look({})).toEqual({ 'TASK-52-harden': outcome, [id]: 'open' });
});
