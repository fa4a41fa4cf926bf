import type { Phrases } from './pattern.js';

/** Orders to change the project, unless their object is a report or the like. */
export const CHANGE: Phrases = {
  en: `fix, implement, add, remove, delete, refactor, rename, update, replace, migrate, change, modify, rewrite, extend, edit,
    correct, patch, repair, upgrade, bump, port, convert, introduce, integrate, wire, simplify, consolidate, optimi[sz]e,
    restructure, redesign, rework, enhance, harden, unify, standardi[sz]e, deprecate, expose, purge, eliminate, moderni[sz]e, centrali[sz]e, remediate,
    (?:make|apply)(?= (?:the|an?) (?:\\w+ ){0,3}fix)`,
  zh: '修[复復], 修正, 修改, [实實][现現作], 新增, 添加, 增加, [删刪][除掉], 移除, 重[构構], 重命名, 更新, 替[换換], 重[写寫], [迁遷]移, 改[为為成]',
  ja: '修正, 実装, 追加, 削除, 変更, 更新, 改修, リファクタリング, 置換, 移行, 直',
};

/** Orders that change the project only if their object is code. */
export const MAKE: Phrases = {
  en: 'create, write, build(?= an? ), make, set up, develop, define, move, extract, improve, scaffold, drop, split, enable, disable, support',
  zh: '[创創]建, 新建, 建立, [编編撰]?[写寫], [开開][发發]',
  ja: '作成, 作, 書',
};

export const CODE_NOUNS: Phrases = {
  en: `functions?, methods?, class(?:es)?, modules?, components?, endpoints?, scripts?, helpers?, (?:unit|integration|regression|property) tests?,
    tests for, commands?, migrations?, hooks?, handlers?, parsers?, middleware, interfaces?, services?, utility, utilities, flags?, routes?`,
  zh: '函[数數式], 模[块塊組], [组組元]件, [脚腳]本, 接口, [单單]元[测測][试試]',
  ja: '関数, クラス, モジュール, コンポーネント, スクリプト, テスト',
};

/** Orders to look, run or answer. */
export const CHECK: Phrases = {
  en: `(?:review|audit)(?! of), investigate, decide (?:whether|if|on), research, analy[sz]e, explain, verify, check, confirm, run, re-?run, execute (?:the |all )?(?:[\\w-]+ ){0,3}(?:tests?|suite|verification|checks?), inspect, examine,
    explore, evaluate, assess, compare, summari[sz]e, find(?! and), identify, tell me, diagnose, measure, validate that, test (?:that|the|it|whether),
    look (?:into|at), survey, manually (?:test|verify), (?:ensure|make sure) (?:that )?(?:all )?(?:the )?(?:\\w+ )?tests (?:still )?pass,
    (?:user )?manual verification, checkpoint, spike, (?:perform|conduct|do) (?:an? |the )?(?:[\\w-]+ ){0,4}(?:review|audit|verification|analysis|investigation)`,
  zh: '[审審][查核计計阅閱], [检檢]查, [调調]查, 分析, [验驗][证證], [确確][认認], [运運執执]行, 解[释釋], [评評]估, 研究, 排查, [总總][结結]',
  ja: 'レビュー, 調査, 確認, 検証, 実行, 説明, 分析, 比較, 教え, 調べ',
};

/** What may come before an order. */
export const LEADS = {
  en: `please, also, then, now, first, next, finally, just, kindly, completely, fully, independently, thoroughly, empirically, carefully, you (?:must|should|need to|will|are to),
    (?:we|I) (?:need|want)(?: you)? to, your (?:task|job|goal|mission|objective) is to, (?:can|could|would) you, let's, need to`,
  zh: '[请請], 你, 麻[烦煩], [帮幫]我, 需要, 必[须須], 然[后後], [并並]且?, 同[时時], 再, 先, [彻徹]底, [独獨]立',
};

/** In a sentence, a sign that its order holds only in some case, or tells what a program does. */
export const CONDITIONS: Phrases = {
  en: `if, unless, (?:as|where|when) (?:needed|necessary|required|appropriate|possible|applicable), optional(?:ly)?, maybe, perhaps, consider,
    in case, whether, either, any (?:\\w+ )?(?:failures?|issues?|errors?|problems?|bugs?), might, later, eventually`,
  zh: '如果, 若, 如有, 如需, 必要[时時], 除非, 可[选選], 是否, 可以, 考[虑慮], 的[话話]',
  ja: '場合, たら, れば, なら, 必要に応じ, 任意, かどうか',
};

/** Further limits on a deletion or a ban. */
export const LIMITS: Phrases = {
  en: `when(?:ever)?, once, until, after, before, while, during, except, other than, apart from, beyond, but, yet, only, outside, directly,
    manually, by hand, without (?:asking|approval|permission|\\w+ing first), on (?:exit|startup|shutdown|failure|success|error), at runtime, e\\.g, for example, each time, or (?:empty|keep|leave|move|rename)`,
  zh: '除了, 以外, 之外, 直接, 手[动動], [之以][后後前], [时時]',
  ja: '以外, 直接, 手動, まで, 後に?, 前に, とき, 時',
};

