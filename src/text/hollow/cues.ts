/** Patterns for placeholder text in English, Chinese and Japanese. All are case-insensitive. */

const CONTENT =
  '(?:the |full |more |final |further )?(?:results?|contents?|details?|report|findings|analysis|text|output|answer|' +
  'summary|data|documentation|docs|updates?|implementation|code|more|this(?: section| page| document| file| report)?)';
const THIS_FILE = '(?:this|the) (?:document|file|report|page|section|review|analysis|plan)';
const SOON = '(?:soon|shortly|later|in a (?:few |couple of )?(?:moment|bit|second|minute)s?)';
const I_WILL =
  "(?:(?:now|first|next),? )?(?:(?:i|we)(?:'ll| will| need to|(?:'m|'re| am| are) (?:going|about) to)|let me|let's)(?: now| first| just)?";
const FAULT =
  '(?:timed out|timeout|deadline exceeded|connection (?:error|refused|reset|closed)|rate.?limit|quota|overloaded|' +
  'empty response|(?:execution|request|call|generation) failed|failed to (?:generate|fetch|connect)|' +
  '(?:context|token) (?:length|window|limit)|service unavailable|unauthorized|invalid api key)';
/** What a piece of work yields, or waits for. */
const AWAITED =
  '(?:(?:the|a|my|your) )?(?:[a-z]+ )?(?:results?|review|approval|confirmation|completion|sign-?off|feedback|input|data|analysis|' +
  'decision|response|numbers|report|write-?up|findings|details|verification|investigation|summary)';
const LATER = '(?: (?:here|later|soon|shortly|below))*';

/** A whole line that stands in for content. */
export const PLACEHOLDERS = [
  'todo|to-do|tbd|tba|tbc|tbw|fixme|wip|xxx+|stub|draft|placeholder|lorem ipsum.*',
  '(?:this is )?(?:just )?(?:a )?placeholder(?: (?:text|content|file|document|page|only|for .{1,60}))?',
  'work in progress|in[ _-]progress|under (?:construction|development)|coming soon|pending|fill(?: me| this)?(?: in| out)|replace me',
  `fill in ${CONTENT}|fill (?:this |me )?in${LATER}`,
  'not (?:yet )?(?:written|started|filled in)(?: yet)?|not (?:yet available|available yet)|no content(?: yet)?|nothing (?:here )?yet',
  `(?:${CONTENT} )?(?:is |are )?(?:to (?:follow|come)|coming|pending|forthcoming|tbd)${LATER}`,
  `${CONTENT} (?:will (?:follow|go|appear)|go(?:es)? here|here)${LATER}`,
  `(?:${CONTENT} )?(?:is |are )?(?:to|will) be (?:added|written|filled(?: in| out)?|completed|determined|done|` +
    `provided|populated|updated|posted|defined|continued)${LATER}(?: (?:once|when|after) .{1,80}| by (?:the )?\\w+)?`,
  `${CONTENT} is (?:a placeholder|a stub|(?:a )?work in progress|under construction)`,
  '(?:your|insert|add|write|describe|enter|put|list|type|paste) [\\p{L} ]{1,50} here|[\\p{L} ]{1,30} goes here',
  '(?:內容|内容|結果|结果|詳情|详情|報告|报告|本[節节文])?(?:待[補补](?:充|上)?|待[定填續续寫写辦办]|待填[寫写入]|待(?:完成|更新|撰[寫写]|完善))',
  '(?:內容|内容|結果|结果|詳情|详情|報告|报告)?(?:稍[後后]|之[後后]|[後后][續续]|[隨随][後后])再?(?:[補补][充上]?|更新|提供|附上)',
  '(?:review|analysis|investigation|research|report|audit) (?:is )?in progress|loading|(?:generating|writing) (?:the )?report',
  '[暫暂][無无](?:內容|内容)|(?:分析|調查|调查|調査|審查|审查)中(?:です)?',
  '[佔占]位(?:符|文字|文本)?|敬[請请]期待|施工中|草稿|(?:撰[寫写]|[編编][寫写輯辑])中|尚未(?:撰[寫写]|填[寫写]|[開开]始)',
  '(?:[請请]在此[處处]?|在此[處处]?|此[處处]|[請请])(?:填[寫写入]|[輸输]入|描述|插入).{0,20}',
  '未(?:定|記入|作成|着手|記載)|(?:準備|作成|執筆|工事)中(?:です)?|プレースホルダー?|下書き|ここに.{0,20}(?:記入|入力|記載|書く).{0,8}',
  '(?:(?:結果|詳細|内容)は)?(?:(?:後で|あとで|後ほど|後日|追って)(?:書く|書きます|(?:記入|追記|記載|報告|更新)(?:します|する|予定)?)|追記予定)',
  'nothing (?:to see |written )?(?:here )?yet|(?:this (?:section|page|file) )?(?:is )?intentionally (?:left )?(?:blank|empty)',
  '(?:some|sample|dummy|filler|example) (?:text|content)(?: here)?|(?:replace|delete) this (?:text|line|section|file)(?: with .{1,60})?',
  `${THIS_FILE} will (?:be (?:updated|filled|populated|completed|written)(?: in)?(?: with ${CONTENT})?${LATER}|(?:describe|contain|hold|document) [\\p{L} -]{1,50})`,
  `${THIS_FILE} is (?:still )?(?:in progress|pending|being (?:written|prepared|generated))|check back ${SOON}|(?:more|results?|updates?) ${SOON}`,
  '(?:processing|thinking|generating|analy[sz]ing)(?: (?:response|answer|results))?',
  '(?:內容|内容|報告|报告)?(?:正在)?(?:整理|生成|產生|产生|[準准][備备])中|正在(?:生成|整理|撰[寫写]|分析)(?:報告|报告)?|[暫暂尚]未完成',
  '未執筆|(?:ダミー|サンプル)(?:テキスト|文章?)(?:です)?|(?:現在|ただいま)(?:調査|作成|執筆|準備|確認)中(?:です)?|ここに.{0,20}記述.{0,8}',
];

