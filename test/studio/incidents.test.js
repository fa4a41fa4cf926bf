import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/scratch.js';
import { AGENT, goal, item, step, Workshop } from './support.js';

const DONE = ['status', 'done'];
const NOTE = '\nNote from the lead: mind the rounding.\n';

describe('an orchestrator that was launched only to file the next task', () => {
  test('is launched for the marked step and the last, and each step goes to the role that the plan names', async () => {
    const plan = [step('writer', 'a'), step('Coder', 'b', { review: true }), step('coder', 'c'), step('writer', 'd')];
    const team = new Workshop(goal('G', plan));
    expect((await team.settle()).code).toBe(0);
    expect(team.launches()).toEqual([
      'writer G-1',
      'coder G-2',
      'lead G-2-review',
      'coder G-3',
      'writer G-4',
      'lead G-4-review',
    ]);
    expect(team.keys('G')).toMatchObject({ status: 'done', stepsDone: 4 });
    expect(team.keys('G-3')).toMatchObject({ to: 'coder', goal: 'G', step: 3, artifacts: ['out/c.md'] });
  });

  test('is launched when a task goes wrong, and its guidance reaches the agent', async () => {
    const script = {
      'G-1': [[['status', 'blocked\nreason: The ledger is locked.']]],
      'G-1-review': [[['status', 'done\nshortfall: Use the copy in backup/.']]],
    };
    const team = new Workshop(goal('G', [step('writer', 'a'), step('coder', 'b')]), { script });
    await team.settle();
    expect(team.launches().slice(0, 4)).toEqual(['writer G-1', 'lead G-1-review', 'writer G-1-try2', 'coder G-2']);
    expect(team.starts('G-1-review')[0].prompt).toContain('The ledger is locked.');
    expect([team.keys('G-1').status, team.keys('G').status]).toEqual(['superseded', 'done']);
  });
});

test('nothing vague goes to the lead, or to anyone', async () => {
  const team = new Workshop({
    ...item('none', { to: undefined }),
    ...item('two', { to: ['writer', 'coder'] }),
    ...item('typo', { to: 'writter' }),
    ...goal('G', [step('writer', 'a'), { title: 'Somebody tidies up' }]),
  });
  expect((await team.settle()).code).toBe(1);
  expect(team.launches()).toEqual([]);
  expect(await team.standings()).toEqual({
    none: expect.stringContaining('addressed to nobody'),
    two: expect.stringContaining('Name one role'),
    typo: expect.stringContaining('"writter" is none of the roles'),
    G: expect.stringContaining('plan[2].to'),
  });
});

describe("an orchestrator's note in an item addressed to another", () => {
  const held = { status: 'draft' };

  test('is undone and kept, and the next pass alone is told', async () => {
    const script = {
      'P-1': [[['append', 'board/T.md', NOTE], ['remove', 'board/U.md'], ['append', 'board/P-1.md', NOTE], DONE]],
    };
    const others = {
      'board/T.md': '\ufeff---\r\nto: writer\r\nstatus: draft # later\r\n---\r\nCount.\r\n',
      ...item('U', held),
    };
    const passes = Object.assign({}, ...['P-1', 'P-2', 'P-3'].map((id) => item(id, { to: 'lead' })));
    const team = new Workshop({ ...others, ...passes }, { script });
    await team.settle();
    expect([team.read('board/T.md'), team.read('board/U.md')]).toEqual(Object.values(others));
    expect(team.read('board/P-1.md')).toContain(NOTE);
    const [, kept] = /board\/T.md .* is in (\S+)\./.exec(team.starts('P-2')[0].prompt);
    expect(team.read(kept)).toBe(others['board/T.md'] + NOTE);
    expect(team.starts().map(({ prompt }) => prompt.includes('undid'))).toEqual([false, true, false]);
  });

  test('never reaches the addressee, and the fields that the pass set stay', async () => {
    const script = { P: [[['append', 'board/T.md', NOTE], ['status', 'to do', 'board/T.md'], ['sleep', 700], DONE]] };
    const team = new Workshop({ ...item('T', held), ...item('P', { to: 'lead' }) }, { script });
    await team.settle();
    expect(team.launches()).toEqual(['lead P', 'writer T']);
    expect(team.starts('T')[0].prompt).not.toContain('rounding');
  });

  test('in the task under review does not call for another review', async () => {
    const script = { 'T-review': [[['append', 'board/T.md', NOTE], DONE]] };
    const team = new Workshop(item('T', { review: true }), { script });
    await team.settle();
    expect([team.launches(), team.read('board/T.md').includes(NOTE)]).toEqual([['writer T', 'lead T-review'], false]);
  });

  test("is not confused with the addressee's own edit, whenever its launch began, nor with a person's", async () => {
    const own = (id) => [['append', `board/${id}.md`, '\nMy own note.\n'], ['write', `../${id}`, ''], DONE];
    const script = {
      early: [[['await', '../passing'], ['append', 'board/spare.md', '\nMy own note.\n'], ...own('early')]],
      late: [own('late')],
      pass: [
        [
          ['write', '../passing', ''],
          ['status', 'to do', 'board/late.md'],
          ['append', 'board/hers.md', '\nMy own note.\n'],
          ['await', '../early'],
          ['await', '../late'],
          DONE,
        ],
      ],
    };
    const files = {
      ...item('early'),
      ...item('spare', held),
      ...item('late', { to: 'coder', ...held }),
      ...item('hers', { to: 'ana' }),
    };
    const team = new Workshop({ ...files, ...item('pass', { to: 'lead' }) }, { script });
    await team.settle();
    for (const name of Object.keys(files)) expect(team.read(name), name).toContain('My own note.');
    expect(team.list('.studio/undone')).toEqual([]);
  });
});