/** After a deletion, a sign that the file comes back. */
export const REMAKE: Phrases = {
  en: 're-?(?:create|generate|write|build|install|run|add|start)\\w*, create, write, generate, again, replace, from scratch, install, restore',
  zh: '重新, 重建, 重[写寫], [创創]建, 新建',
  ja: '再生成, 再作成, 作り直, 書き直, 作成',
};

/** Lifts a ban from the path that it names. */
export const EXCEPTION: Phrases = {
  en: 'except(?:ions?)?, you (?:may|can), allowed',
  zh: '例外, 除外, 允[许許]',
  ja: '例外, 除く',
};

/** In a heading or label, a sign that what stands under it orders nothing at all. */
export const NO_ORDER_LABELS: Phrases = {
  en: `optional, if, when, unless, examples?, future, follow[- ]?ups?, later, alternatives?, options?(?: \\w)?(?=:|$), ideas?, nice to have, repro\\w*, workarounds?,
    background, history, previous\\w*, current (?:behaviou?r|state), expected behaviou?r, usage, recommend\\w+, suggest\\w+, strategy, propose, said, says, how to, scenarios?,
    (?:other|another) (?:agent|worker|team)s?, (?<!you |we )(?:will|should|must|shall)(?: then)?(?=:?$), (?<=^|☐ )(?:on|upon|after|before|during) \\w+`,
  zh: '可[选選], 如果, 示例, 範例, 背景, [后後][续續], 建[议議], 策略, [复復重][现現]',
  ja: '任意, 場合, 例, 背景, 今後, 再現',
};

/** Labels over things not to be done. A ban under one still holds. */
export const NOT_TO_DO_LABELS: Phrases = {
  en: "out of scope, non-goals?, not, don'?ts?, never, avoid, forbidden, prohibited, excluded",
  zh: '不要, 禁止, 不得, 不在, [请請]勿',
  ja: '対象外, 禁止, ないこと',
};

export const TOUCH: Phrases = {
  en: 'touch(?:ed|ing)?, modif(?:y|ied|ying), edit(?:ed|ing)?, chang(?:e|ed|ing), alter(?:ed|ing)?, updat(?:e|ed|ing), make (?:any )?(?:changes|edits) (?:to|in)',
  zh: '修改, 改[动動], 更改, [变變]更, [编編][辑輯], [动動], 碰, 改',
  ja: '変更, 修正, 編集, 触[られ]?, いじら, 手を[加入][えれ]',
};

/** The whole brief is to change nothing. */
export const HANDS_OFF: Phrases = {
  en: `(?:do not|don't|never|must not) (?:write or )?(?:modify|change|edit|touch|write|implement)(?: or \\w+)? (?:any(?:thing| (?:\\w+ )?(?:code|files?))|(?:any |the )?(?:source|codebase|implementation|project)(?: code)?(?: files)?|code)(?: files)?(?=$|[.;!]| ?[—–-]| yourself| directly| yet),
    (?:make )?no code changes(?=$|[.;!]), (?:you are|this is) (?:an? )?read-only, read-only (?:task|review|investigation|exploration|analysis)`,
  zh: '(?:不要|不得|[请請]勿|禁止)(?:修改|改[动動])任何(?:源?代[码碼]|程式碼|原始碼|文件|[档檔]案)',
  ja: 'コードは(?:変更|修正)しない',
};

/** Those who are briefed to look, and to change nothing. */
export const CHECKERS = 'reviewer, auditor, explorer, challenger, researcher, investigator, verifier';

export const STUBS: Phrases = {
  en: `stubs?, stubbed, skeletons?, scaffold\\w*, placeholders? (?:function|method|implementation|class|handler|module|for)s?, (?:as|with) (?:an? )?placeholders?, failing tests?, tests? that fails?,
    (?:red|failing) (?:phase|first), TDD, no-?op, not ?implemented(?:error|exception), unimplemented, signatures? only, empty (?:function|method|implementation|bod(?:y|ie))s?`,
  zh: '[桩樁], 骨架, [占佔]位, 空[实實][现現作], 存根, 失[败敗]的[测測][试試]',
  ja: 'スタブ, 雛形, ひな形, スケルトン, 仮実装, 失敗するテスト',
};

/** Before a word for a stub, a sign that it is not wanted. */
export const NO_STUB: Phrases = {
  en: "no, not, don't, never, without, avoid, replac\\w+, remov\\w+, delete, purge, eliminate, instead of, fix, fill in, implement the, finish, complete the",
  zh: '不要, 不得, 禁止, 移除, [删刪]除, 替[换換]',
  ja: 'を置き換え, を削除, 禁止',
};
