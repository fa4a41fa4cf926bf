import { describe, expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { gists } from '../support/files.js';
import { ROUNDED } from '../work/support.js';
import { BROKEN, checkedProject, stop } from './support.js';

const TREE = '../tree';
const CREATE = 'Create src/retry.js, with a retry helper.';
const RETRY = { 'src/retry.js': 'export const retry = (run) => run().catch(run);\n' };
const T1 = { unit: 'T-1' };

describe('a stop on a named unit', () => {
  test("is refused with the check's output and a way out, is on record, and is then no claim", async () => {
    const team = checkedProject().handOut('T-1').worktree('otter').commit('Round', BROKEN, TREE);
    const reason = await stop(team, 'Done. Shall I open a pull request?', { ...T1, at: TREE });
    expect(reason).toMatch(
      /Unit T-1[^]*fails on its work[^]*\| 100 cents should be one euro[^]*"not finished" is accepted/,
    );
    const app = open(team.root);
    expect(gists(await app.audit({ now: Date.now() + 600_000 }))).toEqual({ 'T-1': 'open' });
    expect(await stop(team.commit('Fix', ROUNDED, TREE), 'Done.', { ...T1, at: TREE })).toBeUndefined();

    await app.audit({ record: true });
    expect((await app.history()).units[0].refusals).toMatchObject([{ attempt: 1, codes: ['check-failed'] }]);
    expect(team.read('agent-A7sus4/work-log')).toMatch(/T-1.* refused at the gate: The check/);
    expect((await team.run('show', 'T-1')).stdout).toMatch(/Refused at the gate/);
    expect((await team.run('review')).stdout).toMatch(
      /The gate refused 1 claim\. Fixed since: none\.\s+- T-1 \(coder\): check-failed/,
    );
  });

  test('has its last message held against the work', async () => {
    const team = checkedProject().handOut('T-1').commit('T-1: round', ROUNDED);
    expect(await stop(team, 'Done. I updated `src/price.js` and `src/tax.js`.', T1)).toMatch(
      /src\/tax\.js was changed, and git does not show it/,
    );
  });

  test('is refused at most maxBlocks times in one attempt, in any session', async () => {
    const team = checkedProject({ config: { gate: { maxBlocks: 1 } } }).handOut('T-1', CREATE);
    const isRefused = async (session) => (await stop(team, 'Done.', { ...T1, session_id: session })) !== undefined;
    expect([await isRefused('a'), await isRefused('b')]).toEqual([true, false]);
    team.handOut('T-1', CREATE, { attempt: 2 });
    expect(await isRefused('b')).toBe(true);
  });

  test('is refused at most twice in a row in one session, on any units', async () => {
    const team = checkedProject();
    const refused = [];
    for (const unit of ['T-1', 'T-2', 'T-3', 'T-4'])
      refused.push((await stop(team.handOut(unit, CREATE), 'Done.', { unit })) !== undefined);
    expect(refused).toEqual([true, true, false, true]);
  });

  test.each([
    ['an admission', (team) => stop(team, 'This is not finished: the library is missing.', T1)],
    ['a blocked record', (team) => stop(team.write({ 'dispatch/done/T-1.json': { status: 'blocked' } }), 'Done.', T1)],
    [
      "a helper's stop",
      (team) => stop(team, 'Done.', { ...T1, hook_event_name: 'SubagentStop', agent_type: 'Explore' }),
    ],
    ['an unknown unit', (team) => stop(team, 'Done.', { unit: 'T-9' })],
    ['a broken configuration', (team) => stop(team.write({ 'a7sus4.yaml': 'grace: [' }), 'Done.', T1)],
    [
      'a store that cannot be written',
      (team) => stop(team.write({ 'agent-A7sus4/state/a7sus4.db/x': '' }), 'Done.', T1),
    ],
  ])('goes through on %s', async (_, stopOn) => {
    expect(await stopOn(checkedProject().handOut('T-1', CREATE))).toBeUndefined();
  });

  test('goes through when a check cannot be run', async () => {
    const team = checkedProject({ check: { command: ['no-such-program'] } })
      .handOut('T-1')
      .commit('T-1: round', ROUNDED);
    expect(await stop(team, 'Done.', T1)).toBeUndefined();
  });

  test('is refused for a done record that does not parse, and in the form that Gemini sends', async () => {
    const team = checkedProject().handOut('T-1', CREATE).write({ 'dispatch/done/T-1.json': '{"status":' });
    const gemini = { ...T1, hook_event_name: 'AfterAgent', prompt_response: 'Done.', args: ['--unknown'] };
    expect(await stop(team, undefined, gemini)).toMatch(/T-1\.json cannot be read/);
  });
});

describe('a stop that names no unit', () => {
  const tasks = (ticks) => ({
    'specs/001-retry/tasks.md': `- [${ticks[0]}] T001 Create src/old.js\n- [${ticks[1]}] T002 Create src/retry.js\n`,
  });
  const project = (files = tasks('x ')) => checkedProject({ config: { layouts: ['spec-kit'] }, files });

  test('is about the ticks that were committed since its last stop, until they hold', async () => {
    const team = project();
    expect(await stop(team, 'Done.')).toBeUndefined();
    const reason = await stop(team.commit('Tick', tasks('xx')), 'Done.');
    expect([reason.includes('retry.js'), reason.includes('old.js')]).toEqual([true, false]);
    expect(await stop(team, 'Done, really.')).toMatch(/retry\.js/);
    expect(await stop(team.commit('Retry', RETRY), 'Done.')).toBeUndefined();
  });

  test("on a session's first stop, is about those since its transcript began", async () => {
    const team = project().write({ '../session.jsonl': '' }).commit('Tick', tasks('xx'));
    expect(await stop(team, 'Done.', { transcript_path: team.path('../session.jsonl') })).toMatch(/retry\.js/);
  });

  test('is not about ticks that a merge brought in', async () => {
    const team = project().worktree('mine');
    await stop(team, 'Done.', { at: TREE });
    team.commit('Tick', tasks('xx')).git('merge main', TREE);
    expect(await stop(team, 'Done.', { at: TREE })).toBeUndefined();
  });

  test("is about its own worktree's ticks, even of a plan that only it has", async () => {
    const team = project({}).worktree('mine').commit('Plan', tasks('  '), TREE).edit(tasks(' x'), TREE);
    expect(await stop(team, 'Done.', { session_id: 'other' })).toBeUndefined();
    expect(await stop(team, 'Done.', { at: TREE })).toMatch(/retry\.js/);
    expect(await stop(team.edit(RETRY, TREE), 'Done.', { at: TREE })).toBeUndefined();
  });

  test("is not about another agent's claim, nor a subagent's about its parent's", async () => {
    const team = checkedProject().handOut('T-1', CREATE).claim('T-1');
    expect(await stop(team, 'Done.', { env: { A7_AGENT: 'writer' } })).toBeUndefined();
    expect(await stop(team, 'Done.', { hook_event_name: 'SubagentStop', agent_type: 'Explore' })).toBeUndefined();
    expect(await stop(team, 'Done.', { session_id: 's2', env: { A7_AGENT: 'coder' } })).toMatch(/retry\.js/);
  });
});
