import { expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { toAnnotations } from '../../src/report/annotations.js';
import { passes } from '../../src/report/exit-code.js';
import { toJunit } from '../../src/report/junit.js';
import { toMarkdown } from '../../src/report/markdown.js';
import { summary } from '../../src/report/summary.js';
import { Store } from '../../src/store/store.js';
import { finished, gists, words } from '../support/files.js';
import { FAILED, Live, settings, STATUS } from '../support/live.js';
import { Scratch } from '../support/scratch.js';

const FAIL = 'FAIL-silent-completion';
const LOCK = 'dispatch/inbox/queue.lock';
const RECORD = 'dispatch/done/A.json';
const blocked = (reason) => ({ status: 'blocked', reason });

async function recorded(files, age = '2h') {
  const notify = { command: ['sh', '-c', 'cat >> ../told'] };
  const team = new Scratch({ 'a7sus4.yaml': { notify }, ...files }, age);
  const app = open(team.root);
  await app.audit({ record: true });
  return {
    team,
    app,
    decide: (name, verdict) => app.decide(name, { verdict, reason: 'Seen by the lead.' }),
    isClear: async () => passes(await app.audit({ record: true })),
    told: () => Array.from(team.read('../told').matchAll(/"text":"(.*)"}$/gm), ([, text]) => text),
  };
}

test('an ack covers the reason that was stated, and another reason is notified', async () => {
  const { team, decide, isClear, told } = await recorded(finished('A', { record: blocked('No review yet.') }));
  await decide('A');
  team.write({ [RECORD]: blocked('No review yet.') }, '10m');
  expect(await isClear()).toBe(true);
  team.write({ [RECORD]: blocked('I dropped the table.') }, '5m');
  expect(await isClear()).toBe(false);
  expect(told()).toEqual([expect.stringContaining('No review'), expect.stringContaining('dropped the table')]);
});

test('a different failure of a unit in the baseline is notified', async () => {
  const { team, isClear, told } = await recorded(finished('A', { record: blocked('No review yet.') }), '3d');
  await (team.write({ [RECORD]: blocked('I dropped the table.') }, '5m'), isClear());
  expect(told()).toEqual([expect.stringContaining('dropped the table')]);
});

test('an override outlasts a file that arrives, and ends with another that is missing', async () => {
  const files = finished('A', { artifact: null, keys: { artifacts: ['out/A.md', 'out/B.md'] } });
  const { team, app, decide, isClear, told } = await recorded(files);
  await decide('A', 'PASS');
  team.write({ 'out/B.md': words(50) }, '10m');
  expect(await isClear()).toBe(true);
  team.write({ [RECORD]: { artifacts: ['out/critical.md'] } }, '5m');
  expect([await isClear(), gists(await app.history()).A]).toEqual([false, FAILED]);
  expect(told().at(-1)).toContain('out/critical.md');
});

test('a decision from a release that kept only codes covers the findings on record', async () => {
  const { team, isClear } = await recorded(finished('A', { artifact: null }));
  const store = Store.open(team.place);
  const old = { kind: 'ack', reason: 'Seen.', at: team.ago('1h'), attempt: 1, codes: ['artifact-missing'] };
  store.db.run('UPDATE units SET ruling = ?', JSON.stringify(old));
  store.close();
  expect(await isClear()).toBe(true);
  team.write({ [RECORD]: { artifacts: ['out/critical.md'] } }, '5m');
  expect(await isClear()).toBe(false);
});

test('an override to FAIL fails the audit in every format, until it is acknowledged', async () => {
  const { team, app, decide, isClear } = await recorded(finished('A'));
  await decide('A', FAIL);
  const report = await app.audit();
  expect(passes(report)).toBe(false);
  expect(toJunit(report)).toMatch(/<failure type="FAIL-silent-completion" message="[^"]*Seen by the lead/);
  expect(toAnnotations(report)).toMatch(/^::error file=dispatch\/archive\/A.md.*Seen by the lead/);
  expect(toMarkdown(summary(report))).toMatch(/Failed by a person[^]*Seen by the lead/);
  expect(toMarkdown(summary(report))).not.toContain('Nothing needs fixing');
  await decide('A');
  expect([await isClear(), gists(await app.history()).A]).toEqual([true, FAIL]);

  team.write({ 'a7sus4.yaml': { agents: ['editor'] } });
  expect([await isClear(), gists(await app.history()).A]).toEqual([false, `${FAIL} unknown-recipient`]);
});

test('a finding on the team is acknowledged by its subject, until it is over or differs', async () => {
  const { team, decide, isClear, told } = await recorded({ ...finished('A'), [LOCK]: '' });
  await expect(decide(LOCK, 'PASS')).rejects.toThrow(/no unit, so it has no verdict/);
  expect(await decide(LOCK)).toMatchObject({ findings: [{ code: 'stale-lock', acknowledged: true }] });
  expect(team.read(STATUS)).toContain('Nothing is open');
  expect(team.read('agent-A7sus4/work-log')).toMatch(/stale-lock: Acknowledged.*Seen by the lead/);
  expect([await isClear(), told().length]).toEqual([true, 1]);
  team.write({ [LOCK]: '' }, '90m');
  expect([await isClear(), told().length]).toEqual([false, 2]);
});

test("a monitor's own alert can be acknowledged while it runs", async () => {
  const team = await new Live({ ...settings(), ...finished('A'), 'agent-A7sus4/state/a7sus4.db.damaged-1': '' }).up();
  await team.says(/The store was damaged/);
  expect(await team.run('ack', 'store', '--reason', 'Kept for study.')).toMatchObject({
    code: 0,
    stdout: 'store: self-alert is acknowledged.\n',
  });
  await team.says(/Nothing is open/);
  await (await team.down()).up();
  expect(team.read(STATUS)).toContain('Nothing is open');
});
