import { expect, it } from 'vitest';
import { statusReader } from '../../src/model/status.js';
import { reportedFailure } from '../../src/text/reply.js';

const reasonIn = (body, words) => reportedFailure(body, statusReader(words));

it.each([
  ['\nBlocked: no schema.\n\nMore.', 'Blocked: no schema.'],
  ['**BLOCKED** - no key', 'BLOCKED - no key'],
  ['# Failed\n\nThe disk is full.', 'Failed - The disk is full.'],
  ['# T-1\n\n- **Agent**: Dm\n- **Status**: `PARTIAL` (2 of 3)', 'Status: PARTIAL (2 of 3)'],
  ['Blocked: `DB_URL` is unset for src/*.ts', 'Blocked: DB_URL is unset for src/*.ts'],
])('quotes the reason in %j', (body, reason) => expect(reasonIn(body)).toBe(reason));

it.each([
  '❌ Failed.',
  '[BLOCKED] no key',
  'Blocked on the schema.',
  'Failed to reach the database.',
  'Task failed: no key',
  "I couldn't complete this task.",
  'I am blocked by a missing key.',
  '# Report\n\nBlocked: no key',
  '# Blocked: no key',
  '## Status: Failed',
  '# Report\n## Status\n\n🔴 Blocked by CI',
  '| Status | Blocked |\n|---|---|',
  'Tried twice.\n\nStatus: blocked',
  '# Report\n## Summary\n- Status: FAILED\n## Tests\n- Status: PASS',
  '# Report\n## What I tried\nAll of it.\n\n**Status:** stopped',
  '受阻：沒有權限',
  '任务失败，磁盘已满。',
  '無法完成：缺少金鑰',
  '**狀態**：失敗',
  '失敗しました。権限がありません。',
  'ステータス: ブロック中',
])('hears failure in %j', (body) => expect(reasonIn(body)).toBeDefined());

it.each([
  '',
  'Done.',
  'Blocked users now see a notice.',
  'Error handling is added.',
  'Fail-safe mode works.',
  'Stopped the old server.',
  'Partial matches are ranked last.',
  'Failed: 0, passed: 12',
  'Blocker: none',
  '# Error codes',
  'Failed to find any defect.',
  'I cannot reproduce it any more.',
  'Verdict: REJECT',
  '`Error: no key` is no longer printed.',
  '"Failed to connect" is now translated.',
  '# Review\n\nBlocker: the query is unescaped.',
  'Done.\n\nError: was logged twice.',
  '```\nError: boom\nStatus: failed\n```',
  '> Error: boom\n\nFixed.',
  'Status: done\n\nStatus: FAIL',
  'Status: Error-free',
  'Status: error handling added',
  '# Audit\n## Login test\nStatus: FAIL',
  '# Report\n## 1. Login\n- Status: FAIL\n## 2. Cart\n- Status: PASS',
  'Login\nStatus: FAIL\n\nCart\nStatus: PASS',
  '# Report\n## Login\nStatus: FAIL',
  '| Status | Error |\n|---|---|\n| 404 | Not found |',
  'Status: done | blocked',
  '失敗的測試已修好。',
  '錯誤處理已加入。',
  'エラー処理を追加しました。',
  '失敗：0',
])('hears no failure in %j', (body) => expect(reasonIn(body)).toBeUndefined());

it("knows a layout's own words for failure", () => {
  expect(reasonIn('Status: needs input from GM', { failure: ['needs-input'] })).toBeDefined();
});

it('cuts a long reason', () => expect(reasonIn(`Blocked: ${'why '.repeat(500)}`)).toHaveLength(300));
