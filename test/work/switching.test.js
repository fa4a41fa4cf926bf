// Switching branches, stashing and rebasing reopen nothing, start no attempt and alert nobody.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { Store } from '../../src/store/store.js';
import { gists, withKeys, words } from '../support/files.js';
import { receiver } from '../support/live.js';
import { eventually } from '../support/scratch.js';
import { liveProject, project } from './support.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const item = (id, status, body = 'Write it.') => ({
  [`board/${id}.md`]: withKeys({ to: 'writer', status, artifacts: [`docs/${id}.md`] }, body),
});
const written = (id) => ({ [`docs/${id}.md`]: words(20, id) });

function override(team, key) {
  const store = Store.open(team.place);
  store.db.transaction(() =>
    store.units.decide(key, { kind: 'override', verdict: 'PASS', reason: 'Mailed.' }, team.now()),
  );
  store.close();
}

/** What a person would notice: each unit's revisions, and the findings of an audit on the whole team. */
async function record(team) {
  await team.pause().look();
  const { units, findings } = await team.wait('1m').record();
  const audit = await team.audit();
  expect(gists(audit)).toMatchObject(gists({ units }));
  return {
    units: units.map(({ id, attempt, revisions, decision }) => [id, attempt, revisions.length, decision?.verdict]),
    findings: [...findings, ...audit.findings].filter(({ action }) => action === 'fix-now').map(({ code }) => code),
  };
}

/** A board with a pass, an overridden FAIL, a FAIL, a failure, a stall and work in flight. `save` puts the later state in git. */
async function busyBoard(save, config = []) {
  const ids = ['passed', 'overridden', 'failed', 'blocked', 'stalled', 'going'];
  const team = project();
  for (const setting of config) team.git(['config', ...setting]);
  team.commit('Hand out', Object.assign({}, ...ids.map((id) => item(id, 'to do')))).git('branch old');
  await team.look();
  await team.edit(item('stalled', 'doing')).look();
  team.wait('2h').edit({
    ...{ ...item('passed', 'done'), ...written('passed'), ...item('overridden', 'done'), ...item('failed', 'done') },
    ...{ ...item('blocked', 'blocked'), ...item('going', 'doing'), ...item('later', 'doing') },
  });
  await save(team).wait('1m').look();
  override(team, 'board:overridden');
  expect(await team.look()).toMatchObject({ passed: 'PASS', failed: MISSING, stalled: 'stalled stalled' });
  return team;
}
const commitAll = (team) => team.git('add -A').git('commit -m Work');

const TRIPS = {
  'an older branch': [commitAll, (team) => team.git('switch old'), (team) => team.git('switch main')],
  'an older commit': [commitAll, (team) => team.git('checkout HEAD~2'), (team) => team.git('switch main')],
  'a stash': [(team) => team, (team) => team.git('stash -u'), (team) => team.git('stash pop')],
  'a stash of tracked files': [(team) => team, (team) => team.git('stash'), (team) => team.git('stash pop')],
  'a rebase that stops': [
    (team) => commitAll(team.commit('Notes', { 'notes.md': words(9) })),
    (team) => expect(() => team.git('rebase --exec false old')).toThrow() ?? team.git('status'),
    (team) => team.git('rebase --abort'),
  ],
  'a rebase that stashes': [
    (team) => team.commit('Notes', { 'notes.md': words(9) }),
    (team) => expect(() => team.git('rebase --autostash --exec false old')).toThrow() ?? team.git('status'),
    (team) => team.git('rebase --continue'),
  ],
};

describe.for(Object.entries(TRIPS))('going to %s and back', ([, [save, leave, comeBack]]) => {
  test('changes nothing on record', async () => {
    const team = await busyBoard(save);
    const before = await record(team);
    leave(team);
    expect(await record(team.git('status'))).toEqual(before);
    expect(await record(comeBack(team))).toEqual(before);
    expect(await record(team.restart())).toEqual(before);
  });
});

test('nor does a trip that the monitor does not see, or one in which it restarts', async () => {
  const team = await busyBoard(commitAll);
  const before = await record(team);
  expect(await record(team.git('switch old').git('switch main'))).toEqual(before);
  expect(await record(team.restart().git('switch old'))).toEqual(before);
  expect(await record(team.restart().git('switch main'))).toEqual(before);
});

