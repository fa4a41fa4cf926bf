import { expect, test } from 'vitest';
import { statePath } from '../../src/config/places.js';
import { Receipts } from '../../src/evidence/hooks/receipts.js';
import { brief } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const SILENT = { code: 0, stdout: '', stderr: '' };
const stop = (more = {}) => JSON.stringify({ hook_event_name: 'Stop', session_id: 's1', ...more });
const receiptsIn = (home) => new Receipts(statePath({ home }, 'receipts')).refresh();
const hook = async (team, args, options) => expect(await team.start(['hook', ...args], options).ended).toEqual(SILENT);

test('a receipt holds the event and who it is for, and none of the text', async () => {
  const team = new Scratch(brief('T-1'));
  const input = stop({ cwd: team.path('dispatch'), last_assistant_message: 'The secret is out.', prompt: 'secret' });
  await hook(team, ['--unit=T-1'], { input, cwd: team.outside, env: { A7_UNIT: 'T-9', A7_AGENT: 'writer' } });
  expect(receiptsIn(team.root)).toEqual([
    { at: expect.any(Number), kind: 'stop', event: 'Stop', session: 's1', unit: 'T-1', agent: 'writer' },
  ]);
  expect(team.read('agent-A7sus4')).not.toContain('secret');
  expect(team.read('agent-A7sus4/state/.gitignore')).toBe('*\n');
});

test('flags may follow the payload, and one that lost its value takes no other', async () => {
  const team = new Scratch(brief('T-1'));
  const args = ['--unit', stop(), '--new-flag', '--home', team.path('../home'), '--agent', '--root', team.root];
  await hook(team, args, { input: null, env: { A7_HOME: team.path('../unused') } });
  expect(receiptsIn(team.path('../home'))).toEqual([
    { at: expect.any(Number), kind: 'stop', event: 'Stop', session: 's1' },
  ]);
  expect(team.list('..')).toHaveLength(3);
});

test('an open stdin does not hold it, whether the payload is whole, cut short or never comes', async () => {
  const team = new Scratch(brief('T-1'));
  const ends = [stop(), stop().slice(0, -1), ''].map((text) => {
    const child = team.start(['hook'], { input: null });
    child.stdin.write(text);
    return child.ended;
  });
  expect(await Promise.all(ends)).toEqual([SILENT, SILENT, SILENT]);
  expect(receiptsIn(team.root)).toHaveLength(1);
});

test('a payload larger than its memory is still read', async () => {
  const team = new Scratch(brief('T-1'));
  const input = JSON.stringify({ tool_response: 'x'.repeat(24e6), hook_event_name: 'PostToolUse' });
  await hook(team, [], { input, env: { NODE_OPTIONS: '--max-old-space-size=16' } });
  expect(receiptsIn(team.root)).toMatchObject([{ kind: 'activity' }]);
});

test("it writes nothing in a folder that is no team's, and says nothing when it cannot write", async () => {
  const folder = new Scratch({ 'notes.txt': '' });
  await hook(folder, ['--unit', 'T-1'], { input: stop() });
  await hook(folder, ['--home', 'notes.txt/home'], { input: stop() });
  expect(folder.list('..')).toEqual(['../team/notes.txt']);
});

test('fifty at once lose nothing', { timeout: 120_000 }, async () => {
  const team = new Scratch(brief('T-1'));
  const sessions = Array.from({ length: 50 }, (_, n) => `s${n}`);
  await Promise.all(
    sessions.map((session_id, n) => hook(team, ['--unit', `T-${n % 5}`], { input: stop({ session_id }) })),
  );
  expect(
    receiptsIn(team.root)
      .map(({ session }) => session)
      .sort(),
  ).toEqual(sessions.sort());
});

test('it is in the help, and has its own', async () => {
  const team = new Scratch();
  expect((await team.run('--help')).stdout).toMatch(/^ +hook /m);
  expect((await team.run('hook', '--help')).stdout).toContain('--agent');
});
