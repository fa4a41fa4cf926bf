import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/scratch.js';
import { isAlive } from './alive.js';
import { AGENT, goal, item, step, Workshop } from './support.js';

const HOLDS = [
  ['await', '../go'],
  ['status', 'done'],
];

test('an item is launched once for each change, by a studio that is already running', async () => {
  const team = new Workshop();
  const studio = team.studio(['run']);
  await eventually(() => expect(studio.output.stdout).toContain('is running'));
  await team.write(item('T')).reaches('T', { status: 'done' });
  await eventually(() => expect(studio.output.stdout).toContain('left T done'));
  await team.write(item('T', {}, 'Count again.')).reaches('T', { status: 'done' });
  studio.kill('SIGINT');
  await studio.ended;
  await team.settle();
  expect(team.starts().map(({ prompt }) => prompt.includes('Count again.'))).toEqual([false, true]);
});

test("an item's text reaches its agent as text, and never a shell or an argument", async () => {
  const text = '$(touch a) `touch b`; touch c';
  const team = new Workshop(item(text, { review: true }, `"; ${text} #`), {
    roles: { writer: { command: [...AGENT.command, '$A7_UNIT', ''] } },
  });
  await team.settle();
  expect(team.starts()).toMatchObject([
    { unit: text, args: ['$A7_UNIT', ''], prompt: expect.stringContaining(`"; ${text} #`) },
    { unit: `${text}-review` },
  ]);
  expect(fs.readdirSync(team.root).sort()).toEqual(['.studio', 'board', 'studio.yaml']);
});

test('a bad item is reported once and left as it is, and the others run', async () => {
  const bad = {
    'board/open.md': '---\nto: writer\nstatus: to do\n\nCount.\n',
    'board/utf16.md': Buffer.from('\ufeff---\nto: writer\nstatus: to do\n---\n', 'utf16le'),
    'board/huge.md': `---\nto: writer\nstatus: to do\n---\n${'x'.repeat(1 << 20)}`,
    'board/flow.md': '---\n{to: writer, status: to do}\n---\nCount.\n',
    ...item('risky', { risk: 'dire' }),
    ...item('twin', { id: 'X' }),
    ...item('sub/x'),
    ...goal('ticked', [step('writer', 'a', { done: true })]),
  };
  const team = new Workshop({
    ...bad,
    ...item('good'),
    'board/README.md': item('T')['board/T.md'],
    'board/notes.md': 'Notes.\n',
  });
  const { code, stdout } = await team.settle();
  expect([code, team.launches()]).toEqual([1, ['writer good']]);
  for (const cause of [
    'never closed',
    'not UTF-8',
    '1 MiB',
    'line of its own',
    'risk: expected one of',
    'twin.md has the same id',
    'stepsDone',
  ])
    expect(stdout.split(cause), cause).toHaveLength(2);
  for (const [name, content] of Object.entries(bad))
    expect(fs.readFileSync(team.path(name)).equals(Buffer.from(content)), name).toBe(true);
});

test("no more run at once than the role's concurrency and the studio's allow", async () => {
  const files = Object.assign(
    {},
    ...['a1', 'a2', 'a3'].map((id) => item(id)),
    ...['b1', 'b2'].map((id) => item(id, { to: 'coder' })),
    item('c', { to: 'lead' }),
  );
  const team = new Workshop(files, {
    concurrency: 3,
    roles: { writer: { ...AGENT, concurrency: 2 } },
    script: { '*': [HOLDS] },
  });
  team.write(files, '1m');
  const studio = team.studio(['run', '--until-idle']);
  await eventually(() => expect(team.starts()).toHaveLength(3));
  expect(Object.values(await team.standings()).map((one) => one.split(':')[0])).toEqual([
    'running',
    'running',
    'waiting',
    'running',
    'waiting',
    'waiting',
  ]);
  team.write({ '../go': '' });
  expect([(await studio.ended).code, team.starts().length]).toEqual([0, 6]);
});

test('an item waits for what it comes after, review included', async () => {
  const team = new Workshop({
    ...item('A', { to: 'coder', after: 'b' }),
    ...item('B', { review: true }),
    ...item('C', { after: 'Z' }),
  });
  await team.settle();
  expect([team.launches(), (await team.standings()).C]).toEqual([
    ['writer B', 'lead B-review', 'coder A'],
    expect.stringContaining('not on the board'),
  ]);
});

test('an agent that leaves no status, or reopens its own item, is not launched for ever', async () => {
  const loops = Array(5).fill([
    ['append', 'board/loop.md', 'More.\n'],
    ['status', 'to do'],
  ]);
  const script = { mute: [[]], same: [[['status', 'to do']]], loop: loops };
  const team = new Workshop(
    { ...item('mute'), ...item('same'), ...item('loop') },
    { script, retries: 1, orchestrator: undefined },
  );
  await team.settle();
  expect(['mute', 'same', 'loop'].map((id) => [team.keys(id).status, team.starts(id).length])).toEqual([
    ['blocked', 1],
    ['blocked', 1],
    ['blocked', 2],
  ]);
});

