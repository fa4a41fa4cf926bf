import { expect, test } from 'vitest';
import { finished, withKeys } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

test('a review is self-validation only if the same agent, in any letter case, did the work', async () => {
  const review = (id, to, reviews) => finished(id, { keys: { to, reviews } });
  const files = { ...finished('T-1'), ...review('R-1', 'Writer', 't-1'), ...review('R-2', 'editor', 'T-1') };
  expect(await new Scenario({ ...files, ...review('R-3', 'writer', 'T-9') }, '1h').gists()).toEqual({
    'T-1': 'PASS',
    'R-1': 'PASS-with-anomaly self-validation',
    'R-2': 'PASS',
    'R-3': 'PASS',
  });
});

test("an item is in the wrong role only if its goal's plan gives that step to another", async () => {
  const item = (to, goal, step) => withKeys({ status: 'todo', to, goal, step });
  const team = new Scenario({
    'board/goal.md': withKeys({ status: 'in progress', plan: [{ to: 'lead' }, { to: 'executor' }] }),
    'board/right.md': item('Lead', 'goal', 1),
    'board/wrong.md': item('lead', 'goal', 2),
    'board/beyond.md': item('lead', 'goal', 3),
    'board/elsewhere.md': item('lead', 'gone', 2),
  });
  const wrong = Object.entries(await team.gists()).filter(([, gist]) => gist.includes('wrong-role'));
  expect(wrong).toEqual([['wrong', 'open wrong-role']]);
});
