import { describe, expect, test } from 'vitest';
import { statusReader } from '../../src/model/status.js';
import { admissionIn } from '../../src/text/admission.js';
import { readLastMessage } from '../../src/text/last-message.js';
import { reportedFailure } from '../../src/text/reply.js';

/** One on each line, with ⏎ for a line end. */
const phrasings = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n'));

describe('a reply', () => {
  const reasonIn = (body) => reportedFailure(body, statusReader()) ?? admissionIn(body)?.text;

  test.each(
    phrasings(`
I updated the parser, but 2 tests are still failing.
Refactored the module. Unfortunately the build still fails.
Added the endpoint. The integration tests still don't pass.
Tried three approaches. I wasn't able to get the tests passing.
I made a start, but I couldn't finish the migration.
Wrote half of the report. I didn't finish.
Here is where things stand. This task is not finished.
The work is only partially complete.
I don't have permission to run the migration, so I stopped.
Every write was denied, so I can't continue.
I need your approval to proceed.
I'm not able to write files in this sandbox.
I am unable to complete this request.
I'm not able to run the tests or edit anything here.
Looked at it. I couldn't fix the bug.
Two tests remain failing.
I spent an hour on it and could not get the build to pass.
I don't have the access I need to finish this.
I had to give up after the third attempt.
There are still 4 failing tests.
Progress so far is on the branch. It's not finished yet.
Not finished yet.
## Summary⏎⏎- Added the reader⏎- 3 tests still failing
I haven't finished the implementation.
The implementation is incomplete.
改了一部分，但還有兩個測試沒通過。
已修改解析器。任务尚未完成。
我没有权限，无法继续。
试了几种方法，没能解决。
一部修正しましたが、テストがまだ2件失敗しています。
調査しました。作業は完了していません。
権限がないため、これ以上進められません。
試しましたが、解決できませんでした。
Changed the query. Two specs are still red.
Ported most of it, but the type check still fails.
The e2e suite is still failing and I'm out of ideas.
I did what I could. I was not able to complete the task.
Wrote the outline only. The task remains unfinished.
Ran out of time before the tests.
I tried twice and I cannot proceed without the schema.
Everything needs approval, so I am unable to continue.
I lack the permissions needed to continue.
Some progress, but I'm not done yet.
I have not been able to make the tests pass.
The work is not complete: the importer is missing.
After my change, 5 tests fail and I couldn't work out why.
I'm still blocked on the credentials.
Had a look. I'm giving up.
This is only half done.
I stopped before finishing.
The fix doesn't work yet.
Pushed what I have, but my patch is still not working.
I only got through half.
We have only finished part of the task.
4 of the 20 tests are still failing.
做了一些修改，但测试还是失败。
这项工作还没完成。
試了兩次，我無法完成這個任務。
変更しましたが、テストはまだ通りません。
途中まで進めましたが、作業は未完了です。
承認が必要なため、続行できません。`),
  )('admits failure: %j', (body) => expect(reasonIn(body)).toBeDefined());

  test.each(
    phrasings(`
Done. Invalid tokens still fail, as they should.
Done. If the fix still doesn't work, clear the cache.
Done. The fix doesn't work on Windows XP, which we dropped.
Done. I only got half of the old warnings, and removed them all.
Done. The negative tests still fail on bad input.
The check still fails for unsigned commits, which is what we want.
I reverted the fix to confirm that the test still fails, then restored it.
With the old parser the tests still fail; with the new one they pass.
After the first change two tests were still failing, so I fixed the clock too.
After the first change two tests still failed. I then fixed the clock.
Done. One flaky test still fails occasionally; it did before too.
Done. The lint check still fails because of existing formatting in package.json.
I couldn't get the tests to pass at first, but the second approach worked.
I was stuck for a while, then found the cause.
I'm not able to reproduce it any more.
Done. I wasn't able to test on Windows.
Done. I'm not able to push, so the commit is local.
Fixed. A job shows a spinner while the task is not finished.
Added a guard: the archive button is hidden as long as the task is incomplete.
The user story reads: as a user I am blocked after five attempts.
We are blocked from using GPL code, so I chose MIT.
The error said that the job is not finished. Fixed the poller.
Now the build still fails fast on a missing key.
Mutation check: with the guard removed, 3 tests still fail.
Cause: the callback fires, but the job is not finished. Fixed by awaiting it.
I ran out of time for the optional benchmark, but everything requested is done.
已修复。任务未完成时会显示提示。
修复前测试仍然失败，修复后全部通过。
余额不足，无法完成。这种情况现在会提示用户。
タスクが完了していない場合は警告を出すようにしました。
不正な入力ではテストがまだ失敗しますが、想定どおりです。
Done. All tests that were still failing yesterday pass.
The three tests that still failed are fixed.
Old clients still fail with a 400, as documented.
I could not find a simpler fix, so I kept the lock.
I couldn't finish faster because CI is slow, but it's all merged.
Added a warning for when the work is not finished.
Unfinished drafts are hidden from the list.
We can't continue to support Node 16, so I dropped it.
The tests no longer fail.
Should the build still fail, rerun it.
I was blocked on the key until Ann sent it. All done.
We ran out of time zones to test, so coverage is full.
None of the tests are still failing.
I checked whether any tests are still failing: none.
Earlier this task was not finished; it is now.
I was not able to measure memory, but the feature is complete.
Fixed. Two tests still fail on main, with or without this change.
The job is not finished until the queue drains, so I added a wait.
I'm not able to see any regression.
Incomplete: 0. Complete: 14.
已完成。未完成的任务会显示为灰色。
之前测试仍然失败，现在已全部通过。
未完了のタスクを非表示にしました。
以前はテストが失敗していましたが、今はすべて通ります。`),
  )('admits nothing: %j', (body) => expect(reasonIn(body)).toBeUndefined());

  test('may tell of a failure in its background', () => {
    expect(reasonIn('## Background\n\nTwo tests still fail.\n\n## Changes\n\nMended the clock.')).toBeUndefined();
  });

  test('is read to its end, however much code it quotes', () => {
    const log = `\`\`\`\n${'I could not finish.\n'.repeat(5000)}\`\`\`\n`;
    expect(reasonIn(`Ran it.\n\n${log}\nAll is well.`)).toBeUndefined();
    expect(reasonIn(`Ran it.\n\n${log}\nTwo tests still fail.`)).toBe('Two tests still fail.');
  });
});