describe('a goal', () => {
  const plan = [step('writer', 'a'), step('coder', 'b')];

  test('files no step while anything is in progress', async () => {
    const team = new Workshop({ ...goal('G', plan), ...item('hers', { to: 'ana', status: 'doing' }) });
    await team.settle();
    expect([team.list('board').length, (await team.standings()).G]).toEqual([2, expect.stringContaining('as hers is')]);
    await team.edit('board/hers.md', 'doing', 'done').settle();
    expect(team.keys('G').status).toBe('done');
  });

  test('gives the auditor nothing to expect but what its steps ask for', async () => {
    const team = new Workshop(
      goal('G', [
        { to: 'writer', title: 'Think' },
        { to: 'coder', title: 'Count', body: 'Write the totals to out/t.md.' },
      ]),
    );
    await team.settle();
    const { units } = await team.json('audit');
    expect(
      units.flatMap(({ id, deliverables, verdict }) => deliverables.map(({ path }) => [id, path, verdict])),
    ).toEqual([['G-2', 'out/t.md', 'PASS']]);
  });

  test('begins once a planner has written its plan', async () => {
    const script = { G: [[['status', `in progress\nplan: ${JSON.stringify(plan)}`]]] };
    const team = new Workshop(item('G', { to: 'coder' }), { script, orchestrator: undefined });
    await team.settle();
    expect([team.launches(), team.keys('G').status]).toEqual([['coder G', 'writer G-1', 'coder G-2'], 'done']);
  });

  test('stops at a risky step; a rejection holds it until a person skips the step', async () => {
    const team = new Workshop(
      goal(
        'G',
        plan.map((one) => ({ ...one, risk: 'high' })),
      ),
      { orchestrator: undefined },
    );
    await team.settle();
    expect((await team.do('reject', 'g-1', '--reason', 'Not today.')).code).toBe(0);
    expect((await team.settle()).stdout).toContain('stepsDone: 1');
    await team.edit('board/G.md', 'plan:', 'stepsDone: 1\nplan:').settle();
    expect(team.launches()).toEqual([]);
    await team.do('approve', 'G-2');
    await team.settle();
    expect([team.launches(), team.keys('G').status]).toEqual([['coder G-2'], 'done']);
  });

  test('with no orchestrator, has a person review the marked step', async () => {
    const team = new Workshop(goal('G', [step('writer', 'a', { review: true })]), { orchestrator: undefined });
    await team.settle();
    await team.do('reject', 'G-1-review', '--reason', 'Too short: say "why".');
    await team.settle();
    expect(team.starts('G-1-try2')[0].prompt).toContain('Shortfall: Too short: say "why".');
    await team.do('approve', 'G-1-try2-review');
    expect([(await team.settle()).code, team.keys('G').status]).toEqual([0, 'done']);
  });

  test('does not pass a step whose returned task cannot be read', async () => {
    const done = item('G-1', { status: 'done', goal: 'G', step: 1 });
    const team = new Workshop({
      ...goal('G', plan, { status: 'doing' }),
      ...done,
      'board/G-1-try2.md': '---\ncorrects: [G-1\n',
    });
    await team.settle();
    expect([team.launches(), team.keys('G').stepsDone]).toEqual([[], undefined]);
  });
});

describe('a person', () => {
  test('stops a running agent by cancelling its item', async () => {
    const team = new Workshop(item('T'), { script: { T: [HOLDS] } });
    const studio = team.studio(['run', '--until-idle']);
    const { pid } = await team.started('T');
    team.edit('board/T.md', 'in progress', 'cancelled');
    await studio.ended;
    expect([isAlive(pid), team.keys('T').status, team.starts().length]).toEqual([false, 'cancelled', 1]);
  });

  test('cuts a backoff short by setting the item to "to do"', async () => {
    const team = new Workshop(item('T'), {
      backoff: '1h',
      script: {
        T: [
          [
            ['print', '{"error":{"code":"overloaded"}}'],
            ['exit', 1],
          ],
        ],
      },
    });
    const studio = team.studio(['run']);
    await eventually(() => expect(studio.output.stdout).toContain('will be launched again'));
    expect((await team.standings()).T).toContain('tried again at');
    await team.edit('board/T.md', 'in progress', 'to do').reaches('T', { status: 'done' });
  });

  test('changes the settings of a running studio, which keeps the last good ones meanwhile', async () => {
    const team = new Workshop(item('T', { to: 'tester' }));
    const good = team.read('studio.yaml');
    const studio = team.studio(['run']);
    await eventually(() => expect(studio.output.stdout).toContain('none of the roles'));
    team.write({ 'studio.yaml': `${good}timeuot: 1m\n` });
    await eventually(() => expect(studio.output.stdout).toContain('unknown key "timeuot"'));
    await team.write(item('U')).reaches('U', { status: 'done' });
    await team.write({ 'studio.yaml': good.replace('coder:', 'tester:') }).reaches('T', { status: 'done' });
  });

  test('is told of a damaged record, and nothing is launched twice meanwhile', async () => {
    const team = new Workshop({ ...item('T', { status: 'in progress' }), '.studio/running/x.json': '{"id":' });
    expect([await team.settle(), team.starts()]).toMatchObject([
      { code: 1, stdout: expect.stringMatching(/x.json.*Fix it/) },
      [],
    ]);
  });
});
