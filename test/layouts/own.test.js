import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Disk } from '../../src/workspace/disk.js';
import { BUILT_IN } from '../../src/workspace/layouts.js';
import { draftConfig } from '../../src/workspace/no-layout.js';
import { finished, withKeys, words } from '../support/files.js';
import { PROJECT } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const yamlIn = (page) =>
  Array.from(fs.readFileSync(`${PROJECT}/docs/${page}`, 'utf8').matchAll(/```yaml\n([^]*?)```/g), ([, yaml]) => yaml);
const [FIRST_EXAMPLE, MAILBOX, QUEUE, TODO, CURSOR] = yamlIn('reference/layouts.md');

describe('the mailbox recipe', () => {
  const message = (place, n, type, status, body) => ({
    [`ops/${place}/2026-03-01_00${n}_lead_clerk.yaml`]: `---\nid: 2026-03-01_001\nfrom: lead\nto: clerk\ntype: ${type}   # instruction / report\nstatus: ${status}  # open / done\n---\n\n${body}\n`,
  });

  test('audits the work among the messages, keyed by their names', async () => {
    const team = new Scenario(
      {
        ...message('processed', 1, 'instruction', 'done', '集計を out/sums.md に保存してください。'),
        ...message('processed', 2, 'instruction', 'open', 'Write the rates to out/rates.md.'),
        ...message('outbox', 3, 'task', 'done', 'Write the fees to out/fees.md.'),
        ...message('inbox', 4, 'instruction', 'open', 'Write the tax to out/tax.md.'),
        ...message('outbox', 5, 'report', 'done', 'Write nothing to out/none.md.'),
        'out/sums.md': words(9),
        'a7sus4.yaml': MAILBOX,
      },
      '3h',
    );
    expect(await team.gists()).toEqual({
      '2026-03-01_001_lead_clerk': 'PASS',
      '2026-03-01_002_lead_clerk': MISSING,
      '2026-03-01_003_lead_clerk': MISSING,
      '2026-03-01_004_lead_clerk': 'stalled stalled',
    });
  });
});

describe('the queue recipe', () => {
  const slot = (agent, task) => ({
    [`queue/tasks/${agent}.yaml`]: stringify({
      task: { description: 'Add up the ledger.', status: 'assigned', ...task },
    }),
  });
  const report = (agent, cmd, fields) => ({ [`queue/reports/${agent}_report_${cmd}.yaml`]: stringify(fields) });

  test('ties reports by task_id, and takes no blank form for one', async () => {
    const team = new Scenario(
      {
        ...{
          ...slot('w1', { task_id: 's1', target_path: 'out/1.md' }),
          ...report('w1', 'c1', { task_id: 's1', status: 'done', result: { summary: 'It adds up.' } }),
        },
        ...{
          ...slot('w2', { task_id: 's2', target_path: 'out/2.md' }),
          ...report('w2', 'c1', { task_id: 's2', status: 'done', result: { summary: 'It adds up.' } }),
        },
        ...{
          ...slot('w3', { task_id: 's3' }),
          ...report('w3', 'c1', { task_id: 's3', status: 'pending', result: { summary: '' } }),
        },
        ...{
          ...slot('w4', { task_id: 's4' }),
          ...report('w4', 'c1', { task_id: 's4', status: 'done', result: { summary: '', notes: null } }),
        },
        ...{
          ...slot('w5', { task_id: 's5' }),
          ...report('w5', 'c1', { task_id: 's5', status: 'failed', result: 'The ledger is locked.' }),
        },
        ...{
          ...slot('w6', { task_id: null, status: 'idle' }),
          ...report('w6', 'c0', { task_id: 's0', status: 'done', result: 'Old.' }),
        },
        'out/1.md': words(9),
        'a7sus4.yaml': QUEUE,
      },
      '10m',
    );
    expect(await team.gists()).toEqual({
      s1: 'PASS',
      s2: MISSING,
      s3: 'open',
      s4: 'FAIL-silent-completion artifact-hollow',
      s5: 'reported-failure reported-failure',
    });
    expect((await team.audit()).findings).toEqual([]);
  });

  test('finds a task that is nested one level deeper', async () => {
    const team = new Scenario({
      'a7sus4.yaml': QUEUE,
      'queue/tasks/w1.yaml': stringify({ task: { current: { task_id: 's1', description: 'Add up.' } } }),
      'queue/tasks/w2.yaml': stringify({ w2: { task: { task_id: 's2', description: 'Add up.' } } }),
      ...report('w1', 'c1', { task_id: 's1', status: 'done', result: 'It adds up.' }),
    });
    expect(await team.gists()).toEqual({ s1: 'PASS', s2: 'open' });
  });

  test('keeps the verdict on a task whose slot has been reused', async () => {
    const team = new Scenario({
      'a7sus4.yaml': QUEUE,
      ...slot('w1', { task_id: 's1' }),
      ...report('w1', 'c1', { task_id: 's1', status: 'done', result: 'It adds up.' }),
    });
    await team.look();
    expect(
      await team
        .wait('1m')
        .write(slot('w1', { task_id: 's2' }))
        .look({ paths: ['queue/tasks/w1.yaml'] }),
    ).toEqual({ s1: 'PASS', s2: 'open' });
  });
});

