import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PayloadParser } from '../../../src/evidence/hooks/input.js';
import { receiptFieldsOf } from '../../../src/evidence/hooks/payload.js';
import { endsOnQuestion } from '../../../src/text/question.js';

const event = (name, more = {}) => ({ hook_event_name: name, session_id: 's', ...more });

describe('the kind of a payload', () => {
  test.each([
    ['stop', event('Stop')],
    ['stop', event('Stop', { background_tasks: [], session_crons: [], last_assistant_message: null })],
    ['stop', event('SubagentStop', { agent_type: 'tester', background_tasks: [{ id: 'of the parent' }] })],
    ['stop', event('AfterAgent', { prompt: 'Can you mend it?', prompt_response: 'Mended.' })],
    ['stop', { type: 'agent-turn-complete', 'input-messages': ['Why?'], 'last-assistant-message': null }],
    ['pending', event('Stop', { background_tasks: [{ id: 'b' }] })],
    ['pending', event('Stop', { background_tasks: [], session_crons: [{ id: 'c' }] })],
    ['question', event('Stop', { last_assistant_message: 'Which one?', background_tasks: [{ id: 'b' }] })],
    ['question', event('AfterAgent', { prompt_response: 'Which one?' })],
    ['question', { type: 'agent-turn-complete', 'last-assistant-message': 'Which one?' }],
    ['question', event('Notification', { notification_type: 'permission_prompt' })],
    ['question', event('Notification', { notification_type: 'ToolPermission' })],
    ['question', event('Notification', { message: 'Permission is needed for Bash' })],
    ['question', event('PermissionRequest')],
    ['question', event('PreToolUse', { tool_name: 'AskUserQuestion' })],
    ['stop', event('Stop', { last_assistant_message: 'Done. Want me to open a pull request?' })],
    ['unfinished', event('Stop', { last_assistant_message: 'This is not finished.' })],
    ['end', event('AfterAgent', { prompt_response: '[no response text]' })],
    ['pending', event('Stop', { last_assistant_message: 'Not done yet.', background_tasks: [{ id: 'b' }] })],
    ['error', event('StopFailure', { error: 'overloaded', last_assistant_message: 'Try again?' })],
    ['activity', event('UserPromptSubmit')],
    ['activity', event('BeforeAgent')],
    ['activity', event('PreToolUse', { tool_name: 'Bash' })],
    ['activity', event('PostToolUse', { tool_name: 'AskUserQuestion' })],
    ['activity', event('AfterTool')],
    ['end', event('SessionEnd', { reason: 'other' })],
    ['end', event('TaskCompleted', { task_id: '7' })],
    [undefined, event('Notification', { notification_type: 'idle_prompt' })],
    [undefined, event('SomethingNew')],
    [undefined, { hook_event_name: ['Stop'] }],
  ])('is %s for %j', (kind, payload) => expect(receiptFieldsOf(payload)?.kind).toBe(kind));

  test("a subagent is told from a session that runs as a named agent, and never passes for the session's own", () => {
    expect(receiptFieldsOf(event('SubagentStop', { agent_id: 'a', agent_type: 'tester' })).subagent).toBe('tester');
    expect(receiptFieldsOf(event('SubagentStop', { agent_type: '' })).subagent).toBeDefined();
    expect(receiptFieldsOf(event('Stop', { agent_type: 'tester' })).subagent).toBeUndefined();
  });

  test('an error keeps its code and never its text', () => {
    expect(receiptFieldsOf(event('StopFailure', { error: 'rate_limit' })).error).toBe('rate_limit');
    expect(receiptFieldsOf(event('StopFailure', { error: 'key abc was refused' })).error).toBe('unknown');
  });
});

describe('a message', () => {
  test.each([
    'Shall I go on?',
    'Shall I go on?\r\n\r\n',
    '要繼續嗎？',
    '「続けますか？」',
    'この方針で進めてよろしいですか。',
    '**Shall I go on?**',
    '> _"Shall I go on?"_ 🙂',
    'Shall I go on? (y/n)',
    'Shall I go on? Let me know.',
    'Which store?\n\n1. SQLite\n2. Postgres',
    '**Which store?**\n\n- **SQLite**: simple\n  and quick\n\n- Postgres\n',
    'Which store?\nOptions:\nA) SQLite\nor\nB) Postgres',
    'Which store?\n\n1. SQLite\n2. Postgres\n\nLet me know.',
    'どちらにしますか？\n① 残す\n② 消す',
    'Please choose one:\n1. SQLite\n2. Postgres',
    'Two things:\n1. Is Windows in scope?\n2. I assumed UTF-8.',
    'May I run this?\n\n```sh\nrm -r build\n```',
    'Which store?\n\n| Store | Cost |\n|---|---|\n| SQLite | none |',
  ])('ends on a question: %j', (message) => expect(endsOnQuestion(message)).toBe(true));

  test.each([
    '',
    'All done.',
    'Why did it fail? A typo. It is mended now.',
    'Was it the cache?\n\nIt was, and it is cleared.',
    'Changes:\n- the parser\n- its tests',
    '## What changed?\n- the parser\n- its tests',
    'See https://example.com/a?b=1',
    'It now reads `a?.b`.',
    'Done:\n```js\nconst a = b ?\n  c : d;\n```',
    '完成しました。',
  ])('does not: %j', (message) => expect(endsOnQuestion(message)).toBe(false));
});

describe('reading a payload as it arrives', () => {
  const skim = (text, size) => {
    const parser = new PayloadParser();
    for (let at = 0; at < text.length; at += size) parser.feed(text.slice(at, at + size));
    return parser.payload;
  };

  test('gives what JSON.parse gives, wherever the input is split', () => {
    const objects = fc.dictionary(fc.string(), fc.jsonValue(), { maxKeys: 8 });
    const holds = (object, size, indent) => {
      const text = JSON.stringify(object, undefined, indent);
      expect(skim(text, size)).toEqual(JSON.parse(text));
      expect(skim(text.slice(0, -1), size)).toBeUndefined();
    };
    fc.assert(fc.property(objects, fc.integer({ min: 1, max: 20 }), fc.nat(2), holds), { seed: 1 });
  });

  test('passes over a byte order mark, and refuses what is no object', () => {
    expect(skim('\ufeff\r\n{"a":1}\r\n', 3)).toEqual({ a: 1 });
    for (const text of ['not json', '[{"a":1}]', '{a:1}', '{"a":]}']) expect(skim(text, 3)).toBeUndefined();
  });

  test.each(['', 'x'])('keeps the end of a huge text, and that a huge list is not empty (%#)', (shift) => {
    const huge = { said: `${'\n'.repeat(300_000)}${shift}Go on?`, list: Array(200_000).fill('a'), last: 1 };
    const { said, list, last } = skim(JSON.stringify(huge), 65_536);
    expect(said.length).toBeLessThan(300_000);
    expect([said.endsWith('Go on?'), list.length, last]).toEqual([true, 1, 1]);
  });
});