test('nor one in which git converts line ends', async () => {
  const team = await busyBoard(commitAll, [['core.autocrlf', 'true']]);
  const before = await record(team);
  for (const branch of ['old', 'main', 'old', 'main'])
    expect(await record(team.git(['switch', branch]))).toEqual(before);
});

test('work in flight still stalls on time while the root is on an older branch', async () => {
  const team = project().commit('Hand out', item('A', 'doing')).git('branch old').wait('1d');
  await team.commit('Note', item('A', 'doing', 'Write it. Halfway.')).look();
  expect(await team.wait('50m').git('switch old').look()).toEqual({ A: 'open' });
  expect(await team.wait('11m').look({})).toEqual({ A: 'stalled stalled' });
  expect(await team.git('switch main').pause().look()).toEqual({ A: 'stalled stalled' });
});

test('stashing a draft neither brings a stall on nor puts it off', async () => {
  const team = project().commit('Hand out', item('A', 'doing'));
  await team.wait('50m').edit({ 'docs/A.md': '# Outline\n' }).look();
  expect(await team.wait('30m').git('stash -u').look()).toEqual({ A: 'open' });
  expect(await team.pause().git('stash pop').look()).toEqual({ A: 'open' });
  expect(await team.wait('31m').look({})).toEqual({ A: 'stalled stalled' });
});

test('an older branch brings back no brief that was removed', async () => {
  const team = project()
    .commit('Hand out', { ...item('A', 'doing'), ...item('B', 'doing') })
    .git('branch old');
  await team.git('rm board/A.md').git('commit -m Drop').look();
  await team.git('rm board/B.md').git('commit -m Drop').look();
  expect(await team.wait('1d').look()).toEqual({ B: 'withdrawn' });
  await team.git('switch old').look();
  expect(await team.wait('2h').look()).toEqual({ B: 'withdrawn' });
});

test('nor one that could not be read', async () => {
  const team = project().commit('Hand out', { 'board/A.md/task.txt': words(9), 'board/B.md': Buffer.from([0xff]) });
  await team.git('branch old').look();
  await team.git('rm -r board').git('commit -m Drop').look();
  const before = await team.wait('1m').look();
  expect(before).toEqual({ A: 'withdrawn', B: 'withdrawn' });
  await team.git('switch old').look();
  expect(await team.wait('1m').look()).toEqual(before);
});

test("an earlier attempt's record is no claim when git writes it again, but is when the agent does", async () => {
  const team = project()
    .git('branch old')
    .handOut('T-1', 'Plan it.', { dispatched: undefined, artifacts: ['plan.md'] });
  await team.claim('T-1').commitPaperwork().wait('1m').look();
  await team.move('dispatch/archive/T-1.md', 'dispatch/inbox/coder/T-1.md').commitPaperwork().look();
  for (const branch of ['old', 'main']) await team.pause().git(['switch', branch]).look();
  expect((await team.wait('1m').record()).units).toMatchObject([{ attempt: 2, state: 'open' }]);
  await team.git('switch old').git('switch main').look();
  team.wait('1s').write({ 'plan.md': words(20), 'dispatch/done/T-1.json': team.read('dispatch/done/T-1.json') });
  expect((await team.record()).units[0].claimedAt).toBe(team.ago('0s'));
});

describe('a tick that is only on a branch', () => {
  const tasks = (one, two, more = '') => ({
    'specs/cart/tasks.md': `- [${one}] T001 Create docs/one.md\n- [${two}] T002 Create docs/two.md\n${more}`,
  });
  const attempts = async (team) => (await team.wait('1m').record()).units.map(({ attempt, state }) => [attempt, state]);
  async function ticked() {
    const team = project().commit('Plan', tasks(' ', ' ')).git('switch -c side');
    await team.commit('One', { ...tasks('x', ' '), ...written('one') }).look();
    return team.git('switch main');
  }

  test('stands while the file goes on changing on the main branch, and when the branch is deleted', async () => {
    const team = await ticked();
    expect(await attempts(team.commit('Two', { ...tasks(' ', 'x', '\nNotes.\n'), ...written('two') }))).toEqual([
      [1, 'judged'],
      [1, 'judged'],
    ]);
    expect(await attempts(team.git('branch -D side').restart())).toEqual([
      [1, 'judged'],
      [1, 'judged'],
    ]);
  });

  test('is really undone once a squash has brought it to the main branch', async () => {
    const team = (await ticked()).git('merge --squash side').git('commit -m One');
    await team.look();
    expect((await attempts(team.commit('Undo', tasks(' ', ' '))))[0]).toEqual([2, 'open']);
  });
});

