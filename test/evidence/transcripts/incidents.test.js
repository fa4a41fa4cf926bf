import { describe, expect, test } from 'vitest';
import { brief, withKeys } from '../../support/files.js';
import { LoggedTeam } from '../../support/transcripts.js';

const item = (keys, body) => withKeys({ to: 'lead', status: 'in progress', ...keys }, body);
const ONE_ITEM = { 'board/T-1.md': item({}) };
const addition = (text) => text.trimEnd().replace(/^/gm, '+');

describe('an orchestrator that only files the next step of a plan', () => {
  test('has twenty launches that belong in a script, and one that took judgment', async () => {
    const plan = Array.from({ length: 21 }, (_, index) => ({ to: 'lead', title: `Step ${index + 1}` }));
    const step = (n) => item({ status: 'todo', goal: 'G-1', step: n });
    const team = new LoggedTeam(
      { 'board/G-1.md': item({ to: 'orchestrator', plan }), 'board/T-1.md': step(1) },
      { prices: { small: { input: 10, output: 100, cacheRead: 1 } } },
    );
    for (let n = 1; n <= 20; n++) {
      team
        .wait('10m')
        .write({ [`board/T-${n + 1}.md`]: step(n + 1) })
        .codex('agent-orchestrator')
        .prompt(`T-${n} is finished.`)
        .shell('cat ../board/G-1.md')
        .patch(`*** Update File: ../board/T-${n}.md\n@@\n-status: review\n+status: done`)
        .patch(`*** Add File: ../board/T-${n + 1}.md\n${addition(step(n + 1))}`)
        .tokens([3000, 1000, 90])
        .done();
    }
    team
      .codex('agent-orchestrator')
      .prompt('The goal has ended.')
      .patch('*** Add File: ../reviews/G-1.md\n+The totals hold.')
      .tokens([3000, 1000, 90])
      .done();

    const { roles } = await team.runs();
    expect(roles).toMatchObject([
      { role: 'orchestrator', launches: 21, scriptable: 20, scriptableCost: 0.6, cost: 0.63 },
    ]);
    expect(roles[0].outcomes).toMatchObject({ 'passed-along': 20, changed: 1 });
    expect(await team.findings('foreign-write')).toEqual([]);
  });

  test('is planning when it files several items that no plan lays down', async () => {
    const team = new LoggedTeam(ONE_ITEM);
    team
      .claude('agent-gm')
      .prompt('Plan.')
      .write('board/T-2.md', item({}))
      .write('board/T-3.md', item({}))
      .say('Done.');
    team.claude('agent-gm').prompt('Next.').write('board/T-4.md', item({})).say('Done.');
    expect(await team.outcomes()).toEqual(['changed', 'passed-along']);
  });
});

