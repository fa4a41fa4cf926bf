import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { problemsOf } from '../../src/model/problem.js';
import { INSTALLED } from '../../src/report/commands.js';
import { answer } from '../../src/report/dashboard/answer.js';
import { ackCommand, withNames } from '../../src/report/dashboard/names.js';
import { finding } from '../support/finding.js';

const NOW = Date.parse('2026-03-02T09:00:00Z');
const daysAgo = (days) => new Date(NOW - days * 86_400_000).toISOString();
const fault = (code) => finding(code, { message: `It is ${code}.`, recommendation: 'Fix it.', evidence: [] });
const FAILED = { verdict: 'FAIL-silent-completion', findings: [fault('artifact-missing'), fault('artifact-missing')] };

const unit = (id, more = {}) => ({
  ...{ id, layout: 'dispatch', brief: `briefs/${id}.md`, agent: 'writer', attempt: 1, since: daysAgo(0) },
  ...{ state: 'judged', verdict: 'PASS', signals: [], deliverables: [], findings: [], ...more },
});

const ask = (view, units, query = {}, more = {}) =>
  answer(view, query, {
    data: { team: 'team', layouts: ['dispatch'], units: withNames(units), teamProblems: [], ...more },
    now: NOW,
    detailsOf: () => ({ revisions: [] }),
  }).answer;

test('what needs a person leaves out the baseline and what is decided, and puts the team first', () => {
  const decided = { ...FAILED, findings: [{ ...fault('artifact-missing'), acknowledged: true }] };
  const units = [unit('old', { ...FAILED, since: daysAgo(9) }), unit('new', FAILED), unit('known', decided)];
  const more = { baselineBefore: Date.parse(daysAgo(1)), teamProblems: problemsOf({ findings: [fault('team-idle')] }) };
  const { needs, needsByCode, baseline } = ask('overview', units, {}, more);
  expect(needs.items.map((need) => need.unit?.id ?? need.findings[0].code)).toEqual(['team-idle', 'new']);
  expect(needsByCode).toEqual([['artifact-missing', 1]]);
  expect(baseline).toBe(1);
});

test('work in flight comes soonest first, and work not started is not in flight', () => {
  const open = (id, days) => unit(id, { state: 'open', verdict: null, nextCheckAt: days && daysAgo(-days) });
  const { flights } = ask('overview', [
    open('late', 2),
    open('soon', 1),
    { ...open('unstarted'), signals: [{ name: 'artifact', seen: true }] },
  ]);
  expect(flights.items.map((active) => active.unit.id)).toEqual(['soon', 'late']);
});

test.for([
  ['no-units-found', 'missed'],
  ['status-unknown', 'missed'],
  ['tracker-left-out', 'missed'],
  ['skill-drift', undefined],
])('with %s on the team, the doubt about an all-clear is %s', ([code, doubt]) => {
  const overview = ask('overview', [unit('A')], {}, { teamProblems: problemsOf({ findings: [fault(code)] }) });
  expect([overview.doubt, overview.missed.total]).toEqual([doubt, doubt ? 1 : 0]);
});

test.for([
  [{ state: 'open', verdict: null }, 'unjudged'],
  [{ state: 'unverifiable', verdict: null }, 'unchecked'],
  [{ verdict: 'PASS-with-deviation', findings: [fault('claim-unsupported')] }, 'questioned'],
])('a team whose only unit is %j gets no all-clear', ([more, doubt]) => {
  expect(ask('overview', [unit('A', more)]).doubt).toBe(doubt);
});

test('no answer grows with the team', () => {
  const units = Array.from({ length: 10_000 }, (_, index) =>
    unit(`T-${index}`, { ...FAILED, since: daysAgo(index % 400) }),
  );
  for (const view of ['overview', 'history', 'trends'])
    expect(JSON.stringify(ask(view, units)).length).toBeLessThan(20_000);
  expect(ask('history', units, { page: '9999' })).toMatchObject({ total: 10_000, page: 200, pages: 200 });
});

test('charts end with the last work when that was long ago', () => {
  const units = [unit('A', { since: daysAgo(500), attempt: 2 }), unit('B', { ...FAILED, since: daysAgo(500) })];
  const { days, series } = ask('overview', units).byDay;
  expect([days.at(-1), ...series.map(({ values }) => values.at(-1))]).toEqual([daysAgo(500).slice(0, 10), 1, 0, 0, 1]);
  const retries = ask('trends', units)
    .charts.flatMap((chart) => chart.series)
    .find(({ name }) => name === 'retries');
  expect(retries.values.at(-1)).toBe(50);
});

test.for([
  [{ q: 'ＰＬＡＮ 計畫' }, ['A']],
  [{ q: 'it is artifact' }, ['B']],
  [{ outcome: 'fix-now' }, ['B']],
  [{ agent: 'WRITER', outcome: 'PASS' }, ['A']],
  [{ agent: '(nobody)' }, ['C']],
  [{ code: 'artifact-missing' }, ['B']],
  [{ layout: 'board' }, ['C']],
  [{ from: '2026-03-01', to: '2026-03-01' }, ['B']],
  [{ q: '.*', page: 'x' }, []],
])('the history is searched by %j', ([query, ids]) => {
  const units = [
    unit('A', { title: 'Plan 計畫' }),
    unit('B', { ...FAILED, since: daysAgo(1) }),
    unit('C', { agent: null, layout: 'board', since: daysAgo(2) }),
  ];
  expect(ask('history', units, query).items.map(({ id }) => id)).toEqual(ids);
});

test('units that share an id are each reached by a name of their own', () => {
  const units = [
    unit('T-1'),
    unit('T-1', { layout: 'board', brief: 'board/a.md' }),
    unit('t-1', { layout: 'board', brief: 'board/b.md' }),
  ];
  const names = ask('history', units).items.map(({ name }) => name);
  expect(names).toEqual(['board/a.md', 'board/b.md', 'dispatch:T-1']);
  expect(names.map((name) => ask('unit', units, { name }).unit.brief)).toEqual([
    'board/a.md',
    'board/b.md',
    'briefs/T-1.md',
  ]);
  expect(ask('unit', units, { name: 'T-9' })).toBeNull();
});

test.for(["it's $(echo x) `echo y` \\ *", '計畫 1', "Dm's", 'a "b"!', '--help'])(
  'a shell takes %s, as an id or a reason in the ack command, for one plain word',
  (name) => {
    const command = ackCommand({ ...unit(name, FAILED), name }, INSTALLED, name);
    const given = execFileSync('sh', ['-c', `a7sus4() { printf '%s\\n' "$@"; }; ${command}`], { encoding: 'utf8' });
    expect(given.split('\n').slice(0, -1)).toEqual(
      name.startsWith('-') ? ['ack', '--reason', name, '--', name] : ['ack', name, '--reason', name],
    );
  },
);
