import { describe, expect, test } from 'vitest';
import { compareWith } from '../../../src/features/dataset/compare.js';
import { rowsOf, toCsv, toJsonLines } from '../../../src/features/dataset/export.js';
import { readExport } from '../../../src/features/dataset/read-export.js';
import { brief, finished } from '../../support/files.js';
import { Scratch } from '../../support/scratch.js';
import { Scenario } from '../../support/scenario.js';

const FAIL = 'FAIL-silent-completion';
const BAR = { since: -Infinity, threshold: 95, minUnits: 1 };
const TEAM = { ...finished('good'), ...finished('bad', { artifact: null }), ...finished('=1+1'), ...brief('going') };

async function recorded() {
  const scenario = new Scenario(TEAM, '5m');
  const report = await scenario.record();
  const read = (content) => readExport(scenario.write({ '../theirs': content }).path('../theirs'));
  return { scenario, report, rows: rowsOf(report), read };
}

test('an export can be compared with its own record, and the exit code follows the clause', async () => {
  const team = new Scratch(TEAM, '5m');
  expect(await team.run('override', 'bad', '--verdict', 'PASS', '--reason', 'Sent by mail.')).toMatchObject({
    code: 0,
  });
  const { stdout } = await team.run('export');
  expect(stdout.trim().split('\n').map(JSON.parse)).toContainEqual(
    expect.objectContaining({ id: 'bad', verdict: 'PASS', auditorVerdict: FAIL, codes: ['artifact-missing'] }),
  );
  team.write({ '../same': (await team.run('export', '--format', 'csv')).stdout });
  team.write({ '../other': stdout.replace(/("id":"bad".*?"verdict":)"PASS"/, `$1"${FAIL}"`) });
  expect((await team.run('compare', '../same')).code).toBe(0);
  expect(await team.run('compare', '../other')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`bad a person ruled PASS, theirs ${FAIL} (a false FAIL)`),
  });
});

test('with no record, export audits the files and says so, and compare refuses', async () => {
  const team = new Scratch(TEAM, '5m');
  const { stdout, stderr } = await team.run('export', '--json');
  expect([JSON.parse(stdout).length, stderr]).toEqual([4, expect.stringMatching(/Nothing has been recorded/)]);
  team.write({ '../theirs': stdout });
  expect(await team.run('compare', '../theirs')).toMatchObject({ code: 2, stderr: expect.stringMatching(/--record/) });
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '\r\n=1', '＝1', 'a;=1', 'a\n=1'])(
  'the title %j starts no formula',
  (title) => {
    const [, line, rest] = toCsv([{ id: 'x', title }]).split('\r\n');
    expect(line).not.toMatch(/[,;\t\n][\s"]*[-=+@＝]/);
    expect([line.includes('1'), rest]).toEqual([true, '']);
  },
);

describe('reading an export', () => {
  test('every way of saving it gives the same comparison', async () => {
    const { report, rows, read } = await recorded();
    const lines = toJsonLines(rows);
    for (const saved of [
      lines,
      `\ufeff${lines.replaceAll('\n', '\r\n\r\n')}`,
      Buffer.from(`\ufeff${lines}`, 'utf16le'),
      JSON.stringify(rows, undefined, 2),
      JSON.stringify(report),
      toCsv(rows),
      `ID;Verdict;Reason\n'=1+1;pass;\nGOOD;PASS;"two\nlines, ""quoted"""\n;;\nbad;${FAIL};`,
    ])
      expect(compareWith(report.units, read(saved), BAR)).toMatchObject({ units: 3, agreed: 3, mayRetire: true });
  });

  test('a quotation mark inside an unquoted cell is text', async () => {
    const { read } = await recorded();
    expect(read('id,verdict,reason\na,PASS,a 5" margin')).toMatchObject([{ id: 'a', reason: 'a 5" margin' }]);
  });

  test.each([
    ['{"id":"a","verdict":"PASS"}\n\n{"id":', /line 3: it is not JSON/],
    ['{"id":"a","verdict":"PASS"}\n{"id":"b","verdict":"FINE"}', /line 2: verdict: expected one of/],
    ['{"verdict":"PASS"}', /line 1: id/],
    ['{"id":"a"}', /line 1: expected a verdict/],
    ['id,verdict\n"a\nb",PASS\nc', /line 4: it has 1 cells/],
    ['id,verdict\n"a,PASS\n', /line 2: a quotation mark/],
    ['id,verdict\na,PASS\n"b"c,PASS\n', /line 3: a quotation mark is not closed, or text follows it/],
    ['Dear team', /line 1: it is neither JSON nor/],
  ])('the fault in %j is named', (content, message) => {
    expect(() => readExport(new Scratch({ theirs: content }).path('theirs'))).toThrow(message);
  });
});

describe('the retirement clause', () => {
  const units = Array.from({ length: 40 }, (_, index) => ({
    ...{ id: `T${index}`, layout: 'dispatch', brief: `T${index}.md`, attempt: 1, state: 'judged', reason: '' },
    ...{ verdict: index === 0 ? FAIL : 'PASS', since: new Date(index).toISOString() },
  }));
  const unmet = (rows, bar = {}) =>
    compareWith(units, rows, { ...BAR, ...bar }).conditions.flatMap(({ condition, met }) => (met ? [] : condition));
  const changed = (count, fields) => units.map((unit, index) => (index >= 40 - count ? { ...unit, ...fields } : unit));

  test('coverage and agreement are each held to the threshold', () => {
    expect(unmet(units.slice(0, 38))).toEqual([]);
    expect(unmet(units.slice(0, 37))).toEqual(['coverage of 95% or more']);
    expect(unmet(changed(2, { verdict: 'PASS-with-deviation' }))).toEqual([]);
    expect(unmet(changed(3, { verdict: 'PASS-with-deviation' }))).toEqual(['agreement of 95% or more']);
  });

  test('one false FAIL, or one FAIL left out, is too many', () => {
    expect(unmet(changed(1, { verdict: FAIL }))).toEqual(['no false FAIL']);
    expect(unmet(units.slice(1))).toEqual(['no FAIL missed or left out']);
    expect(unmet(units.slice(1), { since: 1 })).toEqual([]);
  });

  test('an empty export, or too small a one, retires nobody', () => {
    expect(compareWith(units, [], BAR)).toMatchObject({ coverage: 0, agreement: 0, mayRetire: false });
    expect(unmet(units, { minUnits: 41 })).toEqual(['41 or more units compared']);
  });

  test('a row for another attempt or an unknown unit covers nothing', () => {
    const rows = [...changed(1, { attempt: 2 }), { id: 'stranger', verdict: 'PASS' }];
    expect(compareWith(units, rows, BAR)).toMatchObject({ uncovered: ['T39'], unknown: ['stranger'] });
  });
});
