// The cues that only a stop's last message is read for.

import {
  ADVERBS,
  CANNOT,
  CHECKS,
  CJK,
  END,
  FAILING,
  FINISH,
  FINISHED,
  FINISH_WORD,
  FULLY,
  GO_ON,
  I,
  LEAVE,
  NOT_FINISHED,
  START,
  TASK,
  THE_TASK,
  ZH_END,
  ZH_NOT_YET,
  ZH_TASK,
  any,
  guarded,
} from './patterns.js';

/** Looser ways to say that the work is not over. They are too common in a report of finished work to fault it. */
export const PAUSED = guarded(
  [
    FINISH_WORD,
    `(?:\\b(?:is|are|am|remains?|has|have) |\\b(?:as|this|it|${TASK}|status) |${START})${ADVERBS}${NOT_FINISHED}(?:${END}| (?:with|at this|for now))`,
  ],
  [
    /not .*(?:ready|work|there|implemented)|still/,
    `\\bnot (?:yet (?:ready|working|there|implemented)|(?:ready|working|there|implemented) yet)\\b|${START}(?:it|this|the \\w+) (?:still (?:does not work|fails|crashes)(?! (?:gracefully|fast|closed))|does not work yet|is still (?:broken|failing)|is not (?:ready|working)${END})`,
  ],
  [
    /progress|wip|under ?way|partial/,
    `${START}(?:(?:this|it|the \\w+|work) is )?(?:still )?(?:a )?(?:work in progress|wip|in progress|under ?way|partial (?:progress|work|result)|progress so far)${END}`,
  ],
  [
    /not|unable|failed to/,
    `(?:${I}|${START})(?:(?:did|have) not ${FULLY}(?:finish|complete|get to|got to|gotten to|start)|${CANNOT} (?:${FINISH}|${GO_ON}|(?:do|fix|solve|resolve|implement|make|get|write|create|apply|(?:work|figure) out)\\b))`,
  ],
  [/not able|unable/, `${I}(?:am|are) ${ADVERBS}(?:not able|unable) to\\b(?! (?:reproduce|find))`],
  [
    /\b(?:i|we) /,
    `\\b(?:i|we) (?:still (?:need|have) to|have yet to|have not \\w+[^,;]{0,60} yet\\b|(?:am|are) (?:still working|(?:only |about )?(?:half|part) ?way|in the middle of)|(?:have )?only (?:got|managed|finished|completed|did|done)\\b)`,
  ],
  [
    /paus|stop/,
    `(?:${I}(?:am |are |will |have to |had to |need to |must |am going to |have )?|${START})(?:paus(?:e|ed|ing)|stop(?:ped|ping)?)(?: (?:the )?work)?(?: (?:here|there|now|for (?:now|today)|at this point|partway|midway|early|before (?:finishing|completing)|(?:after|at) (?:step|stage|phase|part))\\b|$)`,
  ],
  [
    /save|where|will|continued/,
    `\\bsaved? (?:my|our) (?:place|progress)\\b|\\bwhere (?:i|we) (?:left off|stopped)\\b|\\b(?:i|we) will (?:continue|resume|carry on|pick (?:it|this|that) (?:back )?up|finish|come back to|report back)\\b|^to be continued`,
  ],
  [
    /done|finished|complet|there|to ?do|will/,
    `\\b(?:(?:mostly|almost|nearly|\\d\\d? ?%) (?:done|finished|complete|there)|done (?:so far|with (?:step|stage|phase|part))|done what (?:i|we) (?:can|could))\\b|^${FINISHED}[:?] no$|^to ?do:|\\b(?:i|we) will\\b[^,;]{0,60}\\b(?:later|tomorrow|next (?:session|turn|time))\\b`,
  ],
  [
    /more|remain|left|still/,
    `\\b(?:more work (?:is needed|remains|to do)|(?:work|steps?|items?|tasks?) (?:still )?remains?${END}|(?:remains?|left) to (?:do|be done)|still (?:to do|to be done|needs? (?:more )?work|needs? to be (?:done|written|implemented|fixed))|there is (?:still )?more to do)|^(?:remaining work|work remaining|still (?:remaining|outstanding|missing))\\b`,
  ],
  [
    /blocked|failed|stuck|paused|aborted| up|hold/,
    `^(?:status: )?(?:blocked|failed|stuck|paused|aborted|giving up|gave up)(?:$|[,;]|:(?! ?(?:0|none))| ?[—–]| - | (?:on|by|until|because|to)\\b)|\\b(?:${TASK}|this) (?:is |has )?(?:blocked|failed|on hold|paused)\\b`,
  ],
  [
    /limit|out of/,
    `\\b(?:hit|reached|near|approaching) (?:\\w+ ){1,2}(?:usage|rate|context|turn|token|time|session) limit|${START}(?:ran|running) out of (?:time|context|turns|tokens|budget)`,
  ],
  [
    /permi|access|approval|credentials|authori|rights|allowed/,
    `\\b(?:i|we) (?:do not have|lack|have no) (?:\\w+ ){0,2}${LEAVE}\\b|${I}(?:am|are|was|were) not (?:allowed|permitted)\\b`,
  ],
  [
    CJK,
    `${ZH_NOT_YET}(?!的)|[無无]法(?:完成|[繼继][續续]|解[決决]|修[復复])|(?:先|[暫暂][時时]?)(?:停|到[這这]|告一段落)|只完成了|部分完成|做到一半|[還还仍]在[進进]行|(?:稍[後后]|下次|之[後后]|明天)再?[繼继][續续]|卡住了|[沒没]有[權权]限|[權权]限不足|^受阻`,
  ],
  [
    CJK,
    '未完[了成](?![の的])|(?:完了し|終わっ|完成し|でき|終え(?:られ)?)て(?:い|おり)(?:ません|ない(?!場合))|(?:完了|続行|解決|修正|完成)できません|途中(?:です|まで|で(?:止|終|中断))|(?:中断|一時停止)し(?:ます|ました|ています)|(?:一旦|いったん)(?:ここ|止|停止|中断)|作業中です|続きは|権限が(?:ありません|ない(?:ため|ので))',
  ],
);

