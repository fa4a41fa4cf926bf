import { expect, test } from 'vitest';
import { brief, finished } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

test('one id in two inboxes is reported until one brief has gone, also once the other is finished', async () => {
  const team = new Scenario({ ...brief('A'), ...brief('A', { to: 'editor' }, 'Proofread the ledger.') }, '5m');
  expect(await team.look()).toEqual({ A: 'open duplicate-id' });
  expect(team.read('team-status')).toMatch(/inbox\/editor\/A.md has the same id as dispatch\/inbox\/writer\/A.md/);
  team.remove('dispatch/inbox/writer/A.md').write(finished('A'));
  expect(await team.wait('1m').look()).toEqual({ A: 'PASS duplicate-id' });
  expect(await team.remove('dispatch/inbox/editor/A.md').look()).toEqual({ A: 'PASS' });
});

test('a later attempt for another agent is no duplicate, but another brief with the id in its keys is', async () => {
  const files = {
    ...brief('A'),
    ...brief('A', { to: 'editor', attempt: 2 }),
    ...brief('B'),
    ...brief('C', { id: 'B' }, 'Audit.'),
  };
  expect(await new Scenario(files, '5m').gists()).toEqual({ A: 'open', B: 'open duplicate-id' });
});
