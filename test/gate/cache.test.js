// What the gate keeps between stops must never change its answer.
import { describe, expect, test } from 'vitest';
import { withKeys } from '../support/files.js';
import { liveProject, ROUNDED } from '../work/support.js';
import { backdate, stop } from './support.js';

const CACHE = 'agent-A7sus4/state/cache';
const task = (nth, status, notes = '') => ({
  [`backlog/tasks/task-${nth}.md`]: withKeys(
    { id: `TASK-${nth}`, status },
    `Fix the rounding of prices.\n\n## Implementation Notes\n\n${notes}`,
  ),
});
const FALSE_CLAIM = 'Changed `src/price.js` and `src/tax.js`.';

/** A project with this many open tasks, each planned in a commit of its own, an hour ago. */
function planned(tasks) {
  const team = liveProject({ layouts: ['backlog', 'spec-kit'], gate: { maxBlocks: 9 } });
  for (let nth = 1; nth <= tasks; nth++) team.commit('Plan', task(nth, 'To Do'));
  return backdate(team.write({ 'agent-A7sus4/state/.keep': '' }));
}
const kinds = (team) => team.list(CACHE).map((name) => /(\w+)-\w+\.json$/.exec(name)[1]);

test('a stop is judged the same with the cache, with a damaged one, and after new commits and edits', async () => {
  const team = planned(55).edit({
    ...ROUNDED,
    ...task(1, 'Done', FALSE_CLAIM),
  });
  const first = await stop(team, 'Done.');
  expect(first).toContain('src/tax.js was changed');
  expect(kinds(team)).toEqual(['claims', 'commits', 'units']);
  expect(await stop(team, 'Done.')).toBe(first);

  team.write(Object.fromEntries(team.list(CACHE).map((name) => [name, '[{"hash'])));
  expect(await stop(team, 'Done.')).toBe(first);

  team.commit('TASK-1: round', { ...ROUNDED, ...task(1, 'Done', 'Changed `src/price.js`.') });
  expect(await stop(team, 'Done.')).toBeUndefined();
  team.commit('TASK-2: tax', { 'src/vat.js': 'export const vat = 21;\n', ...task(2, 'Done', 'Changed `src/tax.js`.') });
  expect(await stop(team, 'Done.')).toMatch(/TASK-2[^]*names src\/tax\.js/);
});

describe('after a stop that claimed nothing', () => {
  const missing = '- [x] T001 Create src/retry.js\n';
  test.each([
    ['a tick', () => ({ ...ROUNDED, ...task(1, 'Done', FALSE_CLAIM) })],
    ['a new task that is done', () => ({ ...ROUNDED, ...task(2, 'Done', FALSE_CLAIM) })],
    ['a new feature of another tracker', () => ({ 'specs/001-retry/tasks.md': missing })],
  ])('%s is still seen', async (_, files) => {
    const team = planned(1);
    expect(await stop(team, 'Done.')).toBeUndefined();
    expect(kinds(team)).toEqual(['stop']);
    expect(await stop(team, 'Done.')).toBeUndefined();
    expect(await stop(team.edit(files()), 'Done.')).toContain('does not hold');
  });
});
