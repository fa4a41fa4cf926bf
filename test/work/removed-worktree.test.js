import { expect, test } from 'vitest';
import { branchCopiesOf } from '../../src/evidence/work/branch-copies.js';
import { Scratch } from '../support/scratch.js';

test('a worktree that is removed after git listed it holds no deliverable, and is no error', async () => {
  const team = new Scratch({ '../tree/out/a.md': 'The totals match.\n' });
  const state = { rootIn: ({ path }) => path };
  const branches = [{ worktree: { path: team.path('../tree') }, commits: [] }];
  const copiesOf = branchCopiesOf({}, state, branches, { own: [], others: [], foreign: [] });
  team.remove('../tree');
  const absent = { kind: 'absent', path: 'out/a.md' };
  expect(await copiesOf({ path: 'out/a.md', source: 'front-matter', intent: 'write' }, [absent])).toEqual([absent]);
});
