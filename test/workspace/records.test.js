import { expect, test } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { Scenario } from '../support/scenario.js';

const TASKS = 'specs/cart/tasks.md';

/** Reads a task list, then its next version an hour later. Returns the ids that changed, and each task's age in hours. */
async function edit(before, after) {
  const team = new Scenario({ [TASKS]: before });
  const workspace = new Workspace(team.place, configSchema.parse({}));
  for (const key of await workspace.refresh({ scan: 'all' })) workspace.markRecorded(key, undefined, false, team.now());
  team.wait('1h').write({ [TASKS]: after });
  const changed = [...(await workspace.refresh({ paths: [TASKS] }))].map((key) => key.split('/')[1]);
  const ages = workspace.units.all().map(({ id, changedAt }) => [id, Math.round((team.now() - changedAt) / 3_600_000)]);
  return { changed: changed.sort(), ages: Object.fromEntries(ages) };
}

test('ticking one task changes no other', async () => {
  expect(
    await edit('- [x] T001 Add the cart\n- [ ] T002 Add tax\n', '- [x] T001 Add the cart\n- [x] T002 Add tax\n'),
  ).toEqual({
    changed: ['t002'],
    ages: { 'cart/T001': 1, 'cart/T002': 0 },
  });
});

test('a task that moves to another line keeps its time, and one that is removed is gone', async () => {
  expect(await edit('- [ ] T001 Add the cart\n- [x] T002 Add tax\n', '- [x] T002 Add tax\n')).toEqual({
    changed: ['t001', 't002'],
    ages: { 'cart/T002': 1 },
  });
});
