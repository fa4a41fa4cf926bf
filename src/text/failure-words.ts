import type { StatusReader } from '../model/status.js';

const LONGEST_STATUS_IN_WORDS = 3;
const WORD = /[\p{L}\p{N}]+(?:['’_-][\p{L}\p{N}]+)*/gu;
const STANDS_ALONE =
  /^(?:$|\s*[:!;,\])–—]|\.(?:\s|$)|\s+-+(?:\s|$)|\s*\([^()]*\)\s*(?:$|[:.–—-])|\s*\p{Extended_Pictographic})/u;
const GIVES_A_REASON =
  /^(?:blocked (?:on|by(?! default| design)|until|waiting)|failed to|(?:blocked|failed|stopped|abandoned) (?:because|due to))\b/i;
const DENIED =
  /^\W*(?:none|nothing|no|n\/a|0|false)\s*(?:$|[.,;|/)])|^: ?\d+\W+(?:\d+ )?pass|^\s+(?:handling|handler|messages?|pages?)\b|^\W*(?:なし|無し?$|无$)/i;

const COULD_NOT =
  "(?:(?:i|we)(?:'m| am| was| were)? )?(?:could not|couldn't|cannot|can't|unable to|(?:not|wasn't|weren't) able to|failed to)";
const APOLOGY =
  /^(?:(?:i'm |i am )?sorry,? (?:but )?|unfortunately,? |很?抱歉,?|[對对]不起,?|申し訳(?:ありません|ございません)が?[、。]?)/i;
/** Beyond a layout's own statuses, these say in a `Status:` line that the work is not done. */
const UNFINISHED =
  /^(?:incomplete|unfinished|aborted|not (?:done|completed?|finished)|partially (?:done|completed?))(?:$|[.:,;]| [-–—(])/i;
const OVERCOME = /^[^.]*\b(?:at first|initially|for a while)\b|^(?:i was|we were) [^.]* until\b/i;
const ADMISSIONS = new RegExp(
  [
    "^(?:(?:i|we)(?:'m|'re| am| are| was| were| got) (?:currently |still )?(?:blocked|stuck)\\b(?! from using)",
    `${COULD_NOT} (?:(?:proceed|continue|complete|finish)(?:$|[.:,;]| (?:because|without|until|with|as|since)\\b)|` +
      '(?:complete|finish) th(?:e|is)(?: \\w+){1,2}(?:$|[.:,;]| because\\b)|(?:complete|finish) (?:it\\b|this(?:$|[.:,;])|th(?:e|is) (?:task|work|job)\\b)|(?:do|help with|assist with) (?:it|that|th(?:e|is) (?:task|work|job))\\b|get .{1,40} to (?:pass|work|build|compile)\\b)',
    `(?=(?:i|we)\\b)${COULD_NOT} (?:write|create|produce|deliver|save) (?:\\S+\\.\\w+|the (?:file|report|document))\\b`,
    '[^。]{1,60}(?:ため|ので),?、?(?:タスクを|作業を)?(?:完了|続行|作成)できません(?:でした)?(?:$|。)',
    '(?:因[為为]?|由[於于])[^。]{1,40},(?:我|任[務务])?[無无]法(?:完成|[繼继][續续])(?:$|。|任[務务])',
    '(?:giving up|gave up|aborted|incomplete|not (?:done|completed|finished))(?:$|\\.|:(?! ?(?:0|none)\\b)| [-–—] )',
    '(?:the |this )?task (?:(?:is |was )?(?:not (?:completed?|finished|done)|incomplete)|(?:cannot|could not) be (?:completed|done))\\b',
    '(?:the |this )?task (?:is |was |has )?(?:failed|blocked|abandoned)(?:$|[.:,;]| [-–—(]| (?:because|by|on)\\b))',
  ].join('|'),
  'i',
);

const CJK_STATUS = new RegExp(
  '^(?:我|任[務务]|[執执]行|タスク[はがを]?|作業[はがを]?)?' +
    '(?:已?(?:失[敗败]|受阻|被?阻塞|被?阻[擋挡]|卡住|中止|放[棄弃])了?|[錯错][誤误]|部分完成|未完成|未能完成|' +
    '[無无]法(?:完成|[繼继][續续]|[執执]行)(?:(?:[此本該该]|[這这][個个項项])?任[務务])?|エラー|ブロック(?:中|されました|されています)?|' +
    '(?:失敗|中断|中止)(?:しました|です)?|未完了|一部完了|(?:完了|続行)できません(?:でした)?)' +
    '(?=$|[\\s:,.。、!;(\\]】–—-])',
  'u',
);

/** The text after the failure status that opens `text`, or nothing if no such status does. */
function afterStatus(text: string, statusOf: StatusReader): string | undefined {
  const cjk = CJK_STATUS.exec(text);
  if (cjk) return text.slice(cjk[0].length);
  const ends: number[] = [];
  for (WORD.lastIndex = 0; ends.length < LONGEST_STATUS_IN_WORDS && WORD.test(text);) ends.push(WORD.lastIndex);
  for (const end of ends.reverse()) {
    const kind = statusOf(text.slice(0, end));
    if (kind) return kind === 'failure' ? text.slice(end) : undefined;
  }
  return undefined;
}

/** Whether the value of a `Status:` line starts with a word of failure. */
export function statusSaysFailure(value: string, statusOf: StatusReader): boolean {
  if (UNFINISHED.test(value) && statusOf(value) === undefined) return true;
  const rest = afterStatus(value, statusOf);
  return rest !== undefined && !DENIED.test(rest);
}

/** Whether a reply's opening words admit failure: "Blocked: ...", but not "Blocked users now see ...". */
export function openingSaysFailure(words: string, statusOf: StatusReader): boolean {
  const opening = words.replace(APOLOGY, '');
  if (GIVES_A_REASON.test(opening)) return !/^failed to (?:find any|reproduce|break)\b/i.test(opening);
  if (ADMISSIONS.test(opening)) return !OVERCOME.test(opening);
  const rest = afterStatus(opening, statusOf);
  return rest !== undefined && !DENIED.test(rest) && (STANDS_ALONE.test(rest) || CJK_STATUS.test(opening));
}
