import { wordSet } from '../../util/words.js';
import { anywhere } from './cues.js';

/**
 * Detects a line that only says that its writer ran into a limit of use. Besides that and when the limit is lifted, it
 * must have no word outside these lists, since any other word may be the answer.
 */
const LIMIT = anywhere([
  '\\b(?:(?:usage|rate|session|daily|weekly|monthly|spending|token|context|message|plan|hour)[ -](?:limit|cap)|my limit|quota|credits|tokens|extra usage)',
  '(?:使用量?|利用|用量|速率|レート|トークン)(?:の|已[達达]到?)?(?:上限|限制|制限)|[額额]度|配[額额]|限[額额]|クォータ',
]);
const REACHED = anywhere([
  '\\b(?:reached|hit|exceeded|exhausted|out of|used (?:up|all)|limited|stopped|paused|interrupted)\\b',
  '[達达]|用[完盡尽]|耗[盡尽]|不足|超[過过出え]',
]);
const TIME =
  /\b\d{1,2}(?::\d\d)? ?[ap]m\b|\b\d{1,2}:\d\d\b|\b(?:\d{1,3}[ -]?(?:seconds?|minutes?|hours?|days?|[hms])\b)|\(\w+\/\w+\)|\d{1,3} ?(?:分[鐘钟]?|小[時时]|時間)/g;

const WORDS =
  wordSet(`usage rate session daily weekly monthly spending token tokens context message plan limit limits limited cap
  quota credits extra api model claude codex gemini ai account reached hit exceeded exhausted out used up all run ran
  must stop stopped stopping paused pausing interrupted reset resets retry retrying try again later continue continuing resume
  resuming wait waiting back upgrade add more please sorry unfortunately error could couldn 't can cannot not unable write
  finish complete this task work i we you 'm 've 're 'll am are is has have had been will my our your the a it of to for on
  in at due after before until when once and so now today tomorrow tonight midnight utc next week
  monday tuesday wednesday thursday friday saturday sunday
  使用量 使用 利用 用量 速率 上限 限制 額度 额度 配額 配额 限額 限额 用完 用盡 用尽 耗盡 耗尽 不足 超過 超过 超出 達到 达到 達 达 已經 已经 已 了 的 我 您 你
  今日 今天 本週 本周 明天 稍後 稍后 後 后 請 请 再 重試 重试 試 试 繼續 继续 暫停 暂停 重置 恢復 恢复 將 将 抱歉 無法 无法 完成
  レート トークン クォータ 制限 超え しました ました しています したため ため 中断 停止 再開 再試行 リセット します しばらく してから してください
  後ほど 本日 明日 作業 の に を が は で`);
const unspaced = [...WORDS].filter((word) => word >= '\u3000').sort((one, other) => other.length - one.length);
const WORD = new RegExp(`${unspaced.join('|')}|'?[a-z]+|[\\p{L}\\p{N}?]`, 'gu');
const LONGEST = 200;

export function onlyTellsOfLimit(line: string): boolean {
  if (line.length > LONGEST || !LIMIT.test(line) || !REACHED.test(line)) return false;
  const text = line.toLowerCase();
  if (/\bnot (?:been )?(?:reached|hit|exceeded|exhausted|rate)/.test(text)) return false;
  return (text.replace(TIME, ' ').match(WORD) ?? []).every((word) => WORDS.has(word));
}
