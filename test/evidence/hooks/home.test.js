import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findHome } from '../../../src/evidence/hooks/home.js';
import { Scratch } from '../../support/scratch.js';

const from = (folder, more = {}) => findHome({ folders: [folder], isAddressed: true, ...more });

test.each([
  'a7sus4.yaml',
  'agent-A7sus4/CLAUDE.md',
  'dispatch/inbox/writer/T-1.md',
  'Handoff/Inbox/T-1.md',
  'writer-briefing.md',
  'inbox/20260504T090000Z__app__writer__task__plan.md',
  'board/plan.md',
  'backlog/tasks/task-1.md',
  '.agents/writer/DISPATCH.md',
  '.agents/wave-1/writer/DISPATCH.md',
  'specs/001-login/tasks.md',
])('a team that has only %s is found from a subfolder', (file) => {
  const team = new Scratch({ [file]: '', 'src/deep/a.js': '' });
  expect(from(team.path('src/deep'))).toBe(team.root);
});

test('a project that only has folders of the same names is no team', () => {
  const files = ['specs/login.js', 'board/grid.js', '.agents/skills/a/SKILL.md', 'dispatch/index.js'];
  const project = new Scratch(Object.fromEntries(files.map((file) => [file, ''])));
  expect(from(project.root)).toBeUndefined();
  expect(from(project.root, { root: project.root })).toBeUndefined();
});

test('a configured team is preferred to a nearer folder that resembles one', () => {
  const team = new Scratch({ 'a7sus4.yaml': '', 'src/board/notes.md': '' });
  expect(from(team.path('src'))).toBe(team.root);
  expect(from(team.root, { root: team.path('src') })).toBe(team.path('src'));
});

test('a given home needs no search, but a root that is gone gives nothing', () => {
  const team = new Scratch({ 'a7sus4.yaml': '' });
  expect(from(team.root, { home: team.path('../home') })).toBe(team.path('../home'));
  expect(from(team.root, { root: team.path('gone') })).toBeUndefined();
});

test.each(['../elsewhere', '.trees/one'])(
  'a worktree at %s leads to the main checkout, unless it has a record',
  (at) => {
    const repo = new Scratch({ 'crew/a7sus4.yaml': '', 'crew/src/a.js': '' });
    const env = { PATH: process.env.PATH, HOME: repo.outside };
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: repo.root,
        env,
        stdio: 'pipe',
      });
    git('init');
    git('add', '.');
    git('commit', '-m', 'Start');
    git('worktree', 'add', at);
    expect(from(repo.path(`${at}/crew/src`))).toBe(repo.path('crew'));
    repo.write({ [`${at}/crew/agent-A7sus4/state/a7sus4.db`]: '' });
    expect(from(repo.path(`${at}/crew/src`))).toBe(repo.path(`${at}/crew`));
  },
);
