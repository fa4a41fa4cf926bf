import { expect, test } from 'vitest';
import { toAnnotations } from '../../src/report/annotations.js';
import { passes } from '../../src/report/exit-code.js';
import { toJunit } from '../../src/report/junit.js';
import { filterReport } from '../../src/report/filter.js';
import { sinceTime } from '../../src/text/time/since.js';
import { brief, finished } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const SHORT = { keys: { artifacts: [{ path: 'out/T-3.md', words: '800-1200' }] } };
const team = () =>
  new Scenario({ ...finished('T-1'), ...finished('T-3', SHORT), ...brief('T-4') }, '10m').write(
    finished('T-2', { artifact: null, keys: { to: 'builder' } }),
    '9d',
  );
const results = (xml) =>
  Array.from(xml.matchAll(/<testcase [^>]* name="([^"]*)".*\n *<(\w+)/g), ([, name, tag]) => `${name} ${tag}`);
const commands = (text) => text.split('\n').flatMap((line) => /^::.*?(?=::)/.exec(line) ?? []);

test('JUnit fails what sets the exit code, and skips what has no verdict', async () => {
  const report = await team().audit();
  expect(results(toJunit(report))).toEqual(['T-1 system', 'T-2 failure', 'T-3 system', 'T-4 skipped']);
  expect(toJunit(report)).toContain('<testsuites name="a7sus4" tests="4" failures="1" errors="0" skipped="1">');
  expect(results(toJunit(report, { strict: true }))).toContain('T-3 failure');
});

test('annotations put errors first, on the file at fault or on the brief that asked for it', async () => {
  const report = await team().audit();
  expect(commands(toAnnotations(report, { prefix: 'team/' }))).toEqual([
    '::error file=team/dispatch/archive/T-2.md,line=4,title=T-2%3A artifact-missing',
    '::warning file=team/out/T-3.md,title=T-3%3A length-under',
  ]);
  expect(commands(toAnnotations(report, { strict: true }))[1]).toMatch(/^::error /);
});

test('audited text makes no element and no workflow command, and equal ids stay apart', async () => {
  const report = await team().audit();
  const text = 'a"]]></failure>&\0\x1b\ud800\uffff,%0A\n::error::b';
  const unit = { ...report.units[1], id: text, brief: text };
  unit.findings = [{ ...unit.findings[0], message: text, recommendation: text }];
  const hostile = { ...report, units: [unit, unit] };

  const xml = toJunit(hostile);
  expect(xml.match(/<\/failure>/g)).toHaveLength(2);
  expect(xml).not.toMatch(/(?!\n)[\p{Cc}\p{Surrogate}\uffff]|&(?!\w+;)/u);
  expect(new Set(results(xml)).size).toBe(2);
  const annotations = toAnnotations(hostile);
  expect(annotations.split('\n')).toHaveLength(4);
  expect(commands(annotations)[0]).toMatch(/^::error file=[^,:]+%2C%250A[^,:]+,line=4,title=[^,:]+$/);
});

test('filters keep old faults, and those of other agents, from failing a pipeline', async () => {
  const scenario = team();
  const report = await scenario.audit();
  const since = (written) => filterReport(report, { since: sinceTime('--since', written, scenario.now()) });
  expect([passes(report), passes(since('7d')), passes(since('2026-02-01'))]).toEqual([false, true, false]);
  expect(passes(since('7d'), { strict: true })).toBe(false);
  expect(filterReport(report, { agents: ['BUILDER'] }).units.map(({ id }) => id)).toEqual(['T-2']);
});

test('a filter that could only select nothing is refused', async () => {
  const scenario = team();
  const report = await scenario.audit();
  expect(() => filterReport(report, { agents: ['bilder'] })).toThrow(/Choose from builder, writer/);
  expect(filterReport(report, { agents: ['tester'] }, ['tester']).units).toEqual([]);
  expect(() => sinceTime('--since', '2031-01-01', scenario.now())).toThrow(/future/);
  expect(() => sinceTime('--since', 'lately', scenario.now())).toThrow(/neither a duration nor a time/);
});

test('the command prints the format, shares only what is in scope, and replaces no file but its own', async () => {
  const scenario = team();
  const audit = (...args) =>
    scenario.start(['audit', 'team', '--now', scenario.ago('0s'), ...args], { cwd: scenario.outside }).ended;
  scenario.write({ '../notes.html': 'Notes.' });
  const [github, junit, refused] = await Promise.all([
    audit('--format', 'github', '--html', 'report.html'),
    audit('--format', 'junit', '--since', '7d'),
    audit('--html', 'notes.html'),
  ]);
  expect(github).toMatchObject({ code: 1, stdout: expect.stringMatching(/^::error file=team\/dispatch/) });
  expect([junit.code, results(junit.stdout).length]).toEqual([0, 3]);
  expect([refused.code, scenario.read('../notes.html')]).toEqual([2, 'Notes.']);
  expect(scenario.read('../report.html')).toContain('out/T-2.md');

  expect((await audit('--agent', 'writer', '--html', 'report.html')).code).toBe(0);
  expect(scenario.read('../report.html')).not.toContain('out/T-2.md');
  expect(scenario.list('agent-A7sus4')).toEqual([]);
});
