import fs from 'node:fs';
import { expect, test } from 'vitest';
import { brief, finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';
import { Scratch } from '../support/scratch.js';

const DECLARED = `---
title: Write docs/b.md
artifacts:
  - docs/a.md
  # The second.
  - path: "docs/b.md"
    words: 10-20
  - my docs/c.md
---
Go.
`;

test.for([
  ['a list', DECLARED, [4, 6, 8]],
  ['a list, with CRLF and a BOM', `\uFEFF${DECLARED.replaceAll('\n', '\r\n')}`, [4, 6, 8]],
  ['one line', '---\nto: writer\nArtifacts: [a.md, b.md]\n---\nRead a.md.\n', [3, 3]],
])('a file declared in front matter cites its line: %s', async ([, text, lines]) => {
  const team = new Scenario({ 'dispatch/inbox/writer/T-1.md': text, 'dispatch/done/T-1.json': {} }, '1h');
  const [{ deliverables, findings }] = (await team.audit()).units;
  expect(deliverables.map(({ line }) => line)).toEqual(lines);
  expect(findings[0].message).toContain(`line ${lines[0]} of the brief asks for it`);
});

test('the monitor names a stray file that was written after it last listed the tree', async () => {
  const team = new Scenario({ ...finished('T-0', { artifact: null }), ...brief('T-1') }, '10m');
  await team.record();
  team.wait('1m').write({ 'notes/T-1.md': words(50), 'dispatch/done/T-1.json': {} });
  const { units } = await team.wait('1m').record();
  expect(units[1].findings[0].message).toContain('notes/T-1.md may be the file that was meant');
});

test('the archive signal is never dated to when the brief was written', async () => {
  const team = new Scenario();
  team.write(brief('T-1', { dispatched: team.ago('10m') }), '10m');
  const [{ signals }] = (await team.move('dispatch/inbox/writer/T-1.md', 'dispatch/archive/T-1.md').audit()).units;
  expect(signals[0]).toEqual({ name: 'archive', seen: true, path: 'dispatch/archive/T-1.md' });
});

test('the archive signal is dated to the move, where the file system tells', async ({ skip }) => {
  const team = new Scratch(brief('T-1'));
  await new Promise((resolve) => setTimeout(resolve, 2100));
  team.move('dispatch/inbox/writer/T-1.md', 'dispatch/archive/T-1.md');
  const { birthtimeMs, ctimeMs } = fs.statSync(team.path('dispatch/archive/T-1.md'));
  skip(birthtimeMs === 0 || birthtimeMs === ctimeMs, 'This file system keeps no time of birth.');
  expect(Date.parse((await team.json('show', 'T-1')).signals[0].at)).toBe(Math.floor(ctimeMs));
});

test('a brief filed with its deadline long past stalls when it is filed, and is no part of the baseline', async () => {
  const team = new Scenario();
  const overdue = (id) => brief(id, { dispatched: team.ago('9d'), deadline: '1d' });
  await team.write(overdue('old'), '9d').record();
  const [filedAt, dueAt] = [team.wait('1h').ago('0s'), team.ago('193h')];
  await team.write(overdue('new')).record();
  fs.utimesSync(team.wait('1h').path('dispatch/inbox/writer/old.md'), new Date(team.now()), new Date(team.now()));
  expect((await team.record()).units.map(({ since }) => since)).toEqual([filedAt, dueAt]);
  expect(team.read('team-status')).toMatch(/\[new\][^]*Baseline.*: 1 stalled/);
});

test('every assignee is on record, and a goal is marked as one', async () => {
  const { units } = await new Scenario({
    'board/G.md': withKeys({ status: 'in progress', plan: [{ to: 'ana', title: 'Add it' }] }),
    'board/T.md': withKeys({ status: 'to do', assignee: ['@ana', '@bo, cy'] }),
  }).record();
  expect(units[0].isParent).toBe(true);
  expect(units[1]).toMatchObject({
    agent: 'ana',
    otherAgents: ['bo', 'cy'],
    revisions: [{ agents: ['ana', 'bo', 'cy'] }],
  });
});
