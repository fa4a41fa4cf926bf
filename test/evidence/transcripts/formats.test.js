import { describe, expect, test } from 'vitest';
import { LoggedTeam } from '../../support/transcripts.js';

describe('Codex, calling tools from scripts', () => {
  const item = (cmd, more) => ({ type: 'CommandExecution', command: ['bash', '-lc', cmd], exit_code: 0, ...more });
  const twice = 'await tools.exec_command({cmd:"ls"}); await tools.exec_command({cmd:"./serve"});';

  test.each([
    ['nothing', (it) => it.exec('ls').exec('cat gone.txt', { code: 1 }), { calls: 2, failedCalls: 1 }],
    ['nothing', (it) => it.script('text(ALL_TOOLS.length); await tools.update_plan({plan: []});'), { calls: 1 }],
    ['nothing', (it) => it.script('tools.exec_command(a)', item('rm a', { status: 'declined', exit_code: null })), {}],
    ['waited', (it) => it.script('await tools.write_stdin({session_id: 4, chars: ""});'), {}],
    ['unknown', (it) => it.script('await tools.write_stdin({session_id: 4, chars: "y"});'), {}],
    ['unknown', (it) => it.script('await tools[name]({});'), {}],
    ['unknown', (it) => it.exec('./deploy'), { unknownEffects: 1 }],
    ['unknown', (it) => it.script(twice, item('ls')), {}],
    ['changed', (it) => it.exec('date > a.txt', { folder: 'my 文書' }), { changes: [{ path: 'my 文書/a.txt' }] }],
    ['changed', (it) => it.add('b.txt', 'b'), { changes: [{ path: 'b.txt', kind: 'created' }], unknownEffects: 0 }],
    [
      'changed',
      (it) => it.script('tools.apply_patch(p)', { type: 'FileChange', status: 'completed', changes: { a: { type: 'update', unified_diff: '', move_path: 'b' } } }), // prettier-ignore
      { changes: [{ path: 'a', kind: 'moved' }] },
    ],
  ])('has the outcome %s (%#)', async (outcome, act, details) => {
    const team = new LoggedTeam();
    act(team.codex('.').prompt('Go.')).done();
    expect((await team.runs()).launches).toMatchObject([{ outcome, ...details }]);
  });

  test('counts once a command that the model called itself, and that is reported as an item too', async () => {
    const team = new LoggedTeam();
    const codex = team.codex('.').prompt('Go.');
    const call = { name: 'exec_command', call_id: 'c1', arguments: '{"cmd":"ls"}' };
    codex.call('function_call', call, 'Process running').event('item_completed', { item: item('ls', { id: 'c1' }) });
    expect((await team.runs()).launches).toMatchObject([{ calls: 1 }]);
  });

  test('answers for a subagent, whose own lines begin at a stated ordinal', async () => {
    const team = new LoggedTeam();
    const parent = team.codex('.').prompt('Go.');
    parent.call('function_call', { name: 'spawn_agent', arguments: '{}' }, '{"task_name":"/root/explore"}');
    const source = { subagent: { thread_spawn: { parent_thread_id: parent.id } } };
    const child = team.codex('.', { source, subagent_history_start_ordinal: 4 });
    [{ type: 'task_started' }, { type: 'item_completed', item: item('rm a') }, { type: 'task_started' }].forEach(
      (payload, nth) => child.line({ ordinal: nth + 2, type: 'event_msg', payload }),
    );
    for (const type of ['world_state', 'inter_agent_communication_metadata']) child.line({ type, payload: {} });
    child.exec('ls').done();
    parent.done();
    expect(await team.runs()).toMatchObject({
      launches: [{ outcome: 'nothing', unknownEffects: 0 }, { outcome: 'nothing', subagent: true, calls: 1 }], // prettier-ignore
      sources: { unknownLines: 0 },
    });
  });

  test('takes cache writes out of the input', async () => {
    const team = new LoggedTeam();
    team.codex('.').prompt('Go.').tokens([100, 60, 5, 30]).done();
    expect((await team.runs()).team.tokens).toEqual({ input: 10, cacheWrite: 30, cacheRead: 60, output: 5 });
  });
});

describe('Claude Code', () => {
  const said = (team) => team.claude('.').prompt('Go.').say('All is well.', { stop_reason: null });

  test('changes nothing with its task list, and writes routine lines', async () => {
    const team = new LoggedTeam();
    const claude = team.claude('.').prompt('Go.').tool('TaskCreate', {}).tool('TaskUpdate', {}).say('Planned.');
    for (const type of ['worktree-state', 'relocated', 'bridge-session', 'frame-link', 'atis-latch', 'novel'])
      claude.line({ type });
    expect(await team.runs()).toMatchObject({ launches: [{ outcome: 'nothing' }], sources: { unknownLines: 1 } });
  });

  test.each([
    [['nothing'], (it) => it.line({ type: 'system', subtype: 'turn_duration' })],
    [['nothing'], (it) => it.line({ type: 'system', subtype: 'stop_hook_summary' })],
    [['nothing'], (it) => it.bash('ls').prompt('[Request interrupted by user]')],
    [['nothing'], (it) => it.team.wait('1m')],
    [['nothing', 'running'], (it) => it.prompt('More.').bash('ls')],
    [['running'], (it) => it],
    [['running'], (it) => it.bash('ls').team.wait('5m')],
    [['running'], (it) => it.line({ type: 'system', subtype: 'stop_hook_summary' }).prompt('Stop hook feedback:\nNo.').bash('ls')], // prettier-ignore
  ])('with no stop_reason has the outcomes %j (%#)', async (outcomes, act) => {
    const team = new LoggedTeam();
    act(said(team));
    expect(await team.outcomes()).toEqual(outcomes);
  });

  test.each([
    [{ cacheWrite: 2, cacheWrite1h: 5 }, { cost: 17, fullyPriced: true }, []],
    [{ cacheWrite: 2 }, { cost: 8, fullyPriced: false }, [{ model: 'large', kinds: ['cacheWrite1h'] }]],
  ])('has cache writes of an hour priced apart, under %j', async (prices, totals, unpriced) => {
    const team = new LoggedTeam({}, { prices: { large: { input: 1, output: 1, ...prices } } });
    const usage = { cache_creation_input_tokens: 4e6, cache_creation: { ephemeral_1h_input_tokens: 3e6 } };
    team.claude('.').prompt('Go.').answer([], { id: 'm1', usage }).say('Done.', { id: 'm1', usage });
    expect(await team.runs()).toMatchObject({ team: { ...totals, tokens: { cacheWrite: 4e6 } }, unpriced });
  });
});
