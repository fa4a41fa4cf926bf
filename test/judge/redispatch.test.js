// When an attempt begins, for briefs that do not say.
import { describe, expect, test } from 'vitest';
import { brief, finished, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const STALE = 'FAIL-silent-completion artifact-stale';
const [INBOX, ARCHIVE] = ['dispatch/inbox/writer/A.md', 'dispatch/archive/A.md'];
const EMPTY = { 'a7sus4.yaml': 'layouts: dispatch' };
const claim = (record = {}) => ({ 'dispatch/outbox/A.md': 'Balanced again.\n', 'dispatch/done/A.json': record });
const only = async (team, pass) => (await team.record(pass)).units[0];

test('a deadline runs from when the brief came, and not from the scan before', async () => {
  const team = new Scenario(EMPTY);
  await team.look();
  await team.wait('9m').look({});
  expect(await team.write(brief('A', { deadline: '5m' })).look()).toEqual({ A: 'open' });
  expect(await team.restart().wait('299s').look()).toEqual({ A: 'open' });
  expect(await team.wait('1s').look({})).toEqual({ A: 'stalled stalled' });
});

test.for([{}, { deadline: '5m' }])(
  'an old draft that is moved into the inbox does not stall on arrival (%o)',
  async (keys) => {
    const team = new Scenario({ ...EMPTY, 'draft.md': brief('A', keys)[INBOX] }, '3d');
    await team.look();
    expect(await team.move('draft.md', INBOX).look()).toEqual({ A: 'open' });
    expect(await team.wait('1h').look({})).toEqual({ A: 'stalled stalled' });
  },
);

test('a brief that came while the monitor was down is as old as it looks', async () => {
  const team = new Scenario(EMPTY);
  await team.look();
  expect(await team.restart().wait('3d').write(brief('A'), '2d').look()).toEqual({ A: 'stalled stalled' });
});

describe('a second attempt, with no scan since before the first', () => {
  async function secondAttempt(between = () => {}) {
    const team = new Scenario(EMPTY);
    const write = (files) => team.write(files).look({ paths: Object.keys(files) });
    await team.look();
    await write(brief('A', { attempt: 1, signals: ['done'] }));

    expect(await write({ 'out/A.md': words(20), 'dispatch/done/A.json': { attempt: 1 } })).toEqual({ A: 'PASS' });
    between(team.wait('5s'));
    team.wait('5s');
    await write(brief('A', { attempt: 2, signals: ['done'] }));
    await write({ 'dispatch/done/A.json': { attempt: 2 } });
    return team.wait('1m').look({});
  }

  test('fails if it changes nothing', async () => expect(await secondAttempt()).toEqual({ A: STALE }));

  test('passes on a change since the verdict', async () =>
    expect(await secondAttempt((team) => team.write({ 'out/A.md': words(30) }))).toEqual({ A: 'PASS' }));
});

describe('a brief that is put back in the inbox', () => {
  const moved = (team) => team.move(ARCHIVE, INBOX);
  const copied = (team) => team.write({ [INBOX]: team.read(ARCHIVE) });

  test.for([
    ['moved, after a FAIL', moved, { artifact: null }],
    ['copied, after a FAIL', copied, { artifact: null }],
    ['moved, after a failure', moved, { record: { status: 'blocked' } }],
    ['moved, though it states its attempt', moved, { artifact: null, keys: { attempt: 1 }, record: { attempt: 1 } }],
    [
      'moved, though it states a deadline that has passed',
      moved,
      { artifact: null, keys: { dispatched: '2026-03-01T09:00:00Z', deadline: '2h' } },
    ],
  ])('starts an attempt: %s', async ([, putBack, options]) => {
    const team = new Scenario(finished('A', options), '5h');
    await team.look();
    await putBack(team).look();
    expect(await only(team.restart().wait('5m'))).toMatchObject({ attempt: 2, state: 'open' });
    team.write({ 'out/A.md': words(30), ...claim(options.keys) }).move(INBOX, ARCHIVE);
    expect(await only(team.wait('1m'))).toMatchObject({ attempt: 2, verdict: 'PASS' });
  });

  test('fails again if nothing is done about it', async () => {
    const team = new Scenario(finished('A', { artifact: null }), '5h');
    await team.look();
    await moved(team).look();
    await team.wait('1m').write(claim()).move(INBOX, ARCHIVE).look();
    expect(await team.wait('1m').look()).toEqual({ A: MISSING });
  });

  test('after a pass needs new work if it was moved, and is a stray if it was copied', async () => {
    const team = new Scenario(finished('A'), '5h');
    await team.look();
    expect(await only(copied(team.wait('1s')))).toMatchObject({ attempt: 1, verdict: 'PASS' });
    await team.remove(INBOX).look();
    await moved(team.wait('1m')).look();
    await team.wait('1m').write(claim()).move(INBOX, ARCHIVE).look();
    expect(await team.wait('1m').look()).toEqual({ A: STALE });
  });

  test('is no longer claimed by its copy in the archive, where the move is the claim', async () => {
    const text = 'Write the plan to plan.md.\n';
    const team = new Scenario({ 'handoff/done/T-1.md': text }, '5h');
    await team.look();
    await team.write({ 'handoff/inbox/T-1.md': text }).look();
    expect(await only(team.wait('5m'))).toMatchObject({ attempt: 2, state: 'open' });
    team.write({ 'plan.md': words(20) }).move('handoff/inbox/T-1.md', 'handoff/done/T-1.md');
    expect(await only(team.wait('1m'))).toMatchObject({ attempt: 2, verdict: 'PASS' });
  });
});

describe('a stray copy of an archived brief that comes and goes', () => {
  const ASKS = 'Write the plan to plan.md. Reply at handoff/outbox/T-1-report.md.\n';
  const DONE = { 'handoff/archive/T-1/task.md': `${ASKS}\nDone.\n`, 'handoff/outbox/T-1-report.md': words(30) };
  const comesAndGoes = async (team) => {
    await team.wait('1m').write({ 'handoff/inbox/T-1.md': ASKS }).look();
    await team.wait('1m').restart().remove('handoff/inbox/T-1.md').look();
    return only(team.wait('1m'));
  };

  test('leaves a pass as it was', async () => {
    const team = new Scenario({ ...DONE, 'plan.md': words(20) }, '5h');
    await team.look();
    expect(await comesAndGoes(team.remove('plan.md'))).toMatchObject({ attempt: 1, verdict: 'PASS' });
    expect(await comesAndGoes(team)).toMatchObject({ attempt: 1, verdict: 'PASS' });
  });

  test('is a real attempt once it is archived, and the old reply does not answer it', async () => {
    const team = new Scenario({ ...DONE, 'plan.md': words(20) }, '5h');
    await team.look();
    await team.wait('1m').write({ 'handoff/inbox/T-1.md': ASKS }).look();
    await team.wait('1m').move('handoff/inbox/T-1.md', 'handoff/archive/T-1/task.md').look();
    expect(await team.wait('1m').look()).toEqual({ 'T-1': STALE });
  });
});
