import fs from 'node:fs';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { brief, finished, gists, withKeys } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const mixed = () =>
  new Scratch(
    {
      ...finished('SOUND'),
      ...finished('SILENT', { artifact: null }),
      ...finished('短い報告', { keys: { to: '書記', words: 900 } }),
    },
    '10m',
  );

describe('audit', () => {
  test('leads with what needs fixing, counts the passes without listing them, and writes nothing', async () => {
    const team = mixed();
    const before = team.list();
    const { code, stdout, stderr } = await team.run('audit');
    expect([code, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/^Fix now\n- SILENT \(writer\) artifact-missing\n {2}out\/SILENT\.md does not exist/);
    expect(stdout).toContain(
      '3 units in the dispatch layout: 1 FAIL-silent-completion, 1 PASS-with-deviation, 1 PASS.',
    );
    expect(stdout).not.toContain('SOUND');
    expect(team.list()).toEqual(before);
  });

  test('fits a narrow terminal, and has colour only where it is wanted', async () => {
    const team = mixed();
    const printed = async (env) => (await team.start(['audit'], { env }).ended).stdout;
    const filterReport = await printed({ COLUMNS: '30', FORCE_COLOR: '1' });
    expect(filterReport).toContain('\x1b[31m');
    expect(Math.max(...filterReport.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(30);
    expect(await printed({ FORCE_COLOR: '1', NO_COLOR: '1' })).not.toContain('\x1b');
  });

  test.each([{}, { CI: 'true' }, { CI: 'true', TERM: 'xterm-256color' }, { FORCE_COLOR: '0' }, { FORCE_COLOR: '' }])(
    'writes plain text to a pipe, with %o',
    async (env) => {
      const { stdout } = await mixed().start(['audit'], { env }).ended;
      expect(stdout).toMatch(/^Fix now\n/);
      expect(stdout).not.toContain('\x1b');
    },
  );

  test('exits 1 on a deviation only when strict', async () => {
    const team = new Scratch(finished('A', { keys: { words: 900 } }), '10m');
    expect([(await team.run('audit')).code, (await team.run('audit', '--strict')).code]).toEqual([0, 1]);
  });

  test('with --record and --home, routes each finding to its channel outside the root, once', async () => {
    const team = mixed().write(finished('MUDDLED', { keys: { deadline: 'whenever' } }), '10m');
    const before = team.list();
    await team.run('audit', '--record', '--home', '../home');
    const log = team.read('../home/agent-A7sus4/work-log');
    await team.run('audit', '--record', '--home', '../home');

    expect(team.list()).toEqual(before);
    expect(team.read('../home/agent-A7sus4/work-log')).toBe(log);
    expect(log).toMatch(/短い報告` length-under/);
    expect(team.read('../home/team-status/A7sus4.md').match(/^- \[(.*?)\]/gm)).toEqual(['- [SILENT]']);
    expect(team.read('../home/wiki/A7sus4/spec-inconsistent.md')).toContain(
      '[MUDDLED](../../audit-history/dispatch/MUDDLED.md)',
    );
    expect(team.read('../home/audit-history/dispatch/SILENT.md')).toContain('Whose problem: writer');
    const history = await team.json('history', '--home', '../home');
    expect(gists(history)).toEqual(gists(await team.json('audit')));
    expect(history.units.map(({ revisions }) => revisions.length)).toEqual([1, 1, 1, 1]);
  });

  test.each([
    [['audit', 'nowhere'], /There is no folder .*nowhere/],
    [['audit', '--now', 'teatime'], /--now: "teatime"/],
    [['audit', '--layout', 'kanban'], /no layout "kanban"\. Choose from dispatch/],
    [['audit', '--strikt'], /unknown option '--strikt'[^]*--strict/],
    [['show', 'SILNT'], /Did you mean SILENT/],
    [['preflight'], /missing required argument/],
  ])('%j exits 2 with the cause and the fix', async (args, says) => {
    const { code, stdout, stderr } = await mixed().run(...args, '--json');
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(says);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('leaves a folder that is no team as it was, even when asked to record or watch', async () => {
    const team = new Scratch({ 'notes.txt': 'Milk.\n' });
    expect([(await team.run('audit', '--record')).code, (await team.run('watch')).code]).toEqual([2, 2]);
    expect(fs.readdirSync(team.root)).toEqual(['notes.txt']);
  });
});

test('show tells what was asked, what was seen, why, whose problem it is and what to do', async () => {
  const { code, stdout } = await mixed().run('show', '短い報告');
  expect(code).toBe(0);
  for (const part of [
    'Asked: written; 720 to 1,080 words',
    'Seen: present, ',
    'last changed 20',
    'Whose problem: 書記',
    'To do: ',
  ])
    expect(stdout).toContain(part);
});

describe('preflight', () => {
  test('shows how a draft in prose is read, line by line, before it is dispatched', async () => {
    const team = new Scratch({
      ...brief('A'),
      '../draft.md': '# Sums\n\nRead books/2025.csv.\n\nWrite 200-300 words to out/sums.md.\n',
    });
    const { code, stdout } = await team.run('preflight', '../draft.md');
    expect(code).toBe(0);
    expect(stdout).toContain('line 5: out/sums.md: written; 200 to 300 words (line 5)');
    expect(stdout).not.toContain('2025.csv');
  });

  test("exits 1 below the floor, with the brief's faults and what would lift it", async () => {
    const team = new Scratch(brief('A', { signals: [], words: 'lots' }));
    const { code, stdout } = await team.run('preflight', 'A', '--json');
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ...{ signals: ['artifact'], mode: 'post-hoc-static-audit', confidence: 'degraded', refused: true },
      findings: [{ code: 'spec-inconsistent' }],
      lift: [expect.stringContaining('"done"'), expect.stringContaining('dispatch/outbox/A.md')],
    });
  });
});

test('layouts lists what is here, and prints one as a starting point', async () => {
  const team = new Scratch({ 'board/a.md': withKeys({ status: 'todo' }) });
  const { layouts } = await team.json('layouts');
  expect([layouts.length, layouts.filter(({ units }) => units > 0).map(({ name }) => name)]).toEqual([18, ['board']]);
  expect(parse((await team.run('layouts', 'council')).stdout)).toMatchObject({ name: 'council', claim: 'reply' });
});
