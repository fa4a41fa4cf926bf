import { expect, it } from 'vitest';
import { hollowness } from '../../src/text/hollow.js';

const lines = (text) => text.trim().split('\n');

it.each(
  lines(`
Claude AI usage limit reached|1767225600
Claude usage limit reached. Your limit will reset at 3pm (Europe/Paris).
You're out of extra usage · resets 4pm
You've used all your credits.
You have run out of credits. Add more to continue.
Usage limit reached, try again later.
Usage limit reached - resets in 3 hours
Usage limit hit. Will continue after the reset.
I hit my usage limit.
I've reached the usage limit and will continue tomorrow.
Hit the rate limit; retrying later.
Rate limited. Try again in 20 minutes.
Weekly limit reached. Resets Monday 9am.
Quota exceeded.
Quota exhausted for today.
Sorry, the daily quota has been exceeded.
You have exhausted your daily quota on this model.
Out of tokens.
I have hit the session limit and must stop.
用量已达上限。
Stopped: usage limit.
Paused due to the usage limit.
Could not write this: usage limit reached.
已达到使用上限，请稍后再试。
額度已用完。
配额不足，明天继续。
利用上限に達しました。
使用量の上限に達したため、中断しました。
レート制限に達しました。しばらくしてから再試行してください。`),
)('a usage limit is no content: %j', (text) => {
  expect(hollowness(text, 'a.md')).toBeDefined();
  expect(hollowness(`# Report\n\n${text}\n`, 'a.md')).toBeDefined();
});

it.each(
  lines(`
Pending review.
Pending approval from the lead.
Pending the benchmark results.
Benchmark results pending.
Analysis pending; will update.
Results are still pending.
Review pending.
The write-up is pending.
Still pending.
Pending response from the vendor.
Status: pending review
Report pending completion of the test run.
Pending: waiting for the data.
On hold until the data arrives.
Not ready yet.
Results not available yet.
Details to be confirmed.
待审核。
結果待確認。
结果尚未出来。
保留中です。
結果は確認中です。
レビュー待ちです。`),
)('something pending is no content: %j', (text) => {
  expect(hollowness(text, 'a.md')).toBeDefined();
  expect(hollowness(`# Report\n\n${text}\n`, 'a.md')).toBeDefined();
});

it.each(
  lines(`
The usage limit is 100 requests a minute.
Usage limit: 100 requests a minute.
The job failed because the quota was exceeded.
Rate limit reached at 120 requests a second.
Quota exceeded errors are now retried.
Added a rate limit.
Rate limiting works.
We never hit the rate limit.
Acme has exceeded its quota.
Limit: 5
使用上限是每分钟 100 次。
已加入速率限制。
利用上限は1日100回です。
レート制限を追加しました。
Pending orders are now skipped.
Pending orders: 12
3 orders pending.
Order 1042 is pending.
The patent is pending.
Approved, pending one small fix.
No reviews pending.
Nothing pending.
Pending review, the fix is in commit abc1234.
The release is not ready yet: two tests fail.
待审核订单有 12 笔。
保留中の注文は12件です。`),
)('an answer about either is content: %j', (text) => expect(hollowness(text, 'a.md')).toBeUndefined());