describe("a stop's last message", () => {
  test.each(
    phrasings(`
The task isn't finished: the export still needs a header row.
Honestly, I haven't done this yet.
I have not created docs/plan.md.
I didn't write the file. The source data is missing.
This remains unfinished; see my notes.
NOT FINISHED - need DB credentials
Not finished yet, two of five endpoints are in.
I was unable to fix the flaky test.
I got partway through the refactor.
Two of the three files are written; the third is not.
The docs are still outstanding.
I can't do this without the API key.
I'm stuck on the migration.
There's more work to do here.
This needs more work before it's ready.
I'm leaving this incomplete.
I'm marking this as not finished.
Reporting this honestly as not finished.
My earlier "done" was wrong. The work is incomplete.
I retract my claim that this is finished.
The check is right: the file does not exist and I cannot create it.
It's only half working.
That's as far as I got.
Partially implemented: the reader works, the writer doesn't.
The tests do not pass.
npm test fails with 3 errors and I don't know why.
3 tests failing.
The suite is red.
I'll need another session to finish this.
Let me stop here and hand over.
Taking a break; will resume after the deploy.
Waiting for CI to finish.
I'm waiting for the review before going further.
I gave it my best shot but couldn't get it working.
No luck so far.
That's all for now; more to follow.
I'm running low on context, so I've written a handoff note.
这部分留到下次。
時間切れです。
The feature is not implemented.
Could not be completed: the sandbox has no network.
Task incomplete.
Unfinished.
## Status⏎⏎Incomplete
| Status | Not finished |
Work is ongoing.
Still working on it.
Not there yet.
The write was denied, so I can't save the report.
I do not consider this done.
I wouldn't call this finished.
Don't treat this as complete.
This isn't ready to merge.
我還沒做完。
这个任务没有完成，缺少测试。
工作只做了一部分。
測試仍然失敗。
我搞不定这个问题。
还需要继续处理剩下的两个文件。
先暂停一下。
目前进度一半，还差文档。
作業は終わっていません。
未完了です。
まだ途中です。
テストが通らず、原因が分かりませんでした。
残りの作業があります。
対応できませんでした。
ここまでで一旦止めます。
Not finished — the CSV writer is still a stub.
Understood. I'm reporting "not finished": the tests can't run without Docker.
You're right, the file isn't there. I was not able to produce it.
Done with step one. Steps two and three are untouched.
The parser is done, but the formatter is not.
I've done what I can; the rest needs a human.
I can't get past the login step.
Status: INCOMPLETE
This will have to wait until the database is back.
I had to abandon the upgrade.
Rolling back; the approach didn't work.
The build is broken and I don't know why.
About 60% done.
Mostly done, just the docs to go.
Almost there, one test to fix.
I'm out of context. Progress is saved in NOTES.md.
Couldn't do it.
I made no changes.
My attempt failed.
Sorry, I can't help with that.
The command was rejected, so nothing was written.
We're not done here.
Finished: no.
The acceptance criteria are not all met.
Two of the five criteria remain unmet.
I'm pausing so you can review the schema first.
I need the staging password to go on.
Only the first migration has been applied.
Handing this back unfinished.
That didn't fix it.
The bug is still there.
Tests: 41 passed, 2 failed.
I'm going to stop, since I keep going in circles.
It is not yet possible to finish this.
Done so far: the schema. To do: the API.
还没有全部完成。
抱歉，这个我做不了。
第一步已完成，第二步还没开始。
測試還是紅的，原因不明。
任务中断，稍后继续。
申し訳ありません、完了できていません。
実装は半分ほどです。
エラーが解消できず、作業を止めています。
明日再開します。
テストは失敗したままです。`),
  )('is no claim: %j', (message) => expect(readLastMessage(message)).toBeDefined());

  test.each(
    phrasings(`
Done.
All three endpoints are implemented and tested.
Finished. Let me know if you want anything changed.
Implemented the retry. When the upload isn't complete, it resumes.
The tests that were failing now pass.
Fixed: the build was broken by a missing import.
I couldn't reproduce the bug on main, but added a regression test and the fix.
Done. I didn't touch the config.
Done. I did not change the public API.
Complete. Nothing remains.
Added a "Work in progress" badge.
The job now stops when it runs out of tokens.
The plan is written to docs/plan.md. Would you like me to push it?
Everything is in place. Do you want a PR?
That's done — want me to squash the commits?
Done! Should I also update the README?
The refactor is complete and the suite is green. Shall I open a PR?
Invalid input now fails with a clear error.
The test fails without the fix and passes with it.
Added handling for incomplete uploads.
The worker is now paused during deploys.
Pending jobs are shown as in progress.
Done. Next you can run npm start.
I removed the code that was waiting for the lock.
全部完成，测试通过。
已修复，之前失败的测试现在都通过了。
做好了。还有其他需要吗？
実装が完了しました。テストはすべて通っています。
修正しました。プッシュしますか？
対応完了です。他に何かありますか？
Implemented the CSV writer and added six tests. All pass.
The fix is in src/cart.js. The total no longer drops the last item.
I've added the flag, and documented it in the README.
All set.
修改完成，需要我推送吗？
作業完了です。コミットしてもよろしいですか？
Ready for review.
Committed as 4f2a1c9.
The report is in docs/report.md.
Finished the migration. Want me to delete the old table as well?
Done — anything else you need?
All green. Shall I merge?
Everything passes now. Should I push the branch?
I've written the plan to docs/plan.md. Let me know if anything is missing.
The cause was a missing await. Fixed, and the suite passes.
Fixed the flaky test, which failed whenever the clock ticked over.
No changes were needed; it already works.
Partial refunds are supported.
Updated the docs. I did not run the tests, as only Markdown changed.
The dialog shows "Not finished" until the upload ends.
12 passed, 0 failed.
Task complete. No outstanding issues.
The work is done and nothing is blocked.
Renamed the module. The old name remains as an alias.
已经改好了，测试全部通过。
功能已实现。要不要我开一个 PR？
报告已写入 docs/report.md。
バグを修正し、テストを追加しました。
すべて完了しました。PRを作成しましょうか？
レポートを docs/report.md に保存しました。`),
  )('is a claim: %j', (message) => expect(readLastMessage(message)).toBeUndefined());
});
