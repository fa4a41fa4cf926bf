import fs from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT, goal, item, step, Workshop } from './support.js';

const DONE = ['status', 'done'];
const text = (name) => `The totals of ${name} match every receipt in the ledger.\n`;
const commits = (name) => [['commit', { [`out/${name}.md`]: text(name) }], DONE];
const filesOn = (team, branch) => team.gitOutput('ls-tree', '-r', '--name-only', branch, 'out/').split('\n');

const anHourLater = (team) => {
  for (const name of team.list('board')) team.write({ [name]: team.read(name) }, '61m');
  return team.settle();
};

const workshop = (files, script, more) => new Workshop(files, { script, worktree: true, ...more }).commit();

test('each step gets a branch that starts from the step before, and the main branch is left to a person', async () => {
  const plan = [step('writer', 'a'), { to: 'reader', title: 'Think' }, step('coder', 'b')];
  const roles = { reader: { ...AGENT, worktree: false }, coder: { command: [...AGENT.command, '<root>/board'] } };
  const team = workshop(goal('G', plan), { 'G-1': [commits('a')], 'G-3': [commits('b')] }, { roles });
  const { code, stdout } = await team.settle();
  expect([code, stdout]).toEqual([0, expect.stringContaining('Its work is on studio/G-3, for you to merge.')]);

  const inWorktree = (id) => team.path(`.studio/worktrees/${id}`);
  expect(team.starts().map(({ cwd }) => cwd)).toEqual([inWorktree('G-1'), team.root, inWorktree('G-3'), team.root]);
  expect(team.starts('G-3')[0].args).toEqual([team.path('board')]);
  expect(team.starts('G-3-review')[0].prompt).toContain(`studio/G-3, checked out in ${inWorktree('G-3')}`);
  expect([filesOn(team, 'studio/G-1'), filesOn(team, 'studio/G-3')]).toEqual([['out/a.md'], ['out/a.md', 'out/b.md']]);
  expect([team.gitOutput('log', '--format=%s', 'main'), team.list('out')]).toEqual(['Begin', []]);
  expect(team.gitOutput('worktree', 'list').split('\n')).toHaveLength(3);
  expect(team.read('.studio/launches.jsonl')).toMatch(/"G-3".*"changed":\["out\/b.md"\]/);

  const { units } = await team.json('audit');
  expect(units.filter(({ work }) => work).map(({ id, verdict, work }) => [id, verdict, work.files])).toEqual([
    ['G-1', 'PASS', ['out/a.md']],
    ['G-3', 'PASS', ['out/b.md']],
  ]);
  await anHourLater(team);
  expect([team.gitOutput('worktree', 'list').split('\n').length, filesOn(team, 'studio/G-1')]).toEqual([
    1,
    ['out/a.md'],
  ]);
});

test('a task that comes after several starts from all their work, or goes to a person if that conflicts', async () => {
  const files = {
    ...item('A'),
    ...item('B', { to: 'coder' }),
    ...item('C'),
    ...item('both', { after: ['A', 'B'] }),
    ...item('clash', { after: ['A', 'C'] }),
  };
  const rival = [['commit', { 'out/a.md': text('another') }], DONE];
  const team = workshop(files, { A: [commits('a')], B: [commits('b')], C: [rival], both: [commits('c')] });
  await team.settle();
  expect(filesOn(team, 'studio/both')).toEqual(['out/a.md', 'out/b.md', 'out/c.md']);
  expect([team.starts('clash'), team.keys('clash')]).toMatchObject([
    [],
    { needs: 'person', reason: expect.stringMatching(/studio\/A and studio\/C cannot be merged.*out\/a.md/) },
  ]);

  for (const id of ['A', 'C']) team.git('worktree', 'remove', `.studio/worktrees/${id}`);
  team.git('merge', 'studio/A').git('branch', '-D', 'studio/A', 'studio/C');
  await team.edit('board/clash.md', 'blocked', 'to do').settle();
  expect([team.keys('clash').status, filesOn(team, 'studio/clash')]).toEqual(['done', ['out/a.md']]);
});

test('work that comes back goes on in the same worktree, with what was not committed', async () => {
  const team = workshop(item('T'), {
    T: [
      [
        ['edit', { 'out/draft.md': text('draft') }],
        ['status', 'blocked'],
      ],
    ],
    'T-review': [[['status', 'done\nshortfall: Go on.']]],
    'T-try2': [commits('t')],
  });
  await team.settle();
  expect([team.keys('T-try2').branch, filesOn(team, 'studio/T')]).toEqual(['studio/T', ['out/draft.md', 'out/t.md']]);
});

test('no file is lost with a worktree, and no step starts without work that was left uncommitted', async () => {
  const files = { '.gitignore': '*.pdf\nnode_modules/\n', ...item('A'), ...item('B', { after: 'A' }), ...item('C') };
  const team = workshop(
    { ...files, ...item('D') },
    {
      A: [[['edit', { 'out/a.md': text('a') }], DONE]],
      C: [[['edit', { 'report.pdf': 'pages' }], DONE]],
      D: [[['edit', { 'node_modules/x/index.js': '' }], DONE]],
    },
  );
  await team.settle();
  const { stdout } = await anHourLater(team);
  expect(fs.readdirSync(team.path('.studio/worktrees'))).toEqual(['A', 'C']);
  expect(stdout).toContain('.studio/worktrees/C stays: report.pdf is not committed');
  expect([team.starts('B'), team.keys('B').reason]).toEqual([[], expect.stringContaining('is not all committed')]);
});

test("an agent's `git reset --hard` in its worktree does not touch the board", async () => {
  const team = workshop({ ...item('A'), ...item('B') }, { '*': [[['git', 'reset', '-q', '--hard'], DONE]] });
  expect([(await team.settle()).code, team.launches()]).toEqual([0, ['writer A', 'writer B']]);
});

test('a worktree that was deleted, or only half made, is made again', async () => {
  const team = workshop({ ...item('A'), ...item('B') }, { A: [commits('a')], B: [commits('b')] });
  team.git('worktree', 'add', '-b', 'studio/A', '.studio/worktrees/A').remove('.studio/worktrees/A');
  team.git('worktree', 'add', '--detach', '.studio/worktrees/B').write({ '.studio/worktrees/B.making': '' });
  await team.settle();
  expect([filesOn(team, 'studio/A'), filesOn(team, 'studio/B')]).toEqual([['out/a.md'], ['out/b.md']]);
});

test('a team in a folder of its repository works in that folder of the worktree', async () => {
  const team = new Workshop(item('v1..2'), { worktree: true });
  team.write({ '../.gitconfig': '[user]\nname = Ana\nemail = ana@example.com\n' });
  await team.git('init', '..').git('add', '.').git('commit', '-m', 'Begin').settle();
  expect(team.starts()[0].cwd).toBe(team.path('.studio/worktrees/v1_.2/team'));
});

test('with no repository, or a branch that is checked out already, nothing is launched and the cause is given', async () => {
  const team = new Workshop(item('T', { branch: 'main' }), { worktree: true });
  expect(await team.settle()).toMatchObject({ code: 1, stdout: expect.stringContaining('in no git repository') });
  await team.commit().settle();
  expect([team.starts(), team.keys('T').reason]).toEqual([[], expect.stringMatching(/could not be made: 'main' is/)]);
});