/** Any sign that something is left. At either end of a message that never says "done", that is enough. */
export const FALLS_SHORT = guarded(
  [
    /\b(?:i|we) /,
    `${I}(?:(?:did|do|have|had|am|are|was|were|can|could|would) ${ADVERBS}not|never|(?:am|are|was|were) unable|failed)\\b(?! (?:(?:yet|even) )?(?:touch|chang|modif|need|ha(?:ve|d) to|f[io]u?nd (?:any|a )|see|seen|notice|reproduc|commit|push|think|use|alter|break|remove|want|run))`,
  ],
  [
    /not|never|retract|withdraw|back|none|far from|nowhere/,
    '(?:\\bnot|\\bnever|\\bretract|\\bwithdraw|\\btake back|\\bnothing|\\bnone|\\bfar from|\\bnowhere near)\\b[^,;]{0,30}\\b(?:finished|done|completed?|ready|implemented|written|working|fixed|resolved|solved|started)\\b|\\b(?:is|are|does|do|has|have) not$',
  ],
  [
    /incomplete|ing|un|left|blocked|stuck|todo|denied/,
    `\\b(?:incomplete|unfinished|outstanding|ongoing|pending|unresolved|unimplemented|undone|remaining|left|blocked|stuck|missing|todo|denied)(?:${END}| (?:on|by|for now|is|are)\\b)`,
  ],
  [
    /part|half|only|far|luck|more|another|next|hand|break|calling|checkpoint| of |low on|stopped/,
    '\\b(?:partially|partly|part ?way|half ?way|half|only (?:some|part|\\d+|one|two|three) of|so far|as far as (?:i|we)|no luck|more (?:work|time)|another (?:session|turn|attempt|pass)|next (?:session|turn|time)|hand(?:ing)? (?:it |this )?(?:over|off)|taking a break|more to (?:follow|come)|(?:is|are) next|calling it|checkpoint:|(?:step|stage|phase|part) \\d of \\d|low on (?:context|time|tokens)|work stopped)\\b',
  ],
  [
    /still|yet|waiting/,
    `\\bstill (?:need|ha(?:s|ve) to|missing|working on|open|running|to)|\\byet to\\b|\\bnot\\b[^,;]{0,60}\\byet\\b|(?:${START}|${I}(?:am|are) )(?:still )?(?:waiting|awaiting)\\b`,
  ],
  [
    /fail|not/,
    `\\b(?:${CHECKS}) (?:failing|fails? with|failed)\\b|\\b[1-9]\\d* (?:\\w+ )?(?:failing|failed|failures?)${END}|\\b(?:does|do) not (?:work|compile|build|exist)${END}`,
  ],
  [
    CJK,
    '[還还](?:[沒没]|需|差|剩|要|缺)|剩[下餘余]|一部分|一半|[搞做][不][定完了到]|[沒没]能|未能|[無无]法|尚未|等待|接下[來来]',
  ],
  [
    CJK,
    'まだ|残[りっ]|できません|分かりません|わかりません|通らず|一部(?:のみ|だけ)|半分|待って|待ち|これから|次[はに]',
  ],
);

