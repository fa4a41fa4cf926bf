import { expect, test } from 'vitest';
import { brief, finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const STALE = 'FAIL-silent-completion artifact-stale';
const claim = (id) => ({ [`dispatch/outbox/${id}.md`]: 'Balanced.\n', [`dispatch/done/${id}.json`]: {} });
const NO_ARCHIVE = { signals: ['outbox', 'done'] };

test.each([
  ['its artifact is removed', (team) => team.remove('out/A.md')],
  ['its artifact is emptied', (team) => team.write({ 'out/A.md': '' })],
  ['its artifact outgrows the bounds', (team) => team.write({ 'out/A.md': words(900) })],
  ['its reply and record are cleared away', (team) => team.remove('dispatch/outbox').remove('dispatch/done')],
  ['its record is damaged', (team) => team.write({ 'dispatch/done/A.json': '{' })],
  ['all its files are removed', (team) => team.remove('dispatch').remove('out')],
  [
    'its brief is reworded',
    (team) => team.write({ 'dispatch/archive/A.md': `${team.read('dispatch/archive/A.md')}\nThanks.\n` }).remove('out'),
  ],
])('a recorded pass stands when %s', async (_, change) => {
  const team = new Scenario(finished('A', { keys: { words: '10-100' } }), '5m');
  await team.look();
  change(team.wait('1m'));
  expect(await team.wait('2h').look()).toEqual({ A: 'PASS' });
  expect(await team.gists()).toEqual({ A: 'PASS' });
  expect((await team.restart().record()).units[0].revisions).toHaveLength(1);
});

test('a recorded pass stands when the same brief comes to be read differently', async () => {
  const layout = (prose) => ({
    'a7sus4.yaml': `layouts: [{ name: own, briefs: in/<id>.md, replies: out/<id>.md, prose: ${prose} }]`,
  });
  const team = new Scenario(
    { ...layout(false), 'in/A.md': 'Write the totals to totals.md.\n', 'out/A.md': 'Balanced.\n' },
    '5m',
  );
  await team.look();
  expect(await team.restart().write(layout(true)).look()).toEqual({ A: 'PASS' });
  expect(await team.restart().look()).toEqual({ A: 'PASS' });
});

test('a late deliverable supersedes a FAIL, step by step, and every step stays on record', async () => {
  const team = new Scenario(finished('A', { artifact: null, keys: { words: '40-60' } }), '5m');
  await team.look();
  for (const text of ['TODO\n', words(5), words(50)]) await team.wait('1m').write({ 'out/A.md': text }, '2s').look();
  const [{ revisions }] = (await team.record()).units;
  expect(revisions.map(({ findings }) => findings[0]?.code)).toEqual([
    'artifact-missing',
    'artifact-hollow',
    'length-under',
    undefined,
  ]);
});

test('a deviation does not become a FAIL when its file is later removed', async () => {
  const team = new Scenario(finished('A', { keys: { words: 900 } }), '5m');
  await team.look();
  expect(await team.remove('out/A.md').wait('5m').look()).toEqual({ A: 'PASS-with-deviation length-under' });
});

test('each deliverable is settled on its own', async () => {
  const team = new Scenario(finished('A', { keys: { artifacts: ['out/A.md', 'out/late.md'] } }), '5m');
  expect(await team.look()).toEqual({ A: MISSING });
  expect(
    await team
      .remove('out/A.md')
      .write({ 'out/late.md': words(9) })
      .look(),
  ).toEqual({ A: 'PASS' });
});

test('fixing the artifact leaves a missing reply to be reported', async () => {
  const team = new Scenario(finished('A', { artifact: null, reply: null }), '5m');
  await team.look();
  expect(await team.write({ 'out/A.md': words(9) }, '2s').look()).toEqual({ A: 'PASS-with-deviation signal-missing' });
});

test('a brief that asks for more is judged afresh, after a new grace', async () => {
  const team = new Scenario(finished('A'), '5m');
  await team.look();
  team.write({ 'dispatch/archive/A.md': withKeys({ to: 'writer', artifacts: ['out/A.md', 'out/more.md'] }) });
  expect(await team.look()).toEqual({ A: 'open' });
  expect(await team.wait('30s').look({})).toEqual({ A: MISSING });
});

test("a new attempt does not inherit the last one's record, however soon it follows", async () => {
  const team = new Scenario(finished('A', { artifact: null }), '5m');
  await team.look();
  const { units } = await team
    .write(brief('A', { attempt: 2 }))
    .wait('5m')
    .record();
  expect(units[0]).toMatchObject({ state: 'open', attempt: 2 });
  team.write({ 'out/A.md': words(9), ...claim('A') }).move('dispatch/inbox/writer/A.md', 'dispatch/archive/A.md');
  expect(await team.look()).toEqual({ A: 'PASS' });
});

test('the agent is remembered when only its inbox named it', async () => {
  const team = new Scenario({ 'dispatch/inbox/clerk/A.md': 'Reconcile the ledger.\n' });
  await team.look();
  team.move('dispatch/inbox/clerk/A.md', 'dispatch/archive/A.md').write(claim('A'));
  expect((await team.record()).units[0]).toMatchObject({ verdict: 'PASS', agent: 'clerk' });
});

test('with no stated dispatch, the last look at which the brief was absent dates it', async () => {
  const team = new Scenario({ 'a7sus4.yaml': 'layouts: dispatch', 'out/A.md': words(20) }, '1d');
  await team.look();
  await team.wait('1m').write(brief('A', NO_ARCHIVE)).look();
  expect(await team.write(claim('A')).wait('1m').look()).toEqual({ A: STALE });
});

test('that look dates nothing if the unit was first seen already claimed', async () => {
  const team = new Scenario({ 'a7sus4.yaml': 'layouts: dispatch', 'out/A.md': words(20) }, '1d');
  await team.look();
  expect(
    await team
      .write({ ...brief('A', NO_ARCHIVE), ...claim('A') })
      .wait('1m')
      .look(),
  ).toEqual({ A: 'PASS' });
});

test('content seen before the dispatch is stale whatever its mtime, even across a restart', async () => {
  const team = new Scenario(finished('A'), '5m');
  await team.look();
  team
    .restart()
    .wait('1h')
    .write(brief('B', { ...NO_ARCHIVE, artifacts: ['out/A.md'], dispatched: team.ago('0s') }));
  team.wait('1m').write({ 'out/A.md': team.read('out/A.md'), ...claim('B') });
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS', B: STALE });
});

test('an old draft moved into place while the monitor watched is a delivery', async () => {
  const team = new Scenario({ 'draft.md': words(20) }, '1d');
  await team.write(brief('A', { ...NO_ARCHIVE, dispatched: team.ago('0s') })).look();
  team.wait('1m').move('draft.md', 'out/A.md').write(claim('A'));
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS' });
});

test('a dispatch time that was in the future stays ignored once the brief has been touched', async () => {
  const team = new Scenario(brief('A', { ...NO_ARCHIVE, dispatched: '2026-03-02T09:30:00Z' }));
  await team.look();
  team.wait('5m').write({ 'out/A.md': words(9) });
  team.wait('40m').write({ 'dispatch/inbox/writer/A.md': team.read('dispatch/inbox/writer/A.md'), ...claim('A') });
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS' });
});

test('an open unit whose brief is removed is withdrawn, and the work-log says so', async () => {
  const team = new Scenario(brief('A'));
  await team.look();
  expect(await team.remove('dispatch/inbox/writer/A.md').look()).toEqual({ A: 'open' });
  expect(await team.wait('5s').look({})).toEqual({ A: 'withdrawn' });
  expect(team.read('agent-A7sus4/work-log')).toMatch(/`A`.*withdrawn.*was removed/);
});

test('a brief that is damaged after a pass is reported, and undoes nothing', async () => {
  const team = new Scenario(finished('A'), '5m');
  const sound = team.read('dispatch/archive/A.md');
  await team.look();
  team.remove('out').write({ 'dispatch/archive/A.md': '---\nto: writer\nartifacts: [{}]\n---\n' });
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS unreadable' });
  expect(await team.write({ 'dispatch/archive/A.md': sound }).look()).toEqual({ A: 'PASS' });
});

test('a FAIL is never given on the word of events alone', async () => {
  const team = new Scenario(brief('A', { ...NO_ARCHIVE, artifacts: undefined }));
  await team.look();
  team.write(claim('A')).wait('1m');
  expect(await team.look({ paths: ['dispatch/done/A.json'] })).toEqual({ A: 'PASS' });
});
