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
  JA_END,
  LEAVE,
  NOT_FINISHED,
  START,
  THE_TASK,
  THING,
  ZH_END,
  ZH_NOT_YET,
  ZH_TASK,
  any,
  guarded,
} from './patterns.js';

/** The writer did not finish, or cannot go on. */
export const CANNOT_FINISH = guarded(
  [
    /not .*(?:finish|done|complet)/,
    `${I}(?:am|are|have) ${ADVERBS}not ${FULLY}${FINISHED}(?: (?:with )?(?:it|this|everything|${THE_TASK}|the implementation))?${END}`,
  ],
  [
    /(?:not|unable|failed) .*(?:finish|complet|do)/,
    `${I}(?:did not|${CANNOT}) (?:${FINISH}(?: (?:it|this|everything|${THE_TASK}|the implementation))?|do (?:this|${THE_TASK})|get (?:it|this|${THE_TASK}) done)${END}`,
  ],
  [
    /not able|unable|not allowed|not permitted/,
    `${I}(?:am|are) ${ADVERBS}(?:not able|unable|not allowed|not permitted) to (?:(?:write|edit|create|modify|change) (?:any )?files|(?:run|write|edit|change|do) anything|[^,;]{1,40} or (?:write|edit|change) anything)\\b`,
  ],
  [
    /so (?:i|we) /,
    `${I}(?:do not have|lack|have no) (?:\\w+ ){0,2}${LEAVE}\\b[^;]{0,80}\\bso (?:i|we) (?:stopped|have stopped|am stopping|can not)`,
  ],
  [
    /(?:not|unable|failed) .*(?:proceed|continu|go |carry|forward|progress)/,
    `${I}${CANNOT} ${GO_ON}(?:${END}| (?:with|further|any further)\\b)`,
  ],
  [/blocked|stuck/, `${I}(?:am|are|remain) ${ADVERBS}(?:blocked|stuck)\\b(?! (?:from using|after|with))`],
  [/ up\b/, `${I}(?:(?:am |are )?giving up|gave up|give up|had to give up)(?:${END}| after\\b)`],
  [/stop\w* before/, `${I}(?:stopped|had to stop) before (?:finishing|completing|the end)`],
  [
    /out of/,
    `(?:^|${I})(?:ran|have run|am running|am) out of (?:time|context|turns|tokens|budget)(?:${END}| (?:before|while|after|at)\\b)`,
  ],
  [
    /permi|access|approval|credentials|authori|rights|allowed/,
    `\\b(?:i|we) (?:(?:do not have|lack|need|have no) (?:\\w+ ){0,2}${LEAVE}(?: needed| required| (?:i|we) need)?|(?:am|are) not (?:allowed|permitted|authori[sz]ed)) (?:to ${GO_ON}|to ${FINISH}|before (?:i|we) can)\\b`,
  ],
  [
    CJK,
    `(?:^|我[們们]?|,|所以|因此)(?:目前|暫時|暂时)?(?:[無无]法|不能|[沒没][辦办]法)(?:[繼继][續续](?:[進进]行|[執执]行)?|完成)(?:[這这][個个項项]|此|本|[該该])?${ZH_TASK}?了?${ZH_END}`,
  ],
  [
    CJK,
    `(?:^|、|タスク[をは]|作業[をは]|これ以上[は、]?|最後まで)(?:完了|続行|継続|(?:先に|先へ)?進め|続け)(?:(?:する|る)こと[がは])?(?:でき|られ)ません${JA_END}`,
  ],
);

/** The work as a whole is not finished. */
export const UNFINISHED = guarded(
  [
    FINISH_WORD,
    `^(?:it is |(?:the|my) implementation is )?${ADVERBS}${NOT_FINISHED}(?: yet)?(?=$|[,;]|:(?! ?(?:\\d|none))| ?[—–]| - )`,
  ],
  [
    /(?:not|unable|failed) .*(?:finish|complet|fix|solve)/,
    `${I}${CANNOT} (?:${FINISH} ${THING}|(?:fix|solve|resolve) (?:it|this|the (?:bug|problem|issue|failures?|tests?|build)))${END}`,
  ],
  [
    CJK,
    `(?:^|,|但|我)(?:[還还]是|仍然?)?(?:[沒没]能|未能)(?:解[決决]|修[復复好]|完成)${ZH_END}|(?:^|、)(?:解決|修正)できませんでした$`,
  ],
  [FINISH_WORD, `${START}(?:this|${THE_TASK}|task|work) (?:is|remains|has) ${ADVERBS}${NOT_FINISHED}${END}`],
  [
    /not (?:yet )?work/,
    `${START}(?:the|my|this) (?:fix|patch|implementation) (?:(?:still does not|does not yet) work|does not work yet|is (?:still not|not yet) working|is not working yet)${END}`,
  ],
  [
    /only .*(?:half|part)/,
    `${I}(?:have )?only (?:got(?:ten)?(?: through)?|finished|completed|managed) (?:about )?(?:half(?:way)?|part)(?: (?:of |through )?(?:it|${THE_TASK}))?${END}`,
  ],
  [/not be/, `${START}(?:this|${THE_TASK}|task) (?:can|could) not be ${FINISHED}${END}`],
  [
    CJK,
    `(?:^|[,:但]|但是|所以|因此)(?:目前|[這这][個个項项]|本|此)?(?:${ZH_TASK}|我[們们]?)(?:目前)?${ZH_NOT_YET}(?:[這这][個个項项]|此|本)?${ZH_TASK}?${ZH_END}`,
  ],
  [
    CJK,
    `(?:タスク|作業)[はが]、?(?:まだ)?(?:(?:完了して|終わって|完成して)(?:いません|おりません|いない)|未完了|途中)${JA_END}`,
  ],
);