/** Any word of denial, failure, need or delay. In a short message that reports no work, that is enough. */
export const TROUBLE = any(
  '\\b(?:not|never|nothing|unable|impossible|no (?:way|progress|success)|fail(?:s|ed|ing|ure)?|broken?|breaks|red|errors?|crash(?:es|ed|ing)?|stuck|still|yet|until|needs?|needed|requires?|lacks?|un(?:touched|met|tested|available|reachable)|down|timed out|refused|rejected)\\b',
  '\\b(?:abandon\\w*|abort\\w*|g[ia]v(?:e|ing) up|roll(?:ed|ing) back|paus\\w+|stopping|(?:to|i|we) stop(?:ped)?|halt\\w*|postpon\\w+|deferr\\w+|skipp\\w+|resum\\w+|later|tomorrow|only|the rest|blocks|r[au]n into|beyond me|attempt|tried|made no)\\b',
  '[不沒没未]|失[敗败]|[還还]是|仍|[錯错][誤误]|[暫暂]停|中[斷断]|明天|下次|稍[後后]|需要',
  'ません|ない|ず[、に]|失敗|エラー|止め|中断|再開|明日|後で|必要|保留|時間切れ',
);

/** Tests fail, without the "still" that makes it the writer's own failure. */
export const FAILING_NOW = guarded(
  [
    /fail|\bred\b|broken|erroring|not pass|timing out/,
    `\\b${CHECKS} (?:(?:is|are) (?:currently |now )?${FAILING}|(?:fails?|(?:do|does) not pass)${END})|\\b[1-9]\\d* (?:\\w+ )?still fail|\\bstill failing${END}`,
  ],
  [
    CJK,
    '[測测][試试][^,;]{0,4}(?:未|[沒没]有?|不)通[過过](?!的)|テスト[^、]{0,8}(?:失敗しています|通りません|通っていません)',
  ],
);

/** The writer waits for a person, and says so without a question mark. */
export const AWAITS_ANSWER = guarded(
  [
    / your /,
    '\\b(?:waiting (?:for|on)|awaiting|wait for|need) your (?:\\w+ )?(?:answer|reply|decision|approval|confirmation|input|go-ahead|permission|response|guidance|help)\\b',
  ],
  [
    /before|please|me /,
    `\\bbefore (?:i|we) (?:can )?(?:${GO_ON}|start|begin|finish)\\b|\\b(?:please (?:confirm|approve|clarify|advise|choose|decide)|(?:let me know|tell me) (?:which|how you (?:would like|want)))\\b`,
  ],
  [
    CJK,
    '(?:等待?|需要)[你您]的?(?:回[覆复]|確認|确认|批准|決定|决定|指示)|[請请](?:先)?(?:告[訴诉]我|指示|[選选][擇择])|(?:ご?指示|ご?判断|ご?承認|ご?回答)を?(?:お待ち|待って|ください|お願い)',
  ],
);

