import { expect, test } from 'vitest';
import { finished } from '../support/files.js';
import { gitAt } from '../support/git.js';
import { FAILED, Live, receiver, settings, STATUS, STORE } from '../support/live.js';
import { Scenario } from '../support/scenario.js';
import { eventually } from '../support/scratch.js';

const git = (team, line) => gitAt(team.root, team.now(), line.split(' '));
const silent = (id) => finished(id, { artifact: null });
const PAGE = 'audit-history/dispatch/A.md';

function commitAll(team, flags = '-A') {
  git(team, 'init -q');
  git(team, `add ${flags}`);
  git(team, 'commit -qm Work');
  return team;
}

test("git sees none of the auditor's pages, and still sees the team's files beside them", async () => {
  const contradictory = finished('B', { keys: { artifacts: [{ path: 'out/B.md', words: '900-100' }] } });
  const team = commitAll(new Scenario({ ...silent('A'), ...contradictory }, '1h'));
  await team.write({ 'team-status/lead.md': 'Ours.\n', 'wiki/notes.md': 'Ours.\n' }).record();
  for (const folder of ['wiki/A7sus4', 'audit-history', 'agent-A7sus4/work-log'])
    expect(team.read(folder)).toMatch(/B/);
  expect(git(team, 'status --porcelain -uall')).toBe('?? team-status/lead.md\n?? wiki/notes.md');
});

test('a team that commits the pages keeps doing so, and time alone changes no tracked file', async () => {
  const files = { ...settings({ channels: { statusBlock: 'NOW.md' } }), 'NOW.md': '# Ours\n', ...silent('A') };
  const team = new Scenario(files, '1h');
  await team.record();
  await commitAll(team).wait('1m').record();
  await commitAll(team).wait('5m').record();
  expect(git(team, 'status --porcelain')).toBe('');
  expect(team.read(STATUS)).toMatch(/a7sus4\S* status/);
  await team.write(finished('B'), '5m').record();
  expect(git(team, 'status --porcelain')).toContain('?? audit-history/dispatch/B.md');
});

test('pages that git reverted or removed while nothing ran are written again', async () => {
  const team = new Scenario(silent('A'), '1h');
  await team.record();
  await commitAll(team)
    .write({ ...finished('A'), ...finished('B') }, '5m')
    .record();
  const pages = team.read('audit-history');
  git(team, 'checkout -- audit-history');
  git(team, 'clean -fdq audit-history');
  await team.restart().record();
  expect(team.read('audit-history')).toBe(pages);
});

test('a monitor writes a page again that was replaced or removed under it', async () => {
  const team = await new Live({ ...settings(), ...silent('A'), ...finished('B') }, '1h').up();
  const page = team.read(PAGE);
  team
    .remove(PAGE)
    .write({ [PAGE]: 'An older page.\n' })
    .remove('audit-history/dispatch/B.md')
    .skip('6s');
  await eventually(() =>
    expect([team.read(PAGE), team.read('audit-history/dispatch/B.md')]).toEqual([
      page,
      expect.stringContaining('PASS'),
    ]),
  );
});

test('`git clean -fdx` under a monitor loses no verdict or decision, and is the only thing notified', async () => {
  const hook = await receiver();
  const files = {
    ...settings({ notify: { webhook: hook.url } }),
    '.gitignore': 'out/\n',
    ...finished('A'),
    ...silent('B'),
  };
  const team = await commitAll(new Live(files, '1h')).up();
  await eventually(() =>
    expect([hook.told(), team.fromStore(({ sends }) => sends.count())]).toEqual([['opened B'], 0]),
  );
  const revisions = () => team.fromStore((store) => store.units.revisions('dispatch:a'));
  const before = revisions();

  git(team, 'clean -fdxq');
  await team.skip('3s').says(/The store was removed/);
  await eventually(() => expect(hook.told()).toEqual(['opened B', 'opened state']));
  await team.shows({ A: 'PASS', B: FAILED });
  expect(revisions()).toEqual(before);
  await eventually(() => expect(team.read(PAGE)).toContain('PASS'));
  expect(git(team, 'status --porcelain')).toBe('');
});

test('a store that is removed just before the monitor stops is put back', async () => {
  const team = await new Live({ ...settings(), ...finished('A') }, '1h').up();
  await team.remove(STORE).down();
  await team.shows({ A: 'PASS' });
});