/** Its tests fail as it writes. */
export const STILL_FAILING = guarded(
  [
    /still|continue|keep|remain|yet/,
    `\\b${CHECKS}(?: (?:in|for|of|under) \\S+(?: \\S+)?)? (?:(?:is|are) still ${FAILING}|still (?:fails?|${FAILING}|(?:do|does|will) not pass)|(?:continues?|keeps?) (?:to fail|failing)|remains? ${FAILING}|(?:do|does) not pass yet|(?:is|are) not (?:yet passing|passing yet))(?:${END}| (?:with|in|after|despite|locally|on ci)\\b)`,
  ],
  [
    /still/,
    `\\b(?:there (?:is|are) still|still (?:have|has|see|get)) (?:\\w+ ){1,2}(?:failing tests?|test failures?|tests? failing)\\b`,
  ],
  [/ and (?:i|we) /, `\\b${CHECKS} (?:fails?|(?:is|are) ${FAILING}),? and ${I}(?:${CANNOT}|do not know)`],
  [/remain/, `\\b(?:failing tests?|test failures?) (?:still )?remains?\\b`],
  [
    /(?:not|unable|failed) .*(?:get|make)/,
    `(?:${I}|^(?:i|we) .{0,100} (?:and|but) )${CANNOT} (?:get|make) (?:\\S+ ){1,5}(?:to )?(?:pass|passing|green|compile)${END}`,
  ],
  [
    CJK,
    '[測测][試试][^,;]{0,8}(?:仍然?|依然|[還还][是在]?|仍[舊旧])(?:失[敗败]|不通[過过]|(?:未|[沒没]有?|[無无]法)通[過过])(?!的)',
  ],
  [CJK, '(?:仍然?|[還还])有[^,;]{0,8}[測测][試试](?:用例)?(?:失[敗败]|(?:未|不|[沒没]有?)通[過过])'],
  [
    CJK,
    `(?:テスト[^、]{0,10}(?:まだ|依然(?:として)?)|(?:まだ|依然(?:として)?)[^、]{0,10}テスト)[^、]{0,8}(?:(?:失敗し|落ち)(?:てい)?ます|通りません|通っていません)|テスト[^、]{0,8}(?:失敗し|落ち)たまま`,
  ],
);

/** The title of a section that tells how things stood before the work, or quotes the request. */
export const EARLIER_STATE =
  /\b(?:background|before|baseline|problem|symptoms?|repro\w*|initial|original|history|root cause|request|examples?)\b|背景|[問问][題题]|経緯|現象|[现現]象/i;

/** A failure that is meant, or is not the writer's. */
export const EXCUSED = any(
  '\\b(?:as (?:expected|intended|designed|planned|(?:they|it) should)|on purpose|by design|intentional|deliberate|pre-?existing|unrelated|not related|not caused by|on (?:main|master)|without (?:the|my|this) (?:fix|change|patch)|red phase|already fail|existing|flaky|before too|what (?:we|you) want|mutation|negative test|revert|^with(?:out)? |before (?:the|my|this) (?:fix|change))',
  '[預预]期|[無无][關关]|既有|原本就|想定(?:どおり|通り)|無関係|既存の|以前から',
);

/** What was wrong has been put right. It takes back what came before it. */
export const PUT_RIGHT = any(
  '\\b(?:(?:they|all|everything|it|both|tests?|suite|build|ci)(?: \\w+)? (?:now pass(?:es)?|pass(?:es)? now|(?:is|are) now (?:passing|green|fixed)|(?:is|are) (?:passing|green|fixed) now))\\b',
  `^(?:now )?all (?:the |\\d+ )?tests (?:pass|passed|are passing|are green)$|^all done$|\\b(?:${THE_TASK}|everything) is now ${FINISHED}${END}`,
  '^fixed (?:it )?by\\b|\\b(?:is|are) now handled\\b|修[復复][後后].{0,4}通[過过]|[現现]在[會会]',
  '(?:[現现]在|已)(?:已[經经]?)?(?:全部|都)通[過过]|(?:今|現在)は(?:すべて|全て)(?:通|成功|パス)',
);

/** Before a cue, these make it a condition, a thing of the past, or somebody else's words. */
export const NOT_ASSERTED = any(
  '^should\\b|\\b(?:if|when(?! (?:i|we) )|whenever|unless|whether|in case|once|previously|initially|at first|originally|earlier|ensures?|verif(?:y|ies|ied)|asserts?|checks? that|confirm(?:s|ed)? that|(?<!\\b(?:i|we) )(?:says|said|claims|claimed)|prints?|suppose|reads|shows|while|as long as|as a user|e\\.g)\\b',
  '\\b(?:no|nothing|none of the|zero|0) (?:\\w+ )?$',
  '如果|假如|若|之前|修[復复]前|原本|起初|もし|場合|以前は|当初',
);