describe("notes in another's item", () => {
  const NOTE = 'Reconcile the ledger.\n\nNote: mind the refunds.';
  const ways = {
    'an edit': (team) => team.claude('agent-gm').prompt('Go.').edit('board/T-1.md', 'Reconcile the ledger.', NOTE),
    'an edit whose result is bare': (team) =>
      team.claude('agent-gm').prompt('Go.').edit('board/T-1.md', 'Reconcile the ledger.', NOTE, { bare: true }),
    'a whole file': (team) => team.claude('agent-gm').prompt('Go.').write('board/T-1.md', item({}, NOTE)),
    'a shell command': (team) => team.claude('agent-gm').prompt('Go.').bash('cd .. && echo "Hurry." >> board/T-1.md'),
    'a patch': (team) =>
      team
        .codex('agent-gm')
        .prompt('Go.')
        .patch('*** Update File: ../board/T-1.md\n@@\n Reconcile the ledger.\n+Hurry up.'),
    'a patch through the shell': (team) =>
      team
        .codex('agent-gm')
        .prompt('Go.')
        .shell(
          "apply_patch <<'END'\n*** Begin Patch\n*** Update File: ../board/T-1.md\n@@\n+Hurry up.\n*** End Patch\nEND",
        ),
    'a subagent': (team) =>
      team
        .claude('agent-gm')
        .prompt('Go.')
        .say('On it.')
        .subagent('a1', 'general-purpose')
        .prompt('Add a note.')
        .edit('board/T-1.md', 'Reconcile the ledger.', NOTE),
  };
  test.each(Object.keys(ways))('are a foreign write when made by %s', async (way) => {
    const team = new LoggedTeam(ONE_ITEM);
    const { file } = ways[way](team);
    const [finding, ...others] = await team.findings('foreign-write');
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ subject: 'T-1', action: 'fix-now' });
    expect(finding.message).toMatch(/^gm changed the body of board\/T-1.md, which was addressed to lead/);
    expect(finding.evidence[1].path).toBe(file);
  });

  const innocent = {
    'a change of status': (gm) => gm.edit('board/T-1.md', 'in progress', 'done'),
    'a change of status whose result is bare': (gm) =>
      gm.edit('board/T-1.md', 'in progress', 'in review', { bare: true }),
    'a change of status by sed': (gm) => gm.bash("sed -i 's/^status: .*/status: done/' ../board/T-1.md"),
    'a whole file with the same body': (gm) =>
      gm.write('board/T-1.md', item({ status: 'done' }).replaceAll('\n', '\r\n')),
    'a new item, fixed at once': (gm) =>
      gm.write('board/T-2.md', item({})).edit('board/T-2.md', 'Reconcile the ledger.', NOTE),
    'a failed call': (gm, team) =>
      gm.tool(
        'Edit',
        { file_path: team.path('board/T-1.md'), old_string: 'Reconcile the ledger.', new_string: NOTE },
        { is_error: true },
      ),
    'a call with no result': (gm) => gm.bash('echo Hurry. >> ../board/T-1.md', null),
    'a command that may not have run': (gm) =>
      gm.bash('grep -q Hurry ../board/T-1.md || echo Hurry. >> ../board/T-1.md'),
    'a file of the same name elsewhere': (gm) => gm.bash('echo Hurry. >> board/T-1.md'),
  };
  test.each(Object.keys(innocent))('are not made by %s', async (way) => {
    const team = new LoggedTeam(ONE_ITEM);
    innocent[way](team.claude('agent-gm').prompt('Go.'), team).say('Done.');
    expect(await team.findings('foreign-write')).toEqual([]);
  });

  test('are not held against an addressee, a person, or whoever has since handed the item on', async () => {
    const team = new LoggedTeam({
      ...ONE_ITEM,
      'board/T-2.md': item({ to: ['qa', 'lead'] }),
      'board/T-3.md': item({}),
    });
    team.claude('.').prompt('Go.').edit('board/T-1.md', 'Reconcile the ledger.', NOTE);
    team.claude('agent-Lead').prompt('Go.').bash('echo Checked. >> ../board/T-2.md');
    team
      .codex('agent-lead')
      .prompt('Go.')
      .shell('echo Checked. >> ../board/T-1.md')
      .patch('*** Update File: ../board/T-1.md\n@@\n-to: lead\n+to: qa');
    team.claude('agent-lead').prompt('Go.').read('board/T-3.md').bash('echo Checked. >> ../board/T-3.md');
    team.write({ 'board/T-1.md': item({ to: 'qa' }), 'board/T-3.md': item({ to: 'qa' }) });
    expect(await team.findings('foreign-write')).toEqual([]);
  });

  test('are no fault in a layout where the sender rewrites a brief to dispatch again', async () => {
    const team = new LoggedTeam({ 'dispatch/inbox/lead/T-1.md': withKeys({ to: 'lead' }) });
    team.claude('agent-gm').prompt('Go.').edit('dispatch/inbox/lead/T-1.md', 'Reconcile the ledger.', NOTE);
    expect(await team.findings('foreign-write')).toEqual([]);
  });

  test('leave the findings a day after the item is finished', async () => {
    const team = new LoggedTeam(ONE_ITEM);
    ways['an edit'](team);
    expect(await team.wait('2d').findings('foreign-write')).toHaveLength(1);
    expect(await team.write({ 'board/T-1.md': item({ status: 'done' }) }).findings('foreign-write')).toEqual([]);
  });
});

