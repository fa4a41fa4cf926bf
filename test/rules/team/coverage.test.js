import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { passes } from '../../../src/report/exit-code.js';
import { summary } from '../../../src/report/summary.js';
import { Disk } from '../../../src/workspace/disk.js';
import { draftConfig } from '../../../src/workspace/no-layout.js';
import { found, recordChecks, subjects } from '../../support/checks.js';
import { finished, withKeys } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';

const OURS = { name: 'ours', briefs: 'tasks/<id>.md' };
const teamOf = (layouts, files = {}, more = {}) =>
  new Scenario({ 'a7sus4.yaml': stringify({ layouts, ...more }), ...files }, '10m');
const firstLine = async (team) => summary(await team.audit())[0].paragraph.text;
const tasks = (...statuses) =>
  Object.fromEntries(statuses.map((status, n) => [`tasks/${n}.md`, withKeys({ status }, 'Think it over.')]));

describe('layouts that find nothing', () => {
  test('a path that leads nowhere is reported, and the exit code stays 0', async () => {
    const team = teamOf([OURS], { 'todo/1.md': 'Add a cache.\n' });
    const report = await team.audit();
    expect(report.findings).toMatchObject([
      { code: 'no-units-found', action: 'team-review', message: expect.stringContaining('tasks/<id>.md') },
    ]);
    expect([passes(report), await firstLine(team)]).toEqual([true, 'Nothing was audited: no unit was found.']);
  });

  test.each([
    ['dispatch', 'dispatch/inbox'],
    [OURS, 'tasks'],
    ['spec-kit', 'specs'],
  ])('a team that has yet to write a brief has no finding, and no all-clear: %j', async (layout, folder) => {
    const team = teamOf([layout, 'council']);
    fs.mkdirSync(team.path(folder), { recursive: true });
    expect([(await team.audit()).findings, await firstLine(team)]).toEqual([[], expect.stringMatching(/^Nothing was/)]);
  });

  test('an unused layout beside a used one is no finding', async () => {
    expect(await firstLine(teamOf(['dispatch', OURS], finished('A')))).toBe('Nothing needs fixing now.');
  });

  test('files with no unit in them are named, until one is read', async () => {
    const team = teamOf(['dispatch', 'spec-kit'], { ...finished('A'), 'specs/a/tasks.md': '- [x] Add a cache\n' });
    expect(await recordChecks(team)).toMatchObject([
      { code: 'no-units-found', subject: 'spec-kit', evidence: [{ path: 'specs/a/tasks.md' }] },
    ]);
    expect(await firstLine(team)).toBe('Some work may not have been audited.');
    expect(await recordChecks(team.write({ 'specs/a/tasks.md': '- [ ] T001 Add a cache\n' }))).toEqual([]);
  });

  test.each([
    ['feature-list', 'feature_list.json', '{"areas": {"cart": [{"passes": true}]}}'],
    ['kiro', '.kiro/specs/b/tasks.md', '- [x] Add a cache\n'],
    ['superpowers', 'docs/plans/cache.md', '### Step 1\n\n- [x] Add a cache\n'],
  ])('a file that %s cannot split is named, though other files give units', async (subject, path, text) => {
    const team = new Scenario({
      '.kiro/specs/a/tasks.md': '- [ ] 1. Add retries\n',
      'docs/plans/design.md': 'Retries come first.\n\n- [ ] Decide how many\n',
      [path]: text,
    });
    expect(await found(team, 'no-units-found')).toMatchObject([{ subject, evidence: [{ path }] }]);
  });

  test("an agent's slot that is empty while it is idle is not named, and a shared file is", async () => {
    const queue = (path) => ({ name: 'queue', briefs: [{ path, under: 'tasks', id: '<id>' }] });
    const files = { 'queue/a/w1.yaml': 'tasks: [{id: s1, status: open}]\n', 'queue/b/w1.yaml': 'tasks: []\n' };
    expect(await found(teamOf([queue('queue/*/<to>.yaml')], files), 'no-units-found')).toEqual([]);
    expect(await found(teamOf([queue('queue/*/w1.yaml')], files), 'no-units-found')).toMatchObject([
      { evidence: [{ path: 'queue/b/w1.yaml' }] },
    ]);
  });

  test('when no layout fits, one that nearly does is named', async () => {
    await expect(new Scenario({ 'specs/a/tasks.md': '- [x] Add a cache\n' }).audit()).rejects.toThrow(
      'The spec-kit layout matches 1 file, but reads no unit there: specs/a/tasks.md.',
    );
  });
});