test('the TODO.md recipe names each box by its first words', async () => {
  const todo = '- [x] Create `docs/fees.md` (done on Monday)\n  - [ ] Check the rates\n- [ ] Tidy up\n- [ ] Tidy up\n';
  const team = new Scenario({ 'a7sus4.yaml': TODO, 'TODO.md': todo, 'docs/fees.md': words(9) }, '1h');
  expect(await team.gists()).toEqual({ 'create-docs-fees-md': 'PASS', 'tidy-up': 'open', 'tidy-up-2': 'open' });
});

test('the Cursor recipe reads the todos in front matter', async () => {
  const todos = ['completed', 'pending', 'cancelled'].map((status, id) => ({ id, content: 'Fix src/cart.js', status }));
  const plans = {
    '.cursor/plans/cart.plan.md': withKeys({ todos }),
    '.cursor/plans/idea.plan.md': withKeys({ todos: [] }),
  };
  const team = new Scenario({ 'a7sus4.yaml': CURSOR, ...plans }, '1h');
  expect(await team.gists()).toEqual({ 'cart/0': 'unverifiable', 'cart/1': 'open', 'cart/2': 'withdrawn' });
});

test("the guide's first example audits a team through configuration alone", async () => {
  const team = new Scenario(
    {
      'a7sus4.yaml': FIRST_EXAMPLE,
      'work/clerk/sums.md': withKeys({ due: '2h', outputs: ['out/sums.md'] }),
      'results/sums.json': { state: 'shipped' },
      'work/clerk/fees.md': withKeys({ due: '10m' }),
    },
    '20m',
  );
  expect(await team.gists()).toEqual({ fees: 'stalled stalled', sums: MISSING });
});

test.each(BUILT_IN)('the printed %s layout can be saved and used as a file', async (name) => {
  const team = new Scenario({
    'mine.yaml': fs.readFileSync(`${PROJECT}/layouts/${name}.yaml`, 'utf8'),
    'a7sus4.yaml': 'layouts: [mine.yaml]',
  });
  expect((await team.audit()).layouts).toEqual([name]);
});

test('a layout of the team stands beside a built-in one', async () => {
  const own = { name: 'notes', briefs: 'asks/<id>.txt', replies: 'gives/<id>.txt' };
  const files = {
    'a7sus4.yaml': stringify({ layouts: ['dispatch', own] }),
    ...finished('A'),
    'asks/B.txt': 'Why?\n',
    'gives/B.txt': 'Because.\n',
  };
  expect(await new Scenario(files, '1h').gists()).toEqual({ A: 'PASS', B: 'PASS' });
});

test.each([
  [
    'tasks and reports',
    { 'ops/tasks/a.md': 'Add up.\n', 'ops/reports/a-report.md': '' },
    { a: 'FAIL-silent-completion artifact-hollow' },
  ],
  [
    'a move',
    { 'mail/inbox/a.yaml': withKeys({ to: 'x' }), 'mail/processed/b.yaml': withKeys({ artifacts: ['b.txt'] }) },
    { a: 'open', b: MISSING },
  ],
  [
    'statuses',
    { 'cards/a.md': withKeys({ status: 'done', artifacts: ['a.txt'] }), 'docs/guide.md': 'Words.\n' },
    { a: MISSING },
  ],
])('the draft for a team that works by %s audits it as it stands', async (_, files, expected) => {
  const team = new Scenario(files, '10m');
  await expect(team.audit()).rejects.toThrow(/No layout fits[^]*dispatch\/inbox[^]*Here is a draft[^]*layouts:/);
  expect(await team.write({ 'a7sus4.yaml': draftConfig(new Disk(team.root)).yaml }).gists()).toEqual(expected);
});