test('a board no longer stops when a task is done, reopened and done again between two looks', async () => {
  const again = [
    ['status', 'to do', 'board/G-1.md'],
    ['status', 'done', 'board/G-1.md'],
  ];
  const team = new Workshop(goal('G', [step('writer', 'a')]), { script: { 'G-1-review': [[...again, DONE]] } });
  await team.settle();
  expect(team.launches()).toEqual(['writer G-1', 'lead G-1-review', 'lead G-1-review-2']);
  expect(team.keys('G').status).toBe('done');
});

test('a finished task with new content is new, even under its old time', async () => {
  const team = new Workshop(item('T', { review: true, status: 'done' }));
  const then = new Date('2026-01-05T09:00:00Z');
  for (const more of ['', '', 'Redone.\n']) {
    fs.appendFileSync(team.path('board/T.md'), more);
    fs.utimesSync(team.path('board/T.md'), then, then);
    await team.settle();
  }
  expect(team.launches()).toEqual(['lead T-review', 'lead T-review-2']);
});

describe('work that falls short', () => {
  const WHY = 'The March figures are missing.';

  test.each([
    ['as a shortfall', [['status', `done\nshortfall: ${WHY}`]]],
    [
      'by flipping its status, with the reason in the review',
      [['status', 'to do', 'board/T.md'], ['append', 'board/T-review.md', `\n${WHY}\n`], ['sleep', 500], DONE],
    ],
  ])('and is sent back %s comes back as a new task, with the shortfall as its second line', async (_, pass) => {
    const body = '# Sum up\n\nAdd the figures.\n\n## Acceptance criteria\n\n- [x] They add up';
    const team = new Workshop(item('T', { review: true, artifacts: ['out/t.md'] }, body), {
      script: { 'T-review': [pass] },
    });
    await team.settle();
    expect(team.launches()).toEqual(['writer T', 'lead T-review', 'writer T-try2', 'lead T-try2-review']);
    const lines = team.read('board/T-try2.md').split('---\n')[2].split('\n');
    expect(lines.slice(0, 4)).toEqual(['# Sum up', `Shortfall: ${WHY}`, '', 'Add the figures.']);
    expect(lines).toContain('- [ ] They add up');
    expect([team.keys('T').status, team.keys('T-try2')]).toMatchObject([
      'done',
      { corrects: 'T', artifacts: ['out/t.md'] },
    ]);
  });

  test('goes to a person once it has come back too often', async () => {
    const refuse = [[['status', `done\nshortfall: ${WHY}`]]];
    const team = new Workshop(item('T', { review: true }), {
      returns: 1,
      script: { 'T-review': refuse, 'T-try2-review': refuse },
    });
    await team.settle();
    expect(team.launches()).toHaveLength(4);
    expect((await team.standings())['T-try3']).toMatch(/^needs-person: .*fallen short 2 times/);
  });
});