test.each([
  [['open', 'open'], 'No finished work was found, so no claim was checked.'],
  [['done', 'open'], 'No fault was found, but most of the work could not be checked.'],
])('units that are %j, with nothing to hold them against, give no all-clear', async (statuses, line) => {
  const [{ paragraph }] = summary(await teamOf([OURS], tasks(...statuses)).audit());
  expect(paragraph.text ?? paragraph).toBe(line);
});

describe('statuses', () => {
  test('unknown words are listed, the commonest first, until the layout is told of them', async () => {
    const files = tasks('qa', 'shipped', 'Shipped', 'done', 'open');
    const [{ message }] = await found(teamOf([OURS], files), 'status-unknown');
    expect(message).toMatch(/3 of its 5 units.*"shipped" \(2\), "qa" \(1\)/);
    const told = teamOf([{ ...OURS, statuses: { finished: ['shipped'] } }], files);
    expect(await subjects(told, 'status-unknown')).toEqual([]);
  });

  test.each([[['open', 'open']], [['done', 'review']], [['open', undefined]]])(
    '%j are no finding',
    async (statuses) => {
      expect(await subjects(teamOf([OURS], tasks(...statuses)), 'status-unknown')).toEqual([]);
    },
  );

  test('a status under another key is no status', async () => {
    const files = { 'tasks/a.md': withKeys({ phase: 'done' }) };
    expect(await found(teamOf([OURS], files), 'status-unknown')).toMatchObject([
      { subject: 'ours', message: expect.stringContaining('no status') },
    ]);
    const byReply = teamOf([{ ...OURS, replies: 'reports/<id>.md' }], files);
    expect(await subjects(byReply, 'status-unknown')).toEqual([]);
  });
});

describe('a tracker that is left out', () => {
  const SPEC = { 'specs/a/tasks.md': '- [x] T001 Add a cache\n' };

  test('is found by its units or by its folder', async () => {
    const team = teamOf(['dispatch'], { ...finished('A'), ...SPEC, 'backlog/tasks/.gitkeep': '' });
    expect(await subjects(team, 'tracker-left-out')).toEqual(['backlog', 'spec-kit']);
    expect(await firstLine(team)).toBe('Some work may not have been audited.');
    expect((await team.audit('dispatch')).findings).toEqual([]);
  });

  test.each([
    ['a layout of the team reads its files', [{ name: 'ours', briefs: 'dispatch/inbox/**/<id>.md' }], {}],
    ['a folder only shares its name', ['dispatch'], { 'board/pins.md': 'Pin 1 is ground.\n' }],
    ['the rule is off', ['dispatch'], SPEC, { rules: { 'tracker-left-out': 'off' } }],
  ])('is no finding if %s', async (_, layouts, files, more) => {
    const team = teamOf(layouts, { 'dispatch/inbox/Dm/A.md': 'Think it over.\n', ...files }, more);
    expect(await subjects(team, 'tracker-left-out')).toEqual([]);
  });
});

test.each([
  ['in which nothing could finish', { 'tasks/a.md': '- [x] Add a cache\n' }],
  ['that matches no file', { 'tasks/.old/a.md': withKeys({ status: 'done' }) }],
  ['that can read no file', { 'tasks/a.json': '[{"status": "done"}]', 'done/b.json': '[]' }],
])('a draft %s is not offered', async (_, files) => {
  const team = new Scenario(files);
  expect(draftConfig(new Disk(team.root))).toEqual({ guessed: false, yaml: expect.stringMatching(/^# An example/) });
  await expect(team.audit()).rejects.toThrow(/adapt this/);
});
