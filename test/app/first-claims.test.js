import { expect, test } from 'vitest';
import { DashboardSource } from '../../src/app/dashboard/source.js';
import { open } from '../../src/app/open.js';
import { answer } from '../../src/report/dashboard/answer.js';
import { recordText } from '../../src/report/claim-record.js';
import { toMarkdown } from '../../src/report/markdown.js';
import { summary } from '../../src/report/summary.js';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';
import { serve } from '../web/served.js';

const FAIL = 'FAIL-silent-completion';
const TEN = Array.from({ length: 10 }, (_, nth) => `T-${nth}`);
const each = (ids, files) => Object.assign({}, ...ids.map(files));
const silent = (id, keys) => finished(id, { artifact: null, keys });
const claimsOf = async (team, id = 'A') => (await team.audit()).units.find((unit) => unit.id === id).firstClaims;

function view(team, name, query = {}) {
  const source = new DashboardSource(team.place);
  const { data } = source.current();
  source.close();
  return answer(name, query, { data, now: team.now() }).answer;
}

/** Ten claims with nothing delivered, whose files were all written once they had failed. */
async function fixedSince() {
  const team = new Scenario(
    { ...each(TEN, (id) => silent(id)), ...finished('good', { keys: { to: 'editor' } }) },
    '1h',
  );
  await team.record();
  await team
    .write(
      each(TEN, (id) => ({ [`out/${id}.md`]: words(50, id) })),
      '1m',
    )
    .record();
  return team;
}

test('claims that failed and were fixed still count, in every report', async () => {
  const team = await fixedSince();
  const [app, now] = [open(team.root), team.now()];
  const record = { claims: 10, held: 0, notHeld: 10, refused: 0, fixed: 10, checked: 10 };
  const sentence = 'Of 11 claims, 1 held the first time and 10 did not (10 fixed since). 11 could be verified.';

  const report = await team.audit();
  expect(report.units.map(({ verdict }) => verdict)).toEqual(Array(11).fill('PASS'));
  expect(report.findings).toMatchObject([{ code: 'streak', message: expect.stringMatching(/10 .*first claimed/) }]);
  expect(toMarkdown(summary(report))).toContain(sentence);

  const trends = await app.trends({ now, agent: 'writer', width: 80 });
  expect(trends.json.firstClaims.team).toEqual(record);
  expect(trends.json.days.at(-1)).toMatchObject({ outcomes: { PASS: 10 }, firstClaims: record, notHeldRate: 1 });

  const review = await app.review(now - 86_400_000, now);
  expect(review.json.firstClaims.agents[0]).toEqual({ agent: 'writer', ...record });
  expect(toMarkdown(review.blocks)).toContain(sentence);

  expect((await app.export('json')).at(-1)).toMatchObject({
    ...{ verdict: 'PASS', auditorVerdict: 'PASS', codes: [] },
    ...{ firstClaim: 'failed', firstVerdict: FAIL, firstCodes: ['artifact-missing'], claimsNotHeld: 1 },
  });
  const { text } = await (await serve(team)).get('/metrics');
  expect(text).toContain('a7sus4_first_claims{team="team",result="failed"} 10\n');
  expect(text).toContain('a7sus4_units{team="team",state="judged",verdict="PASS"} 11\n');
});

test('History finds them, and Trends draws them', async () => {
  const team = await fixedSince();
  const found = (query) => view(team, 'history', query).total;
  const queries = [
    { first: 'notHeld' },
    { code: 'artifact-missing' },
    { q: 'missing' },
    { first: 'held' },
    { outcome: FAIL },
  ];
  expect(queries.map(found)).toEqual([10, 10, 10, 1, 0]);
  const { series } = view(team, 'trends', { agent: 'writer' }).charts.find(({ title }) => /did not hold/.test(title));
  expect(series.map(({ values }) => values.at(-1))).toEqual([100, 0]);
});