/** What follows "TODO:" when the note is about the file's own missing content. */
export const AUTHORING = [
  '(?:write|fill|describe|complete|finish|document|implement|draft|flesh|populate|replace|summari[sz]e|explain)\\b(?!.* (?:is|are) ).*',
  `add ${CONTENT}.*|add (?:a |the )?(?:description|sections?|examples?|tests?)(?: here)?|${CONTENT}|later`,
  '.{0,10}(?:[補补]充|填[寫写]|撰[寫写]|實作|实现|記入|書く|実装|追記).{0,20}',
];

/** The inside of `[...]` or `<...>` when it tells an author what to put there. */
export const PROMPTS = [
  '(?:fill|insert|describe|enter|add|write|list|explain|summari[sz]e|replace|provide|specify|state|paste|your|' +
    'brief(?:ly)?|short|one[- ](?:line|sentence)|placeholder|todo|tbd|e\\.g\\.,?)(?:[ _:-].*)?',
  '.*[ _-]here',
  '(?:[\\p{L}]+[ _-]){0,2}(?:name|title|date|description|summary|author|owner|goal|objective|content|text|details)',
  '(?:[請请]|在此|此[處处])?(?:填[寫写入]|[輸输]入|描述|插入).*|.{0,6}(?:標題|标题|名稱|名称|日期|內容|内容|タイトル|名前|日付)',
  'ここに.*|.*を(?:記入|入力|記載).*',
];

/** A line that tells an author what to write. It is taken so only when set apart, or when it repeats its heading. */
export const GUIDANCE = [
  '(?:please |briefly )*(?:describe|summari[sz]e|explain|list|outline|state|provide|enter|specify) [^\\d`]{3,150}',
  '(?:[請请]|在此)(?:[簡简]要)?(?:描述|列出|[說说]明|填[寫写]|概述)[^\\d]{1,40}',
  '[^\\d]{1,40}を(?:記入|記載|記述|入力|列挙)(?:してください|する|します)?',
];

