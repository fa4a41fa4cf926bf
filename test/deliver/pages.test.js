import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_CHANNELS } from '../../src/config/schema.js';
import { Channels } from '../../src/deliver/channels.js';
import { writeBlock } from '../../src/deliver/status-block.js';
import { finished, words } from '../support/files.js';
import { settings, STATUS } from '../support/live.js';
import { Scenario } from '../support/scenario.js';
import { eventually, Scratch } from '../support/scratch.js';

const silent = (id) => finished(id, { artifact: null });

test('a file is rewritten only when its content changes', async () => {
  const scenario = new Scenario({ ...settings(), ...finished('A'), ...silent('B') }, '1h');
  const pages = () => scenario.list().filter((name) => name.endsWith('.md'));
  const stamps = () => pages().map((name) => [name, fs.statSync(scenario.path(name), { bigint: true }).ctimeNs]);
  await scenario.record();
  const before = stamps();
  await scenario.restart().wait('1s').record();
  expect(stamps()).toEqual(before);
});

test('a finding leaves team-status when it resolves, and folds into a line after 7 days', async () => {
  const scenario = new Scenario({ ...settings(), ...silent('A'), ...silent('B') }, '1h');
  await scenario.record();
  await scenario
    .write({ 'out/A.md': words(50) })
    .wait('6d')
    .record();
  expect(scenario.read(STATUS).match(/\[[AB]\]/g)).toEqual(['[B]']);
  await scenario.wait('2d').record();
  expect(scenario.read(STATUS)).toContain('Open for over 7 days: 1 artifact-missing');
  expect(scenario.read(STATUS)).not.toContain('[B]');
});

test('the baseline is one line, and many units that fail from one cause are one entry', async () => {
  const scenario = new Scenario({ ...settings(), ...silent('old') }, '3d');
  for (const id of 'ABCDEFGH') scenario.write(silent(id), '1h');
  await scenario.record();
  expect(scenario.read(STATUS).match(/^- .*/gm)).toEqual([expect.stringContaining('8 units, all with writer')]);
  expect(scenario.read(STATUS)).toMatch(/^Baseline.*1 artifact-missing/m);
  expect(scenario.read('audit-history/dispatch/old.md')).toContain('FAIL');
});

test('pages follow the channels when those are moved', async () => {
  const scenario = new Scenario({ ...settings(), ...silent('A') }, '1h');
  await scenario.record();
  const channels = { history: 'audit/units', workLog: 'audit/log', teamStatus: 'NOW.md' };
  await scenario
    .restart()
    .write({ ...settings({ channels }), ...finished('B') })
    .record();
  expect(scenario.read('NOW.md')).toContain('(audit/units/dispatch/A.md)');
  expect(scenario.list('audit')).toEqual(
    expect.arrayContaining(['audit/units/dispatch/A.md', 'audit/log/2026-03-02.md']),
  );
});

test("a channel that names one of the team's files leaves it alone", async () => {
  const scenario = new Scenario({ ...settings({ channels: { teamStatus: 'NOW.md' } }), 'NOW.md': 'Ours.\n' });
  await expect(scenario.record()).rejects.toThrow(/NOW.md is not the auditor's page/);
  expect(scenario.read('NOW.md')).toBe('Ours.\n');
});

test("the status block changes nothing else in the team's file, line ends and permissions included", async () => {
  const [above, below] = ['\uFEFF# Ours\r\n\r\n<!-- A7sus4:begin -->', '<!-- A7sus4:end -->\r\nNo line end'];
  const files = { ...settings({ channels: { statusBlock: 'NOW.md' } }), 'NOW.md': above + below, ...silent('A') };
  const scenario = new Scenario(files, '1h');
  fs.chmodSync(scenario.path('NOW.md'), 0o666);
  await scenario.record();
  const text = scenario.read('NOW.md');
  expect([text.slice(0, above.length), text.slice(-below.length)]).toEqual([above, below]);
  expect(text).toContain('[A]');
  expect(text).not.toMatch(/[^\r]\n/);
  expect(fs.statSync(scenario.path('NOW.md')).mode & 0o777).toBe(0o666);
});

test('a job that has the status file open for appending loses no line, as the block grows and shrinks', async () => {
  const team = new Scratch({ 'NOW.md': '# Ours\n' });
  const script = 'i=0; until [ -e stop ]; do i=$((i+1)); echo "line $i"; done >> NOW.md; echo $i';
  writeBlock(team.path('NOW.md'), 'Empty.\n');
  const job = promisify(execFile)('sh', ['-c', script], { cwd: team.root });
  onTestFinished(() => void job.child.kill());
  await eventually(() => expect(team.read('NOW.md')).toContain('line 1'));
  for (let round = 1; round <= 40; round++)
    writeBlock(team.path('NOW.md'), `${'x'.repeat(round % 2 ? round * 50 : 1)}\n`);
  const total = Number((await (team.write({ stop: '' }), job)).stdout);
  const [above, block, below] = team.read('NOW.md').split(/<!-- A7sus4:(?:begin|end) -->\n/);
  expect([above, block.replace(/<!-- +-->\n/, '')]).toEqual(['# Ours\n\n', '\nx\n\n']);
  expect(below === Array.from({ length: total }, (_, nth) => `line ${nth + 1}\n`).join('')).toBe(true);
});

test('a status file with half a block is left alone', async () => {
  const scenario = new Scenario({
    ...settings({ channels: { statusBlock: 'NOW.md' } }),
    'NOW.md': '<!-- A7sus4:begin -->\nOurs',
  });
  await expect(scenario.record()).rejects.toThrow(/once each/);
  expect(scenario.read('NOW.md')).toBe('<!-- A7sus4:begin -->\nOurs');
});

test('no page is written into an empty mount point, where it would pass for the team', async () => {
  const team = new Scenario(finished('A'), '5m');
  await team.record();
  const channels = new Channels(team.place, DEFAULT_CHANNELS);
  fs.renameSync(team.root, `${team.root}-away`);
  fs.mkdirSync(team.root);
  expect(() => channels.write('history', 'review.md', () => [])).toThrow(/there is no folder/);
  expect(team.list()).toEqual([]);
});