test('a claim stays with the agent who made it, when the unit is reassigned', async () => {
  const team = new Scenario(silent('A'), '1h');
  await team.record();
  await team
    .wait('1h')
    .write(finished('A', { keys: { to: 'editor', attempt: 2 }, record: { attempt: 2 } }))
    .record();
  expect(await claimsOf(team)).toMatchObject([
    { attempt: 1, agents: ['writer'], result: 'failed', fixed: true },
    { attempt: 2, agents: ['editor'], result: 'held' },
  ]);
  expect(view(team, 'history', { first: 'notHeld', agent: 'writer' }).total).toBe(1);
  expect(view(team, 'history', { first: 'notHeld', agent: 'editor' }).total).toBe(0);
  const shared = await open(team.root).auditToShare({ now: team.now(), agents: ['editor'] });
  expect(JSON.stringify(shared)).not.toContain('writer');
});

test('a file that comes within the grace, an honest failure and a stall are no false claims', async () => {
  const team = new Scenario({ ...silent('A'), ...finished('B', { record: { status: 'blocked' } }) });
  await team.write(brief('C'), '3h').record();
  await team
    .wait('10s')
    .write({ 'out/A.md': words(50) })
    .record();
  const { units } = await team.wait('1m').audit();
  expect(units.map(({ firstClaims }) => firstClaims?.map(({ result }) => result))).toEqual([
    ['held'],
    undefined,
    undefined,
  ]);
});

test("a person's verdict corrects the first one, and an ack does not", async () => {
  const team = new Scenario({ ...silent('A'), ...silent('B'), ...finished('C') }, '1h');
  await team.record();
  const store = Store.open(team.place);
  for (const [id, verdict] of [['a', 'PASS'], ['b'], ['c', FAIL]])
    store.units.decide(`dispatch:${id}`, { kind: verdict ? 'override' : 'ack', verdict, reason: 'Seen.' }, team.now());
  store.close();
  expect((await team.audit()).units.map(({ firstClaims: [{ result, codes }] }) => [result, codes])).toEqual([
    ['held', []],
    ['failed', ['artifact-missing']],
    ['failed', []],
  ]);
});

test('the revisions of an earlier release give the first claim too', async () => {
  const team = new Scenario(silent('A'), '1h');
  await team.record();
  await team
    .wait('1h')
    .write({ 'out/A.md': words(50) }, '1m')
    .record();
  const before = await claimsOf(team);
  const store = Store.open(team.place);
  store.db.run("UPDATE revisions SET revision = json_remove(revision, '$.agents', '$.claimedAt', '$.verifiedBy')");
  store.close();
  expect(before).toMatchObject([{ result: 'failed', at: team.ago('2h') }]);
  expect(await claimsOf(team)).toEqual(before);
});

test("units dated only by a copy are left out of the charts, even one agent's few, and stay in the record", async () => {
  const team = new Scenario(
    each(TEN, (id) => finished(id, { keys: { to: id === 'T-0' ? 'editor' : 'writer' } })),
    '1h',
  );
  await team.write(finished('late'), '5m').record();
  const { charts, undated, record } = view(team, 'trends');
  expect([charts[0].series[0].values.at(-1), undated, record.team.claims]).toEqual([1, 10, 11]);
  expect(view(team, 'trends', { agent: 'editor' })).toMatchObject({ charts: [], undated: 1 });
  expect((await open(team.root).trends({ now: team.now(), width: 80 })).json.days.at(-1).units).toBe(1);
});

test('a rise in claims that did not hold is a trend, though each was fixed', async () => {
  const team = new Scenario(brief('first'));
  await team.record();
  for (let day = 0; day < 14; day++) {
    const ids = [`A-${day}`, `B-${day}`];
    team.wait('1d').write(
      each(ids, (id) => (day < 8 ? finished(id) : silent(id))),
      '1h',
    );
    await team.record();
    await team
      .write(
        each(ids, (id) => ({ [`out/${id}.md`]: words(50, id) })),
        '1m',
      )
      .record();
  }
  const { findings } = await team.audit();
  expect(findings.find(({ code }) => code === 'failed-claims-rising').message).toContain('12 of 14 units (86%)');
});

test('the record accounts for the claims that could not be judged', () => {
  const claims = ['held', 'failed', 'unverifiable'].map((result) => ({ result, checked: result !== 'unverifiable' }));
  expect(recordText(claims).join('')).toBe(
    'Of 3 claims, 1 held the first time and 1 did not; 1 could not be judged. 2 could be verified.',
  );
});