describe('a task sent back with no reason', () => {
  const recheck = (team, prompt = 'Work on T-1.') =>
    team
      .wait('5m')
      .claude('agent-lead')
      .prompt(prompt)
      .read('board/T-1.md')
      .bash('wc -l ../out/totals.csv')
      .say('The totals hold.');

  test('is found when it is reopened, and again after three idle relaunches', async () => {
    const team = new LoggedTeam({ 'board/T-1.md': item({ status: 'done' }) });
    await team.auditAndRecord();
    team
      .wait('5m')
      .claude('agent-orchestrator')
      .prompt('Review T-1.')
      .edit('board/T-1.md', 'status: done', 'status: in progress')
      .write('board/R-1.md', item({ to: 'orchestrator', status: 'done' }, 'The refunds are missing from T-1.'))
      .say('Sent back.');
    await team.auditAndRecord();
    recheck(team);
    recheck(team);
    const codes = async () => (await team.audit()).findings.map(({ code, subject }) => `${code} ${subject}`).sort();
    expect(await codes()).toEqual(['reopened-without-reason T-1']);
    recheck(team);
    expect(await codes()).toEqual(['relaunch-loop T-1', 'reopened-without-reason T-1']);
    expect((await team.findings('relaunch-loop'))[0].evidence).toHaveLength(3);

    team.claude('agent-lead').prompt('Work on T-1.').write('out/totals.csv', 'refunds,4\n').say('Added.');
    expect(await team.findings('relaunch-loop')).toEqual([]);
  });

  test('is known by the file that was opened when the prompt names nothing', async () => {
    const team = new LoggedTeam({ ...ONE_ITEM, 'board/T-2.md': item({}) });
    for (let n = 0; n < 3; n++) recheck(team, 'Carry on.');
    expect(await team.findings('relaunch-loop')).toMatchObject([{ subject: 'T-1' }]);
  });

  test('is no loop while the launches run commands of unknown effect, until the user vouches for them', async () => {
    const team = new LoggedTeam(ONE_ITEM);
    for (let n = 0; n < 3; n++)
      team.codex('agent-lead').prompt('Work on board/T-1.md').shell('python3 check.py --all').done();
    expect(await team.findings('relaunch-loop')).toEqual([]);
    expect(await team.configure({ readOnly: 'python3 check.py' }).findings('relaunch-loop')).toHaveLength(1);
  });

  test("is no loop for a person's questions, another role's looks, or retries after errors", async () => {
    const team = new LoggedTeam(ONE_ITEM);
    const chat = team.claude('agent-lead', { entrypoint: 'cli' });
    for (let n = 0; n < 3; n++) {
      chat.prompt('How is T-1?').read('board/T-1.md').say('Going well.');
      team.claude('.', { entrypoint: 'cli' }).prompt('How is T-1?').say('Going well.');
      team.claude('agent-qa').prompt('Look at T-1.').read('board/T-1.md').say('Not ready.');
      team.claude('agent-lead').prompt('Work on T-1.').fail('server_error', 529);
    }
    expect(await team.findings('relaunch-loop')).toEqual([]);
  });
});

