import { expect, test } from 'vitest';
import { chart } from '../../../src/features/trends/text-chart.js';
import { series } from '../../../src/report/trends/series.js';
import { found, recordChecks } from '../../support/checks.js';
import { finished, withKeys } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';

/** Two units a day for three weeks, every one of the last week's a second attempt. */
function worsening(ageOf = (hours) => `${hours}h`) {
  const team = new Scenario();
  for (let index = 0; index < 42; index++)
    team.write(finished(`T-${index}`, { keys: { attempt: index < 14 ? 2 : 1 } }), ageOf(index * 12 + 1));
  return team;
}

test('a trend gives its counts and its window, in the audit and in `trends`', async () => {
  const team = worsening();
  const [rising, ...others] = await found(team, 'retries-rising');
  expect(others).toEqual([]);
  expect(rising.message).toMatch(/14 of 14 units \(100%\).* 7 days to 2026-03-02, against 0 of 28 units \(0%\)/);

  const now = ['--now', new Date(team.now()).toISOString()];
  const [json, drawn, unknown] = await Promise.all([
    team.json('trends', ...now, '--agent', 'Writer'),
    team.run('trends', ...now),
    team.run('trends', '--agent', 'nobody'),
  ]);
  expect(json.findings).toEqual([rising]);
  expect(json.days).toHaveLength(35);
  expect(drawn.stdout).toMatch(/retries-rising[^]*100% [┤┼]/);
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('Give one of writer') });
});

test('a fresh clone of the same team shows no trend', async () => {
  expect((await worsening(() => '1m').audit()).findings).toEqual([]);
});

test('attempts that the auditor has only begun to count are no rise', async () => {
  const item = (id, status) => ({ [`board/${id}.md`]: withKeys({ status, to: 'lead' }) });
  const team = new Scenario();
  const ids = Array.from({ length: 12 }, (_, index) => index);
  for (const id of ids) team.write(item(`old-${id}`, 'done'), `${10 + id}d`);
  for (const status of ['done', 'todo', 'done']) {
    for (const id of ids) team.wait('1h').write(item(`new-${id}`, status));
    await recordChecks(team);
  }
  const { units, findings } = await team.audit();
  expect(units.filter(({ attempt }) => attempt === 2)).toHaveLength(12);
  expect(findings).toEqual([]);
});

test('a series counts each ended unit once, in its day or week', async () => {
  const team = new Scenario()
    .write(finished('A', { artifact: 'Ten bytes.', reply: 'Done.', keys: { attempt: 2, wave: 'w1' } }), '1h')
    .write(finished('B', { artifact: null, reply: 'Done.', keys: { to: 'editor', corrects: 'A' } }), '2h')
    .write(finished('C'), '2d');
  const { units } = await team.audit();
  const days = series(units, team.now(), { points: 3 });
  expect(days.map((day) => [day.from.slice(0, 10), day.units, day.retryRate])).toEqual([
    ['2026-02-28', 1, 0],
    ['2026-03-01', 0, null],
    ['2026-03-02', 2, 0.5],
  ]);
  expect(days[2]).toMatchObject({ outcomes: { PASS: 1, 'FAIL-silent-completion': 1 }, corrections: 1 });
  expect(series(units, team.now(), { wave: 'W1' }).at(-1)).toMatchObject({ units: 1, typicalBytes: 15 });
  expect(series(units, team.now(), { step: 'week', agent: 'writer' }).at(-1).units).toBe(2);

  const lines = chart(days, 'retryRate', { width: 40 });
  expect(lines[0]).toContain('50%');
  expect(lines.at(-1)).toMatch(/2026-02-28.*2026-03-02/);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(40);
  expect(chart(series([], team.now()), 'units')).toEqual([]);
});
