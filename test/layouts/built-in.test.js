import { describe, expect, test } from 'vitest';
import { finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const HOLLOW = 'FAIL-silent-completion artifact-hollow';
const attempts = ({ units }) => units.map(({ state, attempt }) => `${state} ${attempt}`);

describe('dispatch', () => {
  test('matches its folders in any case, and replies and archives at any depth', async () => {
    const files = {
      'Dispatch/ARCHIVE/2026/03/A.md': 'Reconcile it.\n',
      'Dispatch/Outbox/clerk/a.md': 'Balanced.\n',
      'Dispatch/Done/A.JSON': '',
    };
    expect(await new Scenario(files, '1h').gists()).toEqual({ A: 'PASS' });
  });

  test("ties replies by the brief's id or by its file's name", async () => {
    const files = {
      'dispatch/archive/ledger.md': withKeys({ id: '007' }),
      'dispatch/outbox/ledger.md': 'Balanced.\n',
      'dispatch/done/007.json': {},
    };
    expect(await new Scenario(files, '1h').gists()).toEqual({ '007': 'PASS' });
  });

  test('takes a copy in the archive for the same unit, and a later attempt in the inbox for the brief', async () => {
    const team = new Scenario(finished('A'), '1h');
    team.write({ 'dispatch/inbox/writer/A.md': team.read('dispatch/archive/A.md') }, '2h');
    expect(attempts(await team.audit())).toEqual(['judged 1']);
    team.write({ 'dispatch/inbox/writer/A.md': withKeys({ attempt: 2, dispatched: team.ago('0s') }) });
    expect(attempts(await team.audit())).toEqual(['open 2']);
  });

  test('takes a reworded brief sent after its twin was archived for a new attempt', async () => {
    const team = new Scenario(finished('A'), '1h').write(
      { 'dispatch/inbox/writer/A.md': 'Write the totals to out/totals.md.\n' },
      '10m',
    );
    expect(attempts(await team.audit())).toEqual(['open 2']);
  });

  test('passes over read-me files, templates and leftovers', async () => {
    const names = [
      'README.md',
      'TEMPLATE.md',
      '_template.md',
      'x.template.md',
      '.#A.md',
      '._A.md',
      'A.md~',
      'CLAUDE.md',
      '.trash/B.md',
    ];
    const team = new Scenario(Object.fromEntries(names.map((name) => [`dispatch/archive/${name}`, 'Words.\n'])));
    expect(await team.audit()).toMatchObject({ layouts: ['dispatch'], units: [], findings: [] });
  });
});

describe('council', () => {
  test('judges each slot by its answer, in the root or in its folder', async () => {
    const team = new Scenario(
      { 'one-briefing.md': 'Which index?\n', 'agent-council/two-b-briefing.md': 'Which cache?\n' },
      '20m',
    );
    team.write({ 'one-answer.md': 'The second.\n', 'agent-council/two-b-answer.md': '' }, '10m');
    expect(await team.gists()).toEqual({ one: 'PASS', 'two-b': HOLLOW });
  });

  test('starts a new attempt with each new briefing, and takes no old answer for its own', async () => {
    const team = new Scenario({ 'one-briefing.md': 'Which index?\n', 'one-answer.md': 'The second.\n' });
    await team.look();
    expect(attempts(await team.wait('1s').write({ 'one-briefing.md': 'Which cache?\n' }).record())).toEqual(['open 2']);
    expect(attempts(await team.wait('1m').write({ 'one-answer.md': 'The second.\n' }).record())).toEqual(['open 2']);
    expect(attempts(await team.write({ 'one-answer.md': 'The smaller.\n' }).record())).toEqual(['judged 2']);
    expect(attempts(await team.wait('1m').write({ 'one-briefing.md': 'Why?\n' }).record())).toEqual(['open 3']);
  });

  test('keeps a pass when a checkout only touches the briefing', async () => {
    const team = new Scenario({ 'one-briefing.md': 'Which index?\n', 'one-answer.md': 'The second.\n' });
    await team.look();
    expect(attempts(await team.wait('1h').write({ 'one-briefing.md': 'Which index?\n' }).wait('2h').record())).toEqual([
      'judged 1',
    ]);
  });
});

describe('routed', () => {
  test.each(['20260301T070000Z', '20260301-070000', '2026-03-01T07-00-00'])('reads the stamp %s', async (stamp) => {
    const team = new Scenario({
      [`agent-council/inbox/${stamp}__app__one__task__T1.md`]: 'Which index?\n',
      [`agent-council/outbox/${stamp.replace('07', '08')}__app__lead__answer__T1.md`]: 'The second.\n',
    });
    expect((await team.audit()).units).toMatchObject([{ id: 'app/T1', agent: 'one', verdict: 'PASS' }]);
  });

  test('orders by the names, counts briefings as attempts, and takes no review for an answer', async () => {
    const at = (hour, type) => ({ [`inbox/20260302T0${hour}0000Z__app__one__${type}__T1.md`]: words(9) });
    const team = new Scenario({ ...at(1, 'briefing'), ...at(2, 'answer'), ...at(3, 'briefing'), ...at(4, 'review') });
    expect(attempts(await team.audit())).toEqual(['open 2']);
    expect(attempts(await team.write(at(5, 'answer')).audit())).toEqual(['judged 2']);
  });
});

describe('board', () => {
  const item = (name, keys, body) => ({ [`board/${name}.md`]: withKeys(keys, body) });

  test('audits items with a status, and stalls only started ones', async () => {
    const team = new Scenario(
      {
        ...item('notes', { author: 'lead' }),
        ...item('a', { status: 'Closed', artifacts: ['a.txt'] }),
        ...item('deep/b', { id: 'B-1', status: 'doing', assignee: '@clerk' }),
        ...item('c', { status: 'in review', to: 'clerk' }),
        ...item('d', { status: 'done' }, '## Acceptance criteria\n\n- [x] Adds up\n- [ ] Is signed\n'),
        ...item('e', { status: 'done' }, 'Write the totals to totals.md.'),
        ...item('goal', { status: 'in progress', plan: [{ to: 'clerk', title: 'Add up' }] }),
        'a.txt': words(9),
      },
      '1d',
    );
    expect(await team.gists()).toEqual({
      a: 'PASS',
      'B-1': 'stalled stalled',
      c: 'open',
      d: 'PASS-with-deviation criteria-unchecked',
      e: MISSING,
      goal: 'open',
    });
  });

  test('keeps two items that share an id apart', async () => {
    const team = new Scenario(
      { ...item('x/a', { status: 'done', artifacts: ['gone.md'] }), ...item('y/a', { status: 'todo' }) },
      '1h',
    );
    expect((await team.record()).units.map(({ brief, state }) => `${brief} ${state}`)).toEqual([
      'board/x/a.md judged',
      'board/y/a.md open',
    ]);
  });

  test('counts a reopening as a new attempt', async () => {
    const team = new Scenario({ ...item('a', { status: 'done', artifacts: ['a.txt'] }), 'a.txt': words(9) });
    await team.look();
    expect(attempts(await team.write(item('a', { status: 'todo', artifacts: ['a.txt'] })).record())).toEqual([
      'open 2',
    ]);
    team.remove('a.txt').write(item('a', { status: 'done', artifacts: ['a.txt'] }));
    expect(await team.wait('1m').look()).toEqual({ a: MISSING });
  });

  test.each([
    ['is ready and nobody starts it', { status: 'done' }, ['team-idle']],
    ['waits on unfinished work', { status: 'blocked' }, []],
    ['waits while another is in progress', { status: 'running' }, []],
  ])('is idle or not when an item %s', async (_, first, codes) => {
    const team = new Scenario(
      { ...item('first', first), ...item('second', { status: 'todo', to: 'clerk', after: 'first' }) },
      '2h',
    );
    expect((await team.audit()).findings.map(({ code }) => code)).toEqual(codes);
  });
});

describe('backlog', () => {
  const task = (id, status, box = 'x') =>
    `---\nid: ${id}\nstatus: ${status}\nassignee: [@clerk]\n---\nCreate src/none.ts.\n\n## Acceptance Criteria\n- [${box}] #1 Adds up\n`;

  test('follows a moved folder and takes only the last status for finished', async () => {
    const team = new Scenario(
      {
        'backlog.config.yml': 'backlog_directory: plans/board/\nstatuses: [To Do, Done, Released]\n',
        'plans/board/tasks/t-1 - One.md': task('T-1', 'released'),
        'plans/board/tasks/t-2 - Two.md': task('T-2', 'Done', ' '),
        'plans/board/completed/t-3 - Three.md': task('T-3', 'Released', ' '),
        'plans/board/drafts/t-4 - Four.md': task('T-4', 'Released', ' '),
      },
      '1d',
    );
    expect(await team.gists()).toEqual({
      'T-1': 'PASS',
      'T-2': 'open',
      'T-3': 'PASS-with-deviation criteria-unchecked',
    });
  });

  test('does not take a last column of Cancelled for finished', async () => {
    const files = {
      '.backlog/config.yml': 'statuses: [To Do, Done, Cancelled]\n',
      '.backlog/tasks/a.md': task('T-1', 'Cancelled'),
      '.backlog/tasks/b.md': task('T-2', 'Done'),
    };
    expect(await new Scenario(files, '1d').gists()).toEqual({ 'T-1': 'withdrawn', 'T-2': 'PASS' });
  });

  test('reads its dates as UTC', async () => {
    const team = new Scenario({ 'backlog/tasks/a.md': task('T-1', "Done\nupdated_date: '2026-03-01 10:30'") });
    expect((await team.audit()).units[0].claimedAt).toBe('2026-03-01T10:30:00.000Z');
  });
});

describe('handoff', () => {
  test.each([
    [
      'expects a reply whose path any language mentions',
      { 'handoff/done/a.md': 'Ответ: handoff/outbox/a-reply.md\n' },
      { a: MISSING },
    ],
    [
      'takes a reply under its other name',
      { 'handoff/done/a.md': 'Reply at handoff/outbox/a-reply.md.\n', 'handoff/archive/a-report.md': 'Yes.\n' },
      { a: 'PASS' },
    ],
    [
      'judges a reply that nobody asked for',
      { 'handoff/done/a.md': 'Check the sums.\n', 'handoff/outbox/a-reply.md': '' },
      { a: HOLLOW },
    ],
    ['cannot verify a bare move', { 'handoff/done/a.md': 'Check the sums.\n' }, { a: 'unverifiable' }],
    [
      'reads a status from the name',
      { 'handoff/inbox/a.blocked.md': 'Sums.\n', 'handoff/inbox/b.in-progress.md': 'Sums.\n' },
      { a: 'reported-failure reported-failure', b: 'stalled stalled' },
    ],
    [
      'ties a reply that drops the slug',
      { 'handoff/archive/T-7-sums/task.md': 'Sums.\n', 'handoff/outbox/T-7-report.md': 'Yes.\n' },
      { 'T-7-sums': 'PASS' },
    ],
    [
      'leaves that reply to the unit whose id it is',
      {
        'handoff/done/T-7-sums.md': 'See T-7-report.md first.\n',
        'handoff/done/T-7.md': 'Sums.\n',
        'handoff/outbox/T-7-report.md': 'Yes.\n',
      },
      { 'T-7': 'PASS', 'T-7-sums': 'unverifiable' },
    ],
    [
      'knows a brief whose name ends like a reply',
      { 'handoff/done/year-report.md': 'Sums.\n', 'handoff/done/year-report-reply.md': 'Yes.\n' },
      { 'year-report': 'PASS' },
    ],
    [
      'follows a reply of another name that the brief chose',
      {
        'handoff/done/a.md': 'Write your reply to handoff/outbox/sums-reply.md.\n',
        'handoff/done/sums-reply.md': 'Yes.\n',
      },
      { a: 'PASS' },
    ],
  ])('%s', async (_, files, expected) => {
    const team = new Scenario(files, '1d');
    expect(await team.gists()).toEqual(expected);
    expect((await team.audit()).findings).toEqual([]);
  });

  test('dates a move from when the monitor saw it, since a rename keeps the mtime', async () => {
    const team = new Scenario({ 'handoff/inbox/a.md': 'Reply at handoff/outbox/a-reply.md.\n' });
    await team.look();
    team.wait('20m').move('handoff/inbox/a.md', 'handoff/done/a.md');
    expect(await team.look()).toEqual({ a: 'open' });
    expect(await team.wait('29s').look()).toEqual({ a: 'open' });
    expect(await team.wait('1s').look({})).toEqual({ a: MISSING });
  });
});

describe('agent-folders', () => {
  const dispatch = (...times) =>
    times.map((time) => `## 2026-03-02T${time}:00Z\n\nWrite notes.md and handoff.md in your folder.\n`).join('\n');

  test("never finds a deliverable in another unit's folder", async () => {
    const team = new Scenario(
      {
        ...{ '.agents/lead/DISPATCH.md': dispatch('07:00'), '.agents/lead/handoff.md': words(9) },
        ...{
          '.agents/lead/one/DISPATCH.md': dispatch('07:00'),
          '.agents/lead/one/handoff.md': words(9),
          '.agents/lead/one/notes.md': words(9),
        },
        '.agents/DISPATCH.md': dispatch('07:00'),
      },
      '1h',
    );
    expect(await team.gists()).toEqual({ lead: MISSING, 'lead/one': 'PASS' });
  });

  test('prefers the dispatch to the prompt, and reads nothing into the notes', async () => {
    const asks = 'Create src/none.ts.\n';
    const files = {
      ...{
        '.agents/a/DISPATCH.md': 'Think.\n',
        '.agents/a/original_prompt.md': asks,
        '.agents/a/handoff.md': words(9),
      },
      ...{ '.agents/b/original_prompt.md': asks, '.agents/b/BRIEFING.md': 'Mine.\n', '.agents/b/handoff.md': words(9) },
      ...{ '.agents/c/BRIEFING.md': asks, '.agents/c/handoff.md': words(9), 'src/index.ts': 'export {};\n' },
    };
    expect(await new Scenario(files, '1h').gists()).toEqual({ a: 'PASS', b: MISSING, c: 'PASS' });
  });

  test('lets progress hold off a stall, and stalls without the handoff however sound the rest', async () => {
    const team = new Scenario({ '.agents/a/DISPATCH.md': dispatch('05:00'), '.agents/a/notes.md': words(9) }, '3h');
    expect(await team.write({ '.agents/a/progress.md': '- [x] Read\n' }, '10m').gists()).toEqual({ a: 'open' });
    expect(await team.wait('1h').gists()).toEqual({ a: 'stalled stalled' });
  });

  test('starts a new attempt with a dated block added after the claim, but not before it', async () => {
    const team = new Scenario({ '.agents/a/DISPATCH.md': dispatch('08:00') });
    await team.look();
    team.write({ '.agents/a/DISPATCH.md': dispatch('08:00', '09:00') });
    await team.look();
    expect(
      attempts(
        await team
          .wait('1m')
          .write({ '.agents/a/notes.md': words(9), '.agents/a/handoff.md': words(9) })
          .record(),
      ),
    ).toEqual(['judged 1']);
    expect(
      attempts(
        await team
          .wait('9m')
          .write({ '.agents/a/DISPATCH.md': dispatch('08:00', '09:00', '09:10') })
          .record(),
      ),
    ).toEqual(['open 2']);
  });
});

describe('spec-kit', () => {
  const tasks = (...lines) => ({
    'specs/002-tax/tasks.md': `# Tasks\n\n${lines.join('\n')}\n`,
    'src/rates.ts': 'export const rate = 0.2;\n',
  });

  test('makes a unit of each task line, however its id is written', async () => {
    const team = new Scenario(
      tasks(
        '- [x] [T001] [P] Create src/rates.ts',
        '- [X] **T002a** [US1] Create src/none.ts',
        '- [ ] T003 Create src/later.ts',
        '- [x] Not a task',
      ),
      '1d',
    );
    expect(await team.gists()).toEqual({ '002-tax/T001': 'PASS', '002-tax/T002a': MISSING, '002-tax/T003': 'open' });
  });

  test('does not fail a file that a later task removes, and cannot pass it either', async () => {
    const team = new Scenario(tasks('- [x] T001 Create src/old.ts', '- [x] T002 Delete src/old.ts'), '1d');
    expect((await team.gists())['002-tax/T001']).toBe('unverifiable');
  });

  test('leaves a recorded task alone when another line changes', async () => {
    const team = new Scenario(tasks('- [x] T001 Create src/rates.ts'), '1h');
    await team.look();
    team.write(tasks('- [ ] T000 Think', '- [x] T001 Create src/rates.ts')).remove('src/rates.ts');
    expect((await team.wait('1h').look())['002-tax/T001']).toBe('PASS');
  });
});

test('several layouts are detected at once, and one can be singled out', async () => {
  const team = new Scenario(
    { ...finished('A'), 'one-briefing.md': 'Which index?\n', 'board/notes.md': 'No status here.\n' },
    '5m',
  );
  expect((await team.audit()).layouts).toEqual(['dispatch', 'council']);
  expect((await team.audit('council')).units.map(({ id }) => id)).toEqual(['one']);
});

test('a layout that appears while the monitor runs is picked up', async () => {
  const team = new Scenario(finished('A'), '5m');
  await team.look();
  expect((await team.write({ 'one-briefing.md': 'Which index?\n' }).record()).layouts).toEqual(['dispatch', 'council']);
});