describe('a failed launch', () => {
  const lines = (...all) => all.map((line) => `${JSON.stringify(line)}\n`).join('');
  const claude = (error, apiErrorStatus) =>
    lines(
      { type: 'user', cwd: '<root>', message: { content: '<prompt>' } },
      { type: 'assistant', isApiErrorMessage: true, error, apiErrorStatus, message: {} },
    );
  const codex = (codex_error_info) =>
    lines(
      { type: 'session_meta', payload: { id: 'th1', cwd: '<root>' } },
      { type: 'event_msg', payload: { type: 'user_message', message: '<prompt>' } },
      { type: 'event_msg', payload: { type: 'task_complete', error: { codex_error_info } } },
    );
  const recorded = (text) => ['write', '../sessions/a/1.jsonl', text];
  const options = (script, more) => ({
    script,
    roles: { writer: { ...AGENT, sessions: '../sessions', concurrency: 4 } },
    ...more,
  });

  test.each([
    ["Claude Code's transcript", recorded(claude('server_error', 529))],
    ["Codex's rollout", recorded(codex('server_overloaded'))],
    ['a JSON result', ['print', lines({ type: 'result', is_error: true, api_error_status: 529 })]],
    ['a JSON error', ['complain', `Loading.\n${JSON.stringify({ error: { type: 'Error', code: 503 } }, null, 2)}\n`]],
  ])('is tried again when %s says that the server was overloaded', async (_, deed) => {
    const team = new Workshop(item('T'), options({ T: [[deed, ['exit', 1]]] }));
    await team.settle();
    expect([team.launches(), team.keys('T').status]).toEqual([['writer T', 'writer T'], 'done']);
  });

  test('waits twice as long each time, and goes to a person when its retries are used up', async () => {
    const busy = [recorded(codex('server_overloaded')), ['exit', 1]];
    const team = new Workshop(item('T'), options({ T: [busy, busy, busy] }, { retries: 2, backoff: '400ms' }));
    await team.settle();
    const times = team.events().map(({ at }) => at);
    expect(times).toHaveLength(6);
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(400);
    expect(times[4] - times[3]).toBeGreaterThanOrEqual(800);
    expect(team.keys('T')).toMatchObject({ status: 'blocked', reason: expect.stringMatching(/3 tries.*overloaded/) });
  });

  test('otherwise goes to a person with its cause, and to no orchestrator, until the person reopens it', async () => {
    const script = {
      billing: [[recorded(claude('billing_error', 400)), ['exit', 1]]],
      limit: [[['write', '../sessions/2.jsonl', codex('usage_limit_exceeded')]]],
      words: [
        [
          ['complain', 'the server is overloaded\n'],
          ['exit', 3],
        ],
      ],
      slow: [
        [
          ['ignore', 'SIGTERM'],
          ['sleep', 600_000],
        ],
      ],
    };
    const roles = { ...options().roles, coder: { ...AGENT, timeout: '3s' }, ghost: { command: ['no-such-program'] } };
    const files = {
      ...item('billing'),
      ...item('limit'),
      ...item('words'),
      ...item('slow', { to: 'coder' }),
      ...item('typo', { to: 'ghost' }),
    };
    const team = new Workshop(files, { script, roles });
    const { code, stdout } = await team.settle();
    const causes = {
      billing: 'billing_error',
      limit: 'usage_limit_exceeded',
      words: 'code 3',
      slow: 'timed out after 3s',
      typo: 'no such program',
    };
    for (const [id, cause] of Object.entries(causes)) {
      expect(team.keys(id)).toMatchObject({
        status: 'blocked',
        needs: 'person',
        reason: expect.stringContaining(cause),
      });
      expect(stdout).toContain(cause);
    }
    expect([code, team.launches().length]).toEqual([1, 4]);
    expect((await team.json('audit')).units.map(({ state }) => state)).toEqual(Array(5).fill('reported-failure'));

    await team.edit('board/words.md', 'blocked', 'to do').settle();
    expect(team.keys('words')).toEqual({ to: 'writer', status: 'done' });
  });
});

test('scratch files no longer pile up', async () => {
  const files = {
    ...item('T', { status: 'draft' }, 'Start from scratch/wanted.csv.'),
    'scratch/wanted.csv': '1',
    'scratch/old.txt': '2',
  };
  const team = new Workshop(files, { scratch: { sweepAfter: '1s', emptyAfter: '2s' } });
  const studio = team.studio(['run']);
  await eventually(() => expect(studio.output.stdout).toMatch(/Swept 1 scratch file[^]*Emptied/));
  expect(team.list('scratch')).toEqual(['scratch/wanted.csv']);
});
