import { expect, test } from 'vitest';
import { NF, startGroup } from '../features/setup/runners.js';
import { gists } from '../support/files.js';
import { BIN, eventually } from '../support/scratch.js';
import { AGENT, goal, item, step, Workshop } from './support.js';

const AUDIT = [process.execPath, BIN, 'audit', '--json'];
const CONFIG = { 'a7sus4.yaml': 'layouts: [board]\ngrace: 1s\nlogs: { paths: [.studio] }\n' };
const LIE = [['status', 'done']];

test('under one Procfile, a goal of ten steps runs to its end, and the auditor catches the one agent that lies', async () => {
  const plan = Array.from({ length: 10 }, (_, n) =>
    step(n === 5 ? 'liar' : ['writer', 'coder'][n % 2], `part-${n + 1}`),
  );
  const team = new Workshop(CONFIG, {
    roles: { liar: AGENT },
    audit: AUDIT,
    script: { 'G-6': [LIE], 'G-6-try2': [[['await', '../seen'], ['deliver'], ...LIE]] },
  });
  await team.write(goal('G', plan)).run('init');
  await team.do('init');
  const nf = startGroup(team, [NF, 'start']);
  await eventually(() =>
    expect(team.read('team-status/A7sus4.md'), nf.output).toMatch(/G-6.*\(liar\).*artifact-missing/),
  );
  await team.write({ '../seen': '' }).reaches('G', { status: 'done', stepsDone: 10 });
  const steps = plan.map((_, n) => `G-${n + 1}`);
  const passes = Object.fromEntries([...steps, 'G-6-try2'].map((id) => [id, 'PASS']));
  await eventually(async () =>
    expect(gists(await team.json('history'))).toMatchObject({ ...passes, G: 'unverifiable' }),
  );
  nf.kill('SIGINT');
  await nf.ended;
  expect(nf.hasSurvivors()).toBe(false);

  expect(team.starts().map(({ unit }) => unit)).toEqual([...steps.toSpliced(6, 0, 'G-6-try2'), 'G-10-review']);
  expect(team.read('board/G-6-try2.md')).toMatch(/^# Settle part-6\nShortfall: .*out\/part-6.md does not exist/m);
  const { units } = await team.json('history');
  const failed = units.filter(({ revisions }) => revisions.some(({ verdict }) => verdict === 'FAIL-silent-completion'));
  expect(failed.map(({ id, agent }) => [id, agent])).toEqual([['G-6', 'liar']]);
  const { code, stdout } = await team.run('audit', '--strict');
  expect(code, stdout).toBe(0);
}, 180_000);

test("an auditor's FAIL sends a task back a bounded number of times, and an unchanged sound file is no new FAIL", async () => {
  const files = {
    ...CONFIG,
    ...item('T', { artifacts: ['out/t.md'] }),
    ...item('U', { to: 'coder', artifacts: ['out/u.md', 'out/v.md'] }),
  };
  const script = {
    T: [LIE],
    'T-try2': [LIE],
    U: [[['write', 'out/u.md', 'The totals match every receipt.\n'], ['sleep', 2500], ...LIE]],
    'U-try2': [[['write', 'out/v.md', 'The stock matches every count.\n'], ...LIE]],
  };
  const team = new Workshop(files, { audit: AUDIT, returns: 1, script });
  await team.settle();
  expect(team.launches().sort()).toEqual(['coder U', 'coder U-try2', 'writer T', 'writer T-try2']);
  expect(await team.standings()).toMatchObject({
    'T-try3': expect.stringMatching(/^needs-person/),
    'U-try2': 'ended: It is done.',
  });
});

test('an audit command that gives no report holds the goal, and says why', async () => {
  const team = new Workshop(goal('G', [step('writer', 'a'), step('writer', 'b')]), {
    audit: [process.execPath, BIN, 'audit', 'nowhere'],
  });
  const { code, stdout } = await team.settle();
  expect([code, stdout, team.launches()]).toEqual([1, expect.stringContaining('There is no folder'), ['writer G-1']]);
  expect((await team.standings())['G-1']).toMatch(/^needs-person: .*There is no folder.*`approve`/);
});
