import fs from 'node:fs';
import { expect, test } from 'vitest';
import { finished, words } from '../support/files.js';
import { settings, STATUS } from '../support/live.js';
import { Story } from '../support/story.js';

const silent = (id) => finished(id, { artifact: null });

test('a file is rewritten only when its content changes', async () => {
  const story = new Story({ ...settings(), ...finished('A'), ...silent('B') }, '1h');
  const pages = () => story.list().filter((name) => name.endsWith('.md'));
  const stamps = () => pages().map((name) => [name, fs.statSync(story.path(name), { bigint: true }).ctimeNs]);
  await story.record();
  const before = stamps();
  await story.restart().wait('1s').record();
  expect(stamps()).toEqual(before);
});

test('a finding leaves team-status when it resolves, and folds into a line after 7 days', async () => {
  const story = new Story({ ...settings(), ...silent('A'), ...silent('B') }, '1h');
  await story.record();
  await story
    .write({ 'out/A.md': words(50) })
    .wait('6d')
    .record();
  expect(story.read(STATUS).match(/\[[AB]\]/g)).toEqual(['[B]']);
  await story.wait('2d').record();
  expect(story.read(STATUS)).toContain('Open for over 7 days: 1 artifact-missing');
  expect(story.read(STATUS)).not.toContain('[B]');
});

test('the baseline is one line, and many units that fail from one cause are one entry', async () => {
  const story = new Story({ ...settings(), ...silent('old') }, '3d');
  for (const id of 'ABCDEFGH') story.write(silent(id), '1h');
  await story.record();
  expect(story.read(STATUS).match(/^- .*/gm)).toEqual([expect.stringContaining('8 units, all with writer')]);
  expect(story.read(STATUS)).toMatch(/^Baseline.*1 artifact-missing/m);
  expect(story.read('audit-history/dispatch/old.md')).toContain('FAIL');
});

test('pages follow the channels when those are moved', async () => {
  const story = new Story({ ...settings(), ...silent('A') }, '1h');
  await story.record();
  const channels = { history: 'audit/units', workLog: 'audit/log', teamStatus: 'NOW.md' };
  await story
    .restart()
    .write({ ...settings({ channels }), ...finished('B') })
    .record();
  expect(story.read('NOW.md')).toContain('(audit/units/dispatch/A.md)');
  expect(story.list('audit')).toEqual(expect.arrayContaining(['audit/units/dispatch/A.md', 'audit/log/2026-03-02.md']));
});

test("a channel that names one of the team's files leaves it alone", async () => {
  const story = new Story({ ...settings({ channels: { teamStatus: 'NOW.md' } }), 'NOW.md': 'Ours.\n' });
  await expect(story.record()).rejects.toThrow(/NOW.md is not the auditor's page/);
  expect(story.read('NOW.md')).toBe('Ours.\n');
});

test("the status block changes nothing else in the team's file, line ends and permissions included", async () => {
  const [above, below] = ['\uFEFF# Ours\r\n\r\n<!-- A7sus4:begin -->', '<!-- A7sus4:end -->\r\nNo line end'];
  const files = { ...settings({ channels: { statusBlock: 'NOW.md' } }), 'NOW.md': above + below, ...silent('A') };
  const story = new Story(files, '1h');
  fs.chmodSync(story.path('NOW.md'), 0o666);
  await story.record();
  const text = story.read('NOW.md');
  expect([text.slice(0, above.length), text.slice(-below.length)]).toEqual([above, below]);
  expect(text).toContain('[A]');
  expect(text).not.toMatch(/[^\r]\n/);
  expect(fs.statSync(story.path('NOW.md')).mode & 0o777).toBe(0o666);
});

test('a status file with half a block is left alone', async () => {
  const story = new Story({
    ...settings({ channels: { statusBlock: 'NOW.md' } }),
    'NOW.md': '<!-- A7sus4:begin -->\nOurs',
  });
  await expect(story.record()).rejects.toThrow(/once each/);
  expect(story.read('NOW.md')).toBe('<!-- A7sus4:begin -->\nOurs');
});
