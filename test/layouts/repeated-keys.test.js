import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Scenario } from '../support/scenario.js';

const LAYOUT = {
  name: 'ours',
  briefs: [{ path: 'tasks/<id>.md', fields: { to: 'owner.name' } }],
  records: 'done/<id>.yaml',
  replies: 'replies/<id>.yaml',
  claim: ['status', 'record', 'reply'],
};

/** Why the one unit is unreadable, if it is. */
async function faultOf(keys, files = {}, layout = LAYOUT) {
  const team = new Scenario({
    'a7sus4.yaml': stringify({ layouts: [layout] }),
    'tasks/a.md': `---\n${keys}\n---\nThink it over.\n`,
    ...files,
  });
  const { units } = await team.audit();
  expect(units).toHaveLength(1);
  return units[0].findings.find(({ code }) => code === 'unreadable')?.message;
}

test.each([
  'status: done\nduration: 2m\nduration: 3m',
  'status: done\nstatus: done',
  'title: One\ntitle: Two',
  'metrics:\n  status: a\n  status: b',
  'owner:\n  name: Dm\n  team: a\n  team: b',
  'artifacts:\n  - path: a.md\n    provides: x\n    provides: y',
])('a repeated key that the audit does not need is passed over: %j', async (keys) => {
  expect(await faultOf(keys)).toBeUndefined();
});

test.each([
  ['status: done\nnote: x\nstatus: open', /"status" is given twice.*line 4/],
  ['status: done\nstatus: open\nstatus: done', /"status" is given twice/],
  ['owner:\n  name: Dm\n  name: C7', /"name" is given twice.*line 4/],
  ['owner:\n  name: Dm\nowner:\n  team: a', /"owner" is given twice/],
  ['artifacts:\n  - path: a.md\n    path: b.md', /"path" is given twice.*line 4/],
])('one that it needs makes the unit unreadable: %j', async (keys, cause) => {
  expect(await faultOf(keys)).toMatch(cause);
});

test.each([
  ['done/a.yaml', 'success: false\nsuccess: true', /"success"/],
  ['done/a.yaml', 'status: failed\nstatus: done', /"status"/],
  ['replies/a.yaml', 'status: failed\nstatus: done', /"status"/],
])('%s that says both %j is no claim', async (path, text, cause) => {
  expect(await faultOf('status: open', { [path]: text })).toMatch(cause);
});

test.each([
  [{ where: { type: 'task' } }, 'type: task\ntype: note', /"type"/],
  [{ under: 'task' }, 'task: {status: done}\ntask: {status: open}', /"task"/],
])('a key that the rule %j depends on is needed', async (rule, keys, cause) => {
  expect(await faultOf(keys, {}, { name: 'ours', briefs: [{ path: 'tasks/<id>.md', ...rule }] })).toMatch(cause);
});

test('the configuration may repeat no key', async () => {
  await expect(new Scenario({ 'a7sus4.yaml': 'grace: 1s\ngrace: 2s\n' }).audit()).rejects.toThrow(/given twice/);
});