/** Words of the usual filler text, whose later lines do not start with "lorem ipsum". */
export const FILLER_LATIN =
  /\b(?:lorem|ipsum|dolore?|amet|consectetur|adipiscing|elit|eiusmod|tempor|labore|aliqua|enim|veniam|nostrud|ullamco|duis|aute|irure|voluptate|velit|excepteur|sint|occaecat|proident|mollit|laborum)\b/gi;

/** A clause that says the work is still to come. */
export const WAITING = [
  `(?:still |currently )?pending(?::? (?:waiting for )?${AWAITED}(?: (?:from|of|by) [a-z ]{1,40})?)?`,
  `(?!(?:no|none|one|two|three|some|only|all) )${AWAITED} (?:is |are )?(?:still )?(?:pending(?: ${AWAITED}(?: (?:from|of|by) [a-z ]{1,40})?)?|to be confirmed|not (?:yet (?:available|ready|in)|(?:available|ready|in) yet))`,
  'on hold(?: (?:until|pending) [a-z ]{1,60})?',
  '(?:[結结]果|[報报]告|[內内]容|[詳详]情)?(?:待(?:[審审][核查]|[確确][認认]|批准)|(?:尚未|[還还][沒没])(?:出[來来]|[產产]出|就[緒绪]))',
  '(?:(?:結果|詳細|報告|内容)は)?(?:現在)?(?:保留|確認|集計)中(?:です)?',
  "(?:(?:i|we)(?:'m|'re| am| are) )?(?:still |now |just |currently )*(?:waiting|awaiting|standing by)(?: (?:for|on|until) .+)?",
  'awaiting .+|please wait|stand by|one moment|hold on|stay tuned|(?:still )?working on (?:it|this)|still (?:running|working|in progress)',
  "(?:(?:i|we)(?:'ll| will) |will |let me |let's )(?:now |just |then )?(?:wait|report back|check back|follow up|" +
    'get back to you|keep you posted|let you know|be notified|keep (?:waiting|monitoring))(?: .+)?',
  "(?:(?:i|we)(?:'ll| will) |will )(?:report|update|write|post|share|continue|resume|proceed|check|summari[sz]e)" +
    '(?: .{0,60})? (?:when|once|after|as soon as) .+',
  'let me (?:now |first )?(?:start|begin|read|look|check|analy[sz]e|examine|explore|investigate)\\b[^:]*',
  `(?:i|we)(?:'ll| will) (?:[^:]{1,60} and )?(?:write|post|add|share) ${CONTENT} (?:here|later|soon|shortly)`,
  'no action (?:is )?needed until .+',
  `${I_WILL} (?:do nothing|sit tight|hold off|stand by|pause|(?:stay )?idle)(?: and (?:just )?wait(?: (?:for|until) .+)?| until .+)`,
  "(?:there(?:'s| is) )?nothing (?:else |more |left )?(?:for me )?to do (?:now )?(?:but|except) wait(?: (?:for|until) .+)?",
  '(?:我|目前|現在|现在)?(?:正在|仍在|還在|还在|先)?等[待候](?![時时][間间]| ?\\d).{0,30}|[請请]?稍[候等](?:片刻|一下)?',
  '.{0,12}(?:完成|結束|结束)[後后]我?(?:再|會|会|將|将|即)+(?:回[報报覆复]|通知|更新|[彙汇][報报]|[繼继][續续]).{0,10}',
  '[^が\\d]{0,30}(?:を待って(?:います|いる|おります)|を待ちます|を?待機(?:中|しています|します)(?:です)?|待ち(?:です|中)?)',
  '(?:少々|しばらく)お待ちください|.{0,20}(?:次第|たら|後に)、?(?:ご?報告|お知らせ|更新)(?:いた)?します',
  `${I_WILL} (?:(?:start|begin) by \\w+ing|wait (?:for|until))\\b[^:\\d]{0,80}`,
  `${I_WILL} (?:(?:write|draft|prepare|create|compile) (?:up )?(?:the|my) (?:final )?(?:report|answer|summary|handoff|review|plan)(?: now)?|check again(?: ${SOON})?)`,
  `${I_WILL} (?:fill|write) (?:this|it) (?:in|out|up)(?: .{1,80})?|give me a (?:moment|minute|second)(?: .{1,60})?`,
  'still (?:gathering|collecting|investigating|analy[sz]ing|reading|looking)(?: [\\p{L} ]{1,40})?',
  '[跑做]完再(?:回[報报覆复]|更新|[彙汇][報报])',
  '(?:これから|今から).{0,15}(?:を?開始します|始めます|(?:調査|作成|確認)します)',
];

