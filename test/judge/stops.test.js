import { describe, expect, test } from 'vitest';
import { receiptFieldsOf } from '../../src/evidence/hooks/payload.js';
import { fileReceipt } from '../../src/evidence/hooks/receipt-files.js';
import { brief, finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const FAILED = 'FAIL-silent-completion artifact-missing';
const AGENT = { agent: 'writer' };
const UNIT = { unit: 'T-1' };

class Shift extends Scenario {
  /** A hook fires, a second after whatever came last. */
  fire(event, to = AGENT, more = {}) {
    this.wait('1s');
    fileReceipt(this.root, {
      at: this.now(),
      ...receiptFieldsOf({ hook_event_name: event, session_id: 's', ...more }),
      ...to,
    });
    return this;
  }

  dispatch(id, keys = {}) {
    return this.write(brief(id, { dispatched: this.ago('0s'), ...keys })).wait('1m');
  }

  finish(id) {
    const files = finished(id);
    delete files[`dispatch/archive/${id}.md`];
    return this.move(`dispatch/inbox/writer/${id}.md`, `dispatch/archive/${id}.md`).write(files);
  }

  async after(time, id = 'T-1') {
    return (await this.wait(time).gists())[id];
  }

  async said(id = 'T-1') {
    return (await this.audit()).units.find((unit) => unit.id === id).findings[0].message;
  }
}

const working = () => new Shift().dispatch('T-1');

describe('whose stop it is', () => {
  test("it is a claim on the agent's only started unit, once its grace has passed", async () => {
    const team = working().fire('Stop', { agent: 'WRITER' });
    expect(await team.after('179s')).toBe('open');
    expect(await team.after('2s')).toBe(FAILED);
  });

  test.each([{}, { agent: 'editor' }, { unit: 'T-2', agent: 'writer' }])('it is not, when it names %j', async (to) => {
    expect(await working().fire('Stop', to).after('10m')).toBe('open');
  });

  test('with two started units it must name one', async () => {
    const team = working().dispatch('T-2').fire('Stop');
    expect(await team.wait('10m').gists()).toEqual({ 'T-1': 'open', 'T-2': 'open' });
    expect(await team.fire('Stop', UNIT).wait('10m').gists()).toEqual({ 'T-1': FAILED, 'T-2': 'open' });
  });

  test('a unit that ended before this one came does not stand in the way', async () => {
    expect(await working().finish('T-1').wait('1h').dispatch('T-2').fire('Stop').after('10m', 'T-2')).toBe(FAILED);
  });

  test('a second attempt is work in hand, though the first left a record', async () => {
    const team = working().write({
      ...brief('T-2', { attempt: 2 }),
      'dispatch/done/T-2.json': { attempt: 1, status: 'done' },
    });
    expect(await team.wait('1h').write({ 'out/T-1.md': '' }).fire('Stop').after('10m')).toBe('open');
  });

  test.each(['2026-03-02', '2026-03-02T08:00:00Z'])(
    'it is no claim on a later brief that is dated %s',
    async (dispatched) => {
      expect(await new Shift().fire('Stop').wait('5m').dispatch('T-1', { dispatched }).after('10m')).toBe('open');
    },
  );

  test('it is no claim on a board item that was started after it', async () => {
    const team = new Shift();
    const keys = { to: 'writer', artifacts: ['out/a.md'], dispatched: team.ago('1h') };
    const item = (status) => ({ 'board/T-1.md': withKeys({ status, ...keys }) });
    team.write(item('todo')).fire('Stop').wait('1m').write(item('in progress'));
    expect(await team.after('10m')).toBe('open');
    expect(await team.fire('Stop').after('10m')).toBe(FAILED);
  });

  test('a later edit of another started item does not make it the only one', async () => {
    const item = (id, body) => ({
      [`board/${id}.md`]: withKeys({ status: 'doing', to: 'writer', artifacts: [`out/${id}.md`] }, body),
    });
    const team = new Shift({ ...item('T-1'), ...item('T-2') }).fire('Stop').wait('1m');
    expect(await team.write(item('T-2', 'Reconcile it twice.')).after('10m')).toBe('open');
  });

  test("a subagent's stop counts only if it is the unit's own agent", async () => {
    const team = working().fire('SubagentStop', UNIT, { agent_type: 'tester' });
    expect(await team.after('10m')).toBe('open');
    expect(await team.fire('SubagentStop', UNIT, { agent_type: 'Writer' }).after('10m')).toBe(FAILED);
  });

  test.each(['TaskCompleted', 'SessionEnd'])('%s neither makes a claim nor withdraws one', async (event) => {
    expect(await working().fire(event, UNIT).after('10m')).toBe('open');
    expect(await working().fire('Stop', UNIT).fire(event, UNIT).after('10m')).toBe(FAILED);
  });
});

describe('a unit queued behind another', () => {
  const queued = () => working().dispatch('T-2').fire('UserPromptSubmit').wait('1m').finish('T-1');

  test('is not failed by the stop that ends the first, but is by that of its own turn', async () => {
    const team = queued().fire('Stop');
    expect(await team.wait('10m').gists()).toEqual({ 'T-1': 'PASS', 'T-2': 'open' });
    expect(await team.fire('UserPromptSubmit').fire('Stop').after('10m', 'T-2')).toBe(FAILED);
  });

  test('nor when that turn goes on long after the first has ended', async () => {
    expect(await queued().wait('20m').fire('Stop').after('10m', 'T-2')).toBe('open');
  });

  test('nor when that turn stopped to ask for permission', async () => {
    const team = queued().fire('PermissionRequest').wait('1m').fire('PostToolUse').fire('Stop');
    expect(await team.after('10m', 'T-2')).toBe('open');
  });

  test('nor when another hook made that turn go on', async () => {
    expect(await queued().fire('Stop').wait('2m').fire('Stop').after('10m', 'T-2')).toBe('open');
  });

  test('nor when stops alone are hooked, and one is reported twice', async () => {
    const team = working().dispatch('T-2').finish('T-1').fire('Stop').fire('agent-turn-complete');
    expect(await team.after('10m', 'T-2')).toBe('open');
    expect(await team.fire('Stop').after('10m', 'T-2')).toBe(FAILED);
  });

  test('is not said to be picked up while its agent works on the first', async () => {
    const team = working().dispatch('T-2').fire('PostToolUse').wait('2h');
    expect(await team.said('T-1')).toContain('It was picked up');
    expect(await team.said('T-2')).toContain('no sign that the brief was ever picked up');
  });
});

describe('after a stop', () => {
  test("a change to the unit's files restarts the grace", async () => {
    const team = working().fire('Stop').wait('2m').write({ 'out/T-1.md': '# Plan\n' });
    expect(await team.after('2m')).toBe('open');
    expect(await team.after('61s')).toBe('FAIL-silent-completion artifact-hollow');
  });

  test.each([
    ['UserPromptSubmit', {}],
    ['PostToolUse', { agent_id: 'a', agent_type: 'tester' }],
    ['Stop', { background_tasks: [{ id: 'b' }] }],
    ['Stop', { last_assistant_message: 'Go on?' }],
  ])('a later %s %j withdraws it, even if more work has come', async (event, more) => {
    expect(await working().fire('Stop').dispatch('T-2').fire(event, AGENT, more).after('10m')).toBe('open');
  });

  test('a recorded failure is taken back when work resumes, and the finished work passes', async () => {
    const team = working().fire('Stop').wait('5m');
    expect(await team.look()).toEqual({ 'T-1': FAILED });
    expect(await team.fire('UserPromptSubmit').look()).toEqual({ 'T-1': 'open' });
    expect(await team.wait('1m').finish('T-1').fire('Stop').look()).toEqual({ 'T-1': 'PASS' });
  });

  test('a recorded verdict outlives its receipt', async () => {
    const team = working().fire('Stop').wait('5m');
    await team.look();
    expect(await team.remove('agent-A7sus4/state/receipts').restart().look()).toEqual({ 'T-1': FAILED });
  });

  test('the next attempt starts with no claim', async () => {
    const team = working().fire('Stop', UNIT).wait('5m');
    await team.look();
    expect(await team.dispatch('T-1', { attempt: 2 }).wait('10m').look()).toEqual({ 'T-1': 'open' });
  });
});

describe('an API error', () => {
  const failing = (team) => team.fire('StopFailure', AGENT, { error: 'overloaded' });

  test.each([
    ['a prompt', (team) => team.fire('UserPromptSubmit')],
    ['a change to its files', (team) => team.write({ 'out/T-1.md': words(20) })],
  ])('is a reported failure until %s', async (_, resume) => {
    const team = failing(working());
    expect(await team.after('10m')).toBe('reported-failure agent-error');
    expect(await resume(team).after('10m')).toBe('open');
  });

  test('is reported once, on the first of the units in hand', async () => {
    const team = failing(working().dispatch('T-0'));
    expect(await team.gists()).toEqual({ 'T-1': 'reported-failure agent-error', 'T-0': 'open' });
  });
});

describe('an agent that waits for a person', () => {
  test('is never failed, and when its units stall they say so', async () => {
    const team = working().dispatch('T-2').fire('Stop', AGENT, { last_assistant_message: 'Which first?' });
    expect(await team.after('30m')).toBe('open');
    expect(await team.after('2h')).toBe('stalled stalled');
    for (const id of ['T-1', 'T-2']) expect(await team.said(id)).toContain('waiting for a person');
  });

  test('no longer waits once it has been given permission', async () => {
    const team = working().fire('Notification', UNIT, { notification_type: 'permission_prompt', agent_id: 'a' });
    expect(await team.wait('2h').said()).toContain('waiting for a person');
    expect(await team.fire('PostToolUse', UNIT).said()).not.toContain('waiting for a person');
  });
});

test('an agent that says it has not finished is never failed, and when its unit stalls it says so', async () => {
  const team = working().fire('Stop').fire('Stop', AGENT, { last_assistant_message: 'This is not finished.' });
  expect(await team.after('30m')).toBe('open');
  expect(await team.after('2h')).toBe('stalled stalled');
  expect(await team.said()).toContain('said that it was not finished');
});

test('nor is what it left passed as finished work', async () => {
  const team = working().write({ 'out/T-1.md': words(50) });
  expect(await team.fire('Stop', AGENT, { last_assistant_message: 'Not done yet.' }).after('3h')).toBe(
    'stalled stalled',
  );
});
