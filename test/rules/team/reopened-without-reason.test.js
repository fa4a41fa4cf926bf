import { expect, test } from 'vitest';
import { recordChecks, subjects } from '../../support/checks.js';
import { withKeys } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';

const item = (status, more = '') => ({ 'board/a.md': withKeys({ status, to: 'lead' }, `Count the stock.${more}`) });
const REASON = '\nSent back: the totals are wrong.';
const reopened = (team) => subjects(team, 'reopened-without-reason');

async function finishedItem() {
  const team = new Scenario(item('done'), '10m');
  await recordChecks(team);
  return team.wait('1m');
}

test('it is noticed by a plain audit, and outlasts the recording of the new attempt', async () => {
  const team = (await finishedItem()).write(item('todo'));
  expect(await reopened(team)).toEqual(['a']);
  await recordChecks(team);
  await recordChecks(team.wait('1m').write(item('in progress')));
  expect(await reopened(team)).toEqual(['a']);
  expect(team.read('team-status')).toContain('reopened-without-reason');
});

test.each([
  ['a reason is added', item('todo', REASON)],
  ['the item is finished again', item('done')],
  ['the item is cancelled', item('cancelled')],
])('it closes when %s', async (_, files) => {
  const team = (await finishedItem()).write(item('todo'));
  expect(await recordChecks(team)).toHaveLength(1);
  expect(await recordChecks(team.wait('1m').write(files))).toEqual([]);
});

test('a reason counts if it comes with the status or just before, and an old edit does not', async () => {
  expect(await reopened((await finishedItem()).write(item('todo', REASON)))).toEqual([]);
  const team = (await finishedItem()).write(item('done', REASON));
  await recordChecks(team);
  expect(await reopened(team.wait('1m').write(item('todo', REASON)))).toEqual([]);
  expect(await reopened(team.wait('1h').write(item('todo', REASON)))).toEqual(['a']);
});

test('other line ends are no reason', async () => {
  const team = (await finishedItem()).write({ 'board/a.md': item('todo')['board/a.md'].replaceAll('\n', '\r\n') });
  expect(await reopened(team)).toEqual(['a']);
});

test('an item that was never seen finished, or that is now blocked, was not reopened', async () => {
  const team = new Scenario(item('in progress'), '10m');
  await recordChecks(team);
  expect(await reopened(team.write(item('todo')))).toEqual([]);
  expect(await reopened((await finishedItem()).write(item('blocked')))).toEqual([]);
});

test('a finish that was recorded with no check running still counts', async () => {
  const team = new Scenario(item('done'), '10m');
  await team.record();
  expect(await reopened(team.wait('1m').write(item('todo')))).toEqual(['a']);
});