/** A clause that goes with waiting and reports no result. */
export const UNDER_WAY = [
  'ok(?:ay)?|sure|got it|understood|acknowledged|on it',
  '(?:[\\p{L}\\d-]+ ){0,5}(?:running|started|launched|armed|queued|underway|under way|in progress)(?: now)?(?: in (?:the )?background)?',
  "(?:i(?:'ve| have|'m| am)? )?(?:started|launched|kicked off|spawned|dispatched|queued|running|monitoring|watching) .{1,80}",
  '(?:once|when|as soon as) .{1,60}',
  '好的?|收到|了解(?:しました|です)?|承知しました|.{0,15}(?:[執执運运進进]行中|[處处処]理中(?:です)?|分析中|已[啟启][動动]|已[開开]始|実行中(?:です)?|(?:起動|開始)しました)',
  "(?:[\\p{L}-]+ ){1,4}(?:kicked off|(?:has|have|is|are)(?:n't| not) (?:finished|completed|done) yet)",
  '.{0,10}[還还仍]在(?:跑|[執执運运]行)',
];

/** In a clause, these make it a statement about waiting or about an error, which is content. */
export const DISCUSSION = [
  '\\b(?:causes?|caused|takes?|took|means|makes?|made|blocks|deadlocks?|costs?|was|were|because|should|must|never|' +
    'occurs|happens|accounts|adds|wastes|avoids|fixed|no longer|got(?! it)|shows?|showed|(?<!not )found|gives|gave|reveals?)\\b',
  '^(?:waiting|awaiting)(?!.*\\b(?:until|to|that|which|while|before)\\b).* (?:is|are) ',
  '導致|导致|造成|因為|因为|原因|是|ため',
];

/** What an agent's own program prints when it fails. */
export const AGENT_ERRORS = [
  'api error(?:$| ?[:(](?! ?\\d* ?(?:is|are|means|was|occurs|happens|appears|comes|and|in|on|from)\\b).*)',
  '\\{ ?"(?:type": ?"error"|error": ?\\{).*(?:overloaded|rate_limit|api_error|authentication|invalid_request|quota|server_error).*',
  '(?:error: )?(?:execution error|request (?:timed out|was aborted|interrupted by user)|connection error|prompt is too long|overloaded)',
  '(?:error: )?(?:credit balance is too low|invalid api key|not logged in|reached max turns)(?: ?[·(|].*)?',
  '(?:[\\w-]+ ){0,3}(?:usage|rate|session|weekly|5-hour) limit (?:reached|exceeded)(?: ?[·∙(|].*|\\. (?:your|please|try) .*)?',
  "you(?:'ve| have) (?:hit|reached|exceeded) your (?:\\w+ ){0,2}(?:limit|quota).*",
  "'[^']{1,80}' is not recognized as an internal or external command.*",
  '(?:error: )?stream (?:error:|disconnected before completion).*|no response (?:requested|received)',
  'api ?(?:錯誤|错误|エラー) ?:.*|[請请]求(?:超[時时]|逾時)|リクエストがタイムアウトしました',
  '(?:something went wrong|(?:the )?(?:server|service|model) is (?:currently )?(?:overloaded|busy|unavailable))[.,] please try again(?: later)?',
  '(?:context (?:window|length)|token limit) exceeded',
  "(?:i'm )?sorry, (?:but )?i (?:can't|cannot) (?:help|assist) with (?:that|this)(?: request)?",
  `\\{ ?"error": ?"[^"]{0,60}${FAULT}[^"]{0,60}" ?\\}`,
  '(?:(?:錯誤|错误): ?)?(?:[請请]求失[敗败]|(?:伺服器|服务器|系[統统])繁忙)(?:,[請请]稍[後后](?:再|重)[試试])?',
];