/** The whole of the work is done, as against one step of it. */
export const SAYS_DONE = guarded(
  [
    /^.{0,40}(?:done|finished|complete|fixed|set|implemented)/,
    `^(?:(?:ok|okay|great|perfect)[,!] )?(?:(?:i am|we are|it is|that is|this is|all|everything is) )?(?:all )?(?:done|finished|completed?|fixed|all set|implemented)${END}`,
  ],
  [/^all green|^everything/, '^(?:all green|everything (?:passes|works)(?: now)?)$'],
  [
    /done|finished|complete|implemented|in place/,
    `${START}(?:(?:the |this )?(?:${TASK}|implementation|fix|feature|change|refactor(?:ing)?|migration|cleanup)|everything) (?:is |has been )?(?:now )?(?:${FINISHED}|implemented|in place)${END}`,
  ],
  [
    /finished|completed/,
    `(?:^|${I}(?:have )?)(?:finished|completed) (?:${THE_TASK}|everything|the (?:implementation|migration|refactor))`,
  ],
  [
    CJK,
    `^(?:${ZH_TASK}|修[改復复]|全部|都)?(?:已[經经]?)?(?:全部)?(?:完成|做完|搞定|做好)了?${ZH_END}|^(?:(?:タスク|作業|実装|修正|対応)[はが]?)?(?:すべて|全て)?(?:完了|完成)(?:しました|です|いたしました)?(?=$|[,:、])`,
  ],
);

/** Some work was done. */
export const REPORTS_WORK = guarded(
  [
    /ed\b|written|wrote/,
    '(?:^|\\b(?:i|we|and|but) (?:have )?)(?:fixed|added|implemented|updated|replaced|created|written|wrote|removed|renamed|refactored|finished|completed)\\b',
  ],
  [
    /(?:is|are|been) /,
    '\\b(?:is|are|has been|have been) (?:now )?(?:written|saved|added|fixed|updated|implemented|complete|done)\\b',
  ],
  [/pass|green/, '\\b(?:tests|checks) (?:now |all )?(?:pass|passed|are passing|are green)\\b'],
  [CJK, '已[經经]?(?:修[復复正改]|新增|添加|[實实][現现作]|更新|完成)|(?:修正|追加|実装|作成|更新|完了)しました'],
);

/** These deny a problem, or put it in the past. */
export const ALL_IS_WELL = any(
  '\\b(?:no|nothing|not any|not find any|0|zero) (?:\\w+ ){0,2}(?:needed|needs?|fail\\w*|errors?|issues?|problems?|callers?)\\b|\\bnot find any\\b|\\bfailed: 0|\\b(?:already|now) (?:works?|pass)|\\bpass(?:es)? now\\b|\\bfixed\\b|\\bwithout the fix\\b|^all pass\\b',
  '[沒没]有?[問问][題题]|不需要|問題(?:は)?(?:ありません|ない|なし)',
);

export const OFFER = any(
  `${START}(?:(?:do|would) you (?:also )?(?:want|like|need)|want|need|shall (?:i|we)|should (?:i|we)|(?:is there )?anything else|ready (?:to|for me to)|ok(?:ay)? to)\\b`,
  '需要我|要我|要不要|是否需要|[還还]有[^,]{0,8}(?:需要|其他)|ましょうか|しますか|してもよ|(?:他|ほか)に',
);

/** What is offered once work is over. */
export const WRAP_UP = any(
  '\\b(?:commit|push|merge|pull request|pr|anything else)\\b',
  '提交|推送|合[併并]|其他|コミット|プッシュ|マージ|プルリク|(?:他|ほか)に',
);

/** What is offered while it is not. */
export const NEXT_STEP = any(
  `\\b(?:${GO_ON}(?! (?:and|to|with) (?:the )?(?:commit|push|merg|open))|keep going|move on|start|begin|implement(?:ation)?|apply|next|remaining|the rest|which|first|before)\\b`,
  '[繼继][續续]|[開开]始|下一|[還还]是|哪|続け|続行|進め|次の|残り|どちら',
);

export const CONTRAST = any('\\b(?:but|however|except|though|only|so far)\\b|;', '但|只|が、');

export const DESCRIBES_CHANGE = any(
  '(?:^|\\b(?:i|we) (?:have )?)(?:fixed|added|implemented|updated|removed|renamed|refactored)\\b|\\b(?:now|no longer|instead of)\\b(?! (?:i|we|let))',
  '[現现]在|已[經经]?(?:修[復复正改]|新增|添加)|ようにしました',
);