describe('the team itself can still reopen an item', () => {
  test.for([
    ['by undoing an edit', (team) => team],
    ['that a stash still has as finished', (team) => team.git('stash -u').git('stash apply'), 'Write it. Too short.'],
    [
      'that another branch has as finished',
      (team) =>
        commitAll(team)
          .git('branch side')
          .git('switch side')
          .commit('Notes', { 'notes.md': words(9) })
          .git('switch main'),
    ],
  ])('%s', async ([, then, body]) => {
    const team = project().commit('Hand out', item('A', 'doing'));
    await then(team.edit({ ...item('A', 'done'), ...written('A') })).look();
    const { units } = await team.edit(item('A', 'doing', body)).record();
    expect(units).toMatchObject([{ attempt: 2, state: 'open' }]);
  });
});

test('a claim on a branch that is behind is judged', async () => {
  const team = project().commit('Hand out', item('A', 'to do')).git('branch side');
  await team.commit('Start', item('A', 'doing')).look();
  await team.git('switch side').look();
  await team.edit(item('A', 'done')).look();
  expect(await team.wait('1m').look()).toEqual({ A: MISSING });
});

test('nothing is recorded from a checkout that git is still writing', async () => {
  const team = project().commit('Work', { ...item('A', 'done'), ...written('A') });
  await team.look();
  team.edit(item('A', 'doing'));
  fs.writeFileSync(team.path('.git/index.lock'), '');
  expect(await team.look()).toEqual({ A: 'PASS' });
  expect(await team.remove('.git/index.lock').pause().look({})).toEqual({ A: 'open' });
});

describe('what arrives by a pull', () => {
  const BRIEF = { 'handoff/inbox/T-1.md': '# T-1\n\nUpdate `docs/guide.md`. Reply at handoff/outbox/T-1-report.md.\n' };

  test.for([
    ['long', '3h'],
    ['just', '1s'],
  ])('is neither stalled nor stale, when it was committed %s before', async ([, age]) => {
    const team = project({ 'handoff/inbox/.gitkeep': '', 'docs/guide.md': words(9) }).git('clone . ../agent');
    team.commit('T-1: Extend the guide', { 'docs/guide.md': words(30) }, '../agent').wait('1m');
    await team.look();
    team.commit('Brief', BRIEF, '../agent').git('switch -c work', '../agent');
    team.move('../agent/handoff/inbox/T-1.md', '../agent/handoff/done/T-1.md').git('add -A', '../agent');
    team
      .write({ '../agent/handoff/outbox/T-1-report.md': words(30) })
      .git('add -A', '../agent')
      .git('commit -m Report', '../agent');
    await team.wait(age).look({});
    expect(await team.git('pull --ff-only ../agent main').look()).toEqual({ 'T-1': 'open' });
    await team.pause().git('pull --ff-only ../agent work').look();
    expect(await team.wait('1m').look()).toEqual({ 'T-1': 'PASS' });
  });
});

test('a real monitor notifies nothing during `rebase --exec`, switches and stashes', async () => {
  const hook = await receiver();
  const team = liveProject({ layouts: ['board'], notify: { webhook: hook.url } });
  team.commit('Hand out', { ...item('A', 'doing'), ...item('B', 'doing') }).git('branch old');
  team.commit('Notes', { 'notes.md': words(9) }).commit('A', { ...item('A', 'done'), ...written('A') });
  await (await team.commit('B', item('B', 'done')).up()).shows({ A: 'PASS', B: MISSING });
  await eventually(() => expect(hook.told()).toEqual(['opened B']));
  const isBehind = () => team.fromStore(history).units[1].notes.length > 0;
  expect(() => team.git('rebase --force-rebase --exec false old')).toThrow();
  await eventually(() => expect(isBehind()).toBe(true));
  team.git('rebase --abort').git('rebase --force-rebase --exec true old').git('switch old').git('switch main');
  await eventually(() => expect(isBehind()).toBe(false));
  await team.edit({ ...item('C', 'blocked') }).shows({ C: 'reported-failure reported-failure' });
  await eventually(() => expect(hook.told()).toEqual(['opened B', 'opened C']));
  expect(team.fromStore(history).units.map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
});