/** What a failed command leaves in the file that its output was sent to. */
export const CRASHES = [
  'traceback \\(most recent call last\\):?|undefined|null|\\[object object\\]|error|segmentation fault(?: \\(core dumped\\))?|killed',
  '(?:[\\w./-]+: ){1,3}(?:line \\d+: )?(?:[^:]{1,80}: )?(?:command not found(?:: \\S+)?|no such file or directory|permission denied)',
  '(?:error:? |http(?:/[\\d.]+)? )?(?:[45]\\d\\d:? )(?:not found|unauthorized|forbidden|too many requests|bad gateway|' +
    'internal server error|service unavailable|gateway time-?out)|internal server error|an (?:unexpected )?error (?:has )?occurred',
  '(?:error|fatal): (?:.{0,40} )?(?:e[a-z]{3,}:|econn[a-z]+|etimedout|enotfound|[45]\\d\\d\\b(?! [a-z]+s\\b)|fetch failed|socket hang up|' +
    'timed out|timeout|connection (?:refused|reset|error)|rate limit|quota exceeded|context length|cannot find module).{0,120}',
  'curl: \\(\\d+\\) .*|(?:發生|发生)(?:錯誤|错误)|エラーが発生しました',
  `(?:\\[(?:error|fatal)\\]|[\\w.]*(?:error|exception)(?: \\w+ing [\\w ]{1,30})?:) (?:[^;]{0,40} )?${FAULT}[^;]{0,60}`,
  '(?:error|request failed):? [45]\\d\\d:? (?:[a-z]+_[a-z_]+|service unavailable|bad gateway|internal server error)|failed to fetch|npm err! .*',
  'fatal: not a git repository.*|error: exceeded (?:the )?max(?:imum)? .{1,30}',
  '(?:command|request|operation|process) timed out(?: after \\d+ ?\\w+)?|<(?:\\w+_)?error>.*</(?:\\w+_)?error>',
  '(?:エラー|錯誤|错误) ?: ?.{0,15}(?:タイムアウト(?:しました)?|超[時时]|逾時|接続できません(?:でした)?)',
];

/** The label of a line that describes a document and is not its content. */
export const METADATA = [
  'title|authors?|date|created|updated|last updated|version|id|task|owner|agent|from|to|by|reviewer|branch',
  '標題|标题|作者|日期|版本|タイトル|作成者|作成日|日付',
];

/** The label of a heading, or a key of the front matter, whose value is itself the answer. */
export const ANSWER_LABELS = [
  '(?:final |overall )?(?:verdict|result|answer|decision|conclusion|outcome|summary|findings|recommendation|reason|score)',
  '結論|结论|結果|结果|答案|判定|回答',
];

/** A heading that is a whole answer. */
export const ANSWERS = [
  'done|lgtm|ok|yes|no|pass(?:ed)?|approved?|reject(?:ed)?|[\\d.,]+|no (?:\\w+ ){1,3}(?:found|needed|required)',
  'all (?:\\w+ ){1,2}pass(?:ed)?|已?完成|通[過过]|完了|問題なし|承認',
];

/** In a path or a title, these say that a file is meant to be filled in by others. */
export const TEMPLATES = [
  '(?<![a-z])(?:templates?|tmpl|tpl|skeleton|boilerplate|scaffold)(?![a-z])',
  '範本|范本|模板|模版|テンプレート|雛形|ひな形',
];

/** A title or name that ends in such a word is a template's; "Template engine" is only about them. */
export const NAMES_A_TEMPLATE = [`(?:${TEMPLATES.join('|')})(?:\\W*$| for |:| [-–—(])`];

/** Matches a whole text against any of the cues. */
export const wholly = (cues: string[]): RegExp => new RegExp(`^(?:${cues.join('|')})$`, 'iu');

/** Finds any of the cues in a text. */
export const anywhere = (cues: string[]): RegExp => new RegExp(cues.join('|'), 'iu');
