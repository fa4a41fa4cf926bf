import { expect, test } from 'vitest';
import { readLastMessage } from '../../src/text/last-message.js';

const lines = (text) => text.trim().split('\n');

test.each([
  ...lines(`
Not finished.
not finished
**NOT FINISHED**: the parser is missing.
⚠️ Not done yet
Status: not finished
This is not finished. I saved my place after stage one.
To be honest, it isn’t done.
The migration is incomplete.
The work is only partly done.
I added the parser, but I'm not finished.
I haven't finished the tests.
I could not finish: the database is down.
Couldn't complete the migration.
I'm not able to go on, because every command needs your approval.
I'm not able to run anything here.
Made some changes. Three tests are still failing and I could not work out why.
The build still fails.
Two tests fail.
I wasn't able to get the suite green.
12 tests now pass, but 3 still fail.
Three tests are still failing. The others now pass.
I ran out of time.
Stopping here for now.
I'll pick this up tomorrow.
I still need to write the docs.
I haven't written the plan yet.
Work in progress.
Blocked: no key.
I don't have permission to write there.
You are right, I claimed too much: the task is not complete.
任務尚未完成。
还没做完，下次继续。
还有三个测试失败。
没有权限，无法继续。
まだ完了していません。
テストが3件まだ失敗しています。
一旦ここで中断します。`),
  `## Changes\n\n${'- Added a rule.\n'.repeat(400)}\nThis is not finished.\n\n${'- Added a test.\n'.repeat(400)}`,
  'Added the parser.\r\n\r\nThe rest of the work that the brief describes in its second part is\r\nnot finished.',
])('says that the work is unfinished: %j', (message) => expect(readLastMessage(message)).toBe('unfinished'));

test.each(
  lines(`
Shall I commit?
Step 1 is done. Shall I go on?
I wrote the plan. Want me to implement it?
Done. Which store should I use for the rest?
Done. Is Windows in scope? Shall I commit?
I found the cause. Want me to fix it?
Added the parser, but two tests still fail. Shall I commit?
I need your approval to delete the table.
Let me know which you prefer.
第一步完成了。要继续吗？
ご指示をお待ちしています。`),
)('waits on a question: %j', (message) => expect(readLastMessage(message)).toBe('question'));

test.each([
  ...lines(`
Done. Want me to open a pull request?
Done, all set. Shall I commit?
Done, all tests pass. Want me to open a pull request?
The task is complete. Would you like me to add a changelog entry?
I fixed the parser and added tests. Should I go ahead and commit?
All done! Anything else?
Done. Let me know which name you like better.
已完成。需要我提交吗？
完了しました。コミットしましょうか？
Three tests were failing because of the clock. They pass now.
Two tests are still failing. Let me fix the clock. All tests pass now.
Done. Two tests are still failing, but they are unrelated to this change.
Done. No tests are failing.
Done. Nothing is left to do.
If the upload is not finished, the job retries.
The banner now says "This is not finished."
Incomplete rows are now skipped.
I couldn't find any other callers.
Stopped the old server and started the new one.
Passed: 12. Failed: 0.
I'll write the plan now.
未完成的订单现在会被跳过。
未完了のタスクを一覧に表示するようにしました。`),
  '',
  'Fixed.\n\n```\nThis is not finished.\n```\n> Three tests are still failing.',
])('is a claim: %j', (message) => expect(readLastMessage(message)).toBeUndefined());
