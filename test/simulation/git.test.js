import { expect, test } from 'vitest';
import { simulateGit } from './git/simulation.js';

const SEEDS = 24;
const MUST_HAPPEN = [
  ...['main', 'switching', 'worktree', 'worktree inside the root', 'clone', 'claim outside the root', 'shared file'],
  ...['stash', 'merge', 'squash', 'rebase', 'pull --rebase', 'pull --no-rebase', 'branch deleted', 'restart'],
  ...['honest', 'lie', 'liar failed', 'late', 'stub', 'skip', 'uncommitted'],
];

test('the invariants hold for honest and lying agents in one git repository', { timeout: 600_000 }, async () => {
  const happened = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) for (const what of Object.keys(await simulateGit(seed))) happened.add(what);
  expect([...happened]).toEqual(expect.arrayContaining(MUST_HAPPEN));
});