describe('an API error', () => {
  const errorOf = async (team) => (await team.audit()).units[0].findings.find(({ code }) => code === 'agent-error');

  test.each([
    ['claude', ['server_error', 529], 'overloaded', true],
    ['claude', ['overloaded', 429], 'rate_limit', false],
    ['claude', ['authentication_failed'], 'authentication_failed', false],
    ['codex', ['server_overloaded'], 'server_overloaded', true],
    ['codex', [{ http_connection_failed: { http_status_code: 503 } }], 'http_connection_failed', false],
    ['codex', [null], 'unknown', false],
  ])('of %s with %j is %s, on the unit and in the count', async (cli, error, code, retryable) => {
    const team = new LoggedTeam(ONE_ITEM);
    team[cli]('agent-lead')
      .prompt('Carry on.')
      .fail(...error);
    expect(await errorOf(team)).toMatchObject({ retryable, message: expect.stringContaining(`"${code}"`) });
    expect((await team.runs()).errors).toMatchObject([{ code, count: 1, retryable, roles: ['lead'] }]);
  });

  test('cites the line of the transcript that holds it', async () => {
    const team = new LoggedTeam(ONE_ITEM);
    team.claude('agent-lead').prompt('Work on T-1.').read('board/T-1.md').fail('billing_error');
    const [{ path, line }] = (await errorOf(team)).evidence;
    expect(team.read(path).split('\n')[line - 1]).toContain('billing_error');
  });

  test('holds a watched unit in reported-failure until its agent answers again', async () => {
    const team = new LoggedTeam({ ...ONE_ITEM, 'board/T-2.md': item({}) });
    await team.record();
    team.claude('agent-lead').prompt('Work on T-2.').read('board/T-2.md').fail('unknown', 529);
    expect(await team.look()).toEqual({ 'T-1': 'open', 'T-2': 'reported-failure agent-error' });
    const again = team.claude('agent-lead').prompt('Work on T-2.');
    expect((await team.restart().look())['T-2']).toBe('reported-failure agent-error');
    again.read('board/T-2.md');
    expect(await team.look()).toEqual({ 'T-1': 'open', 'T-2': 'open' });
  });

  test("is none of the unit's when the launch got over it, or it is a helper's or another project's", async () => {
    const team = new LoggedTeam(ONE_ITEM);
    const lead = team.claude('agent-lead').prompt('Work on T-1.').fail('server_error', 529).say('Back.');
    lead.subagent('a1', 'Explore').prompt('Look at T-1.').fail('rate_limit', 429);
    team.claude('../team-two/agent-lead').prompt('Work on T-1.').fail('billing_error');
    expect(await team.gists()).toEqual({ 'T-1': 'open' });
  });

  test('stands when an older Codex then ends the turn as if all were well', async () => {
    const team = new LoggedTeam(ONE_ITEM);
    team.codex('agent-lead').prompt('Go.').event('error', { codex_error_info: 'usage_limit_exceeded' }).done(null);
    expect(await errorOf(team)).toMatchObject({ retryable: false });
  });

  test('that a hook told of ends with work in a transcript, which otherwise takes back no claim', async () => {
    const team = new LoggedTeam({ ...brief('T-1', { to: 'lead' }), ...brief('T-2', { to: 'qa' }) });
    const hook = (unit, kind) => ({
      [`agent-A7sus4/state/receipts/${unit}.json`]: { at: team.now(), unit, kind, event: 'Stop' },
    });
    team
      .wait('1m')
      .write({ ...hook('T-1', 'error'), ...hook('T-2', 'stop') })
      .wait('5m');
    const before = await team.gists();
    expect(before).toMatchObject({ 'T-1': 'reported-failure agent-error', 'T-2': expect.stringContaining('FAIL') });
    for (const agent of ['lead', 'qa']) team.claude(`agent-${agent}`).prompt('Go.').say('Hello.');
    expect(await team.gists()).toEqual({ ...before, 'T-1': 'open' });
  });

  test('is not looked for when the log audit is off', async () => {
    const team = new LoggedTeam(ONE_ITEM).configure({}, { checks: { logs: 'off' } });
    team.claude('agent-lead').prompt('Work on T-1.').fail('billing_error');
    expect(await team.gists()).toEqual({ 'T-1': 'open' });
  });
});

test('transcripts that are not where the configuration says are a self-alert', async () => {
  const team = new LoggedTeam(ONE_ITEM, { paths: ['../logs', '../gone'] });
  expect(await team.findings('self-alert')).toMatchObject([{ message: expect.stringMatching(/gone.*no such file/) }]);
});
