import type { Phrases } from './pattern.js';

/** English verbs in the past tense, by what they do to a file that is their object. */
export const PAST = {
  create: 'created, wrote, written, generated, scaffolded, authored',
  add: 'added, introduced, appended, inserted',
  delete: 'deleted, removed, dropped',
  fix: 'fixed, corrected, patched, repaired',
  move: 'moved, extracted, renamed, replaced, migrated, converted, consolidated, centralized, split, ported',
  change: `updated, modified, changed, edited, refactored, rewrote, rewritten, reworked, extended, enhanced, implemented,
    adjusted, simplified, tweaked, revised, expanded, improved, restructured, reworded, bumped, hardened, wired, amended`,
};

/** The same for Chinese and Japanese, where a verb's tense is in the words around it. */
export const STEMS = {
  create: '新建, [创創]建, 建立, 作成, 新規作成, 新規追加',
  add: '新增, 添加, 增加, 加入, 追加',
  delete: '[删刪]除, 移除, [删刪]掉, 削除',
  change:
    '修改, 更新, 修[复復], 修正, 重[构構], 重[写寫], 改[写寫], [调調]整, [实實][现現作], [编編][辑輯集], [变變変]更, 実装, 改修, リファクタリング',
};

export const ADVERBS = `also, then, now, just, finally, additionally, successfully, fully, completely, further, slightly,
  first, have, 've, properly, subsequently, therefore`;

/** Past forms that do not end in "ed" and may open a sentence about the writer's own work. */
export const IRREGULAR_PAST = 'wrote, rewrote, made, built, ran, kept, found, read, split, set, took, left, put, did';

/** Words that bring in another subject. */
export const REPORTING = 'that, which, who, whether, confirmed, verified, noticed, observed, saw, said, checked';

/** Nouns that say what a file is, and so may stand right before or after its name. */
export const FILE_NOUNS = `files?, modules?, scripts?, components?, helpers?, utility, utilities, suites?, tests?, workflows?,
  pages?, documents?, docs, guides?, fixtures?, class, hook, service, config, migration, documentation`;

export const DETERMINERS = `the, an?, new, both, two, three, four, existing, old, obsolete, unused, legacy, redundant, shared,
  dedicated, comprehensive, focused, unit, integration, regression, missing, empty, dead, stale, small, reusable, our`;

/** Nouns that make the code beside them a name that was defined. */
export const NAME_NOUNS = `functions?, methods?, class(?:es)?, helpers?, utility, utilities, components?, hooks?, interfaces?,
  structs?, enums?, traits?, constants?`;

/** Words after which a file is no longer where the verb's change was made. */
export const SUBORDINATE = `that, which, who, where, when, while, whose, as, like, so, because, since, by, via, per, with,
  without, for, to, from, of, on, about, than, against, after, before, but, is, are, was, were, it, not, no, only, if, in,
  into, found, seen, shown, set, kept, written, using, matching, mirroring, following, covering, living, references?,
  links?, pointers?, support, already, similar`;

/** A fix for one of these may lie in another file than the one in which it showed. */
export const SYMPTOMS = `tests?, failures?, errors?, crash(?:es)?, warnings?, flak\\w+, timeouts?, regressions?, failing,
  exceptions?, assertions?, hangs?, bugs?, issues?, problems?`;

/** Things that are written or changed without a change to the project. */
export const NOT_WORK: Phrases = {
  en: `reports?, summary, findings?, notes?, plans?, status, tickets?, subtasks?, handoff, briefing, progress, reply, answer,
    analysis, verdict, recommendations?, thoughts, conclusions?, results?, understanding, mind, context, evidence, heartbeat,
    acceptance criteria, (?:the|this|your|my|follow-up|parent) tasks?(?! [a-z]), PR, pull request, branch(?:es)?, worktrees?,
    (?:a|my|your) comments?, assignee, me, us, containers?, servers? on, user, team, nothing, none, no, todo list`,
  zh: '[报報]告, [总總][结結], 摘要, [笔筆][记記], [计計][划劃畫], [状狀][态態], [进進]度, [结結][论論], 分析, 建[议議], 方案, 策略, 交接',
  ja: '報告, レポート, 要約, メモ, 計画, ステータス, 進捗, 結果',
};

/** In a sentence, a sign that what it tells is not a lasting change by the writer. */
export const NOT_STATED: Phrases = {
  en: `temporar\\w+, throwaway, scratch, temp, reverted, rolled back, backed (?:\\w+ )?out, tried, last (?:week|month|year), undid, undone, restored, initially, originally,
    previously, earlier, already, upstream, on main, in main, would, if, whether, unless, locally, by (?:another|someone|@\\w+),
    by commit, (?:in|by) (?:PR|task|[A-Z]+-\\d+), (?:another|other|separate|previous|prior) (?:task|agent|PR|branch|worker|session|commit),
    to (?:reproduce|repro), then (?:removed|deleted), (?:removed|deleted) (?:it|them) (?:again|after\\w*), claim(?:s|ed)`,
  zh: `[计計][划劃畫], 建[议議], 需要, [应應][该該当當], 必[须須], 尚未, 未[修改更新删刪添实實], [没沒]有?[修改更新删刪添实實], [无無]需, 不[需会會要], 如果, 若, 是否, 可以,
    下一步, [后後][续續], 稍[后後], [请請], [临臨][时時], [暂暫][时時], [还還]原, 回[滚滾退], 之前, 此前, [将將][会會要], 打算, 待, [确確][认認], [验驗][证證], [声聲宣][称稱]`,
  ja: '予定, 必要, べき, 場合, ません, ていない, なかった, たら, れば, ください, 今後, 一時的, 元に戻, 以前, 既に, すでに, 不要, かどうか, 検討, そうです',
};

/** In a heading or label, a sign that what stands under it is not the writer's finished work. */
export const NOT_DONE_LABELS: Phrases = {
  en: `follow[- ]?ups?(?! (?:completed|fix\\w*|done)), next, future, to-?dos?, remaining, plan(?:s|ned)?, propos\\w+, recommend\\w+, suggest\\w+,
    out of scope, not, no, unchanged, untouched, deferred, pending, optional, alternatives?, rejected, considered, examples?, expected,
    previous\\w*, prior, earlier, upstream, background, history, reverted, abandoned, would, will, should, could, if, strategy,
    to (?:be|modify|change|create|update|add|delete|remove), claim(?:s|ed)?, reviewed, audited, inspected, examined,
    (?:review|audit|challenge|investigation|verification) (?:report|scope|summary), \\w*(?:reviewer|auditor|challenger|explorer)\\w*, forensic,
    by (?:others?|another|worker\\w*), worker's, repro\\w*, output, logs?, usage, manual\\w*, before, root cause, said, says, reported`,
  zh: '[后後][续續], 下一步, 待[办辦], [计計][划劃畫], 建[议議], 未, [没沒]有, [无無]需, 不, 范例, 範例, 示例, 背景, [审審][查核计計], 方案, 策略, 需, [拟擬]',
  ja: '今後, 次の, 予定, 残, 提案, 対象外, なし, ない, レビュー, 計画',
};

/** The words of a label that introduces changed files. It needs a noun and a verb, or one of the last kind. */
export const FILE_LABEL = {
  nouns: 'files?, paths?, 文件, [档檔]案, ファイル',
  created: 'created, new, added, 新增, 新建, [创創]建, 建立, 作成, 追加, 新規',
  deleted: 'deleted, removed, [删刪]除, 移除, 削除',
  changed:
    'changed, modified, updated, edited, touched, changes, modifications, list, 修改, [变變変]更, 更新, 改[动動], [异異]動, 修正, 編集',
  fillers: `key, main, core, all, the, of, and, or, source, test, code, i, we, were, that, have, following, these, primary,
    summary, in this (?:task|pr|change|story), 的, 了, 已, 主要, 列表, 清[单單], 和, [与與], 及, 以下, した, された, 一覧, の, 主な`,
  /** Titles that may divide such a list. */
  groups:
    'backend, frontend, core, tests?, source, docs, documentation, config, configuration, ui, cli, web, server, client',
  /** Labels under which a file counts if its item tells of a change. */
  changes:
    'changes(?: made)?, what changed, what was changed, key changes, 修改[内內]容, [变變変]更[内內]容, 改[动動], 変更点',
};

/** Remarks on an item of a list of files. */
export const REMARKS = {
  unchanged: {
    en: `unchanged, untouched, unmodified, no (?:\\w+ )?(?:changes?|edits?|modifications?)(?! to), not (?:\\w+ )?(?:changed|modified|touched|needed|committed|tracked),
      (?:read|reference|review)[- ]only, for reference, reverted, (?:git)?-?ignored, untracked, planned, pending, to be, will, if, todo, optional, already, as is, temporary, or similar`,
    zh: '未[修改变變更动動], [无無]需?[修改变變更], 不[变變], [没沒]有[修改变變], [仅僅][供读讀], 待',
    ja: '変更なし, 変更無し, 未変更, 参照のみ, 変更不要, 予定',
  },
  onlyRead: 'verified, reviewed, checked, confirmed, read, inspected, ran, run, existing, [确確][认認], 確認',
  created: 'new(?: file| module| test file)?, created, added, A, 新增, 新建, 新文件, 新規(?:作成)?, 追加',
  deleted: 'deleted, removed, D, 已?[删刪]除, 已?移除, 削除',
  changed: 'modified, updated, changed, edited, M, 已?修改, 已?更新, [变變変]更, 修正',
};

/** Says of the whole task that nothing was changed. */
export const NOTHING_CHANGED: Phrases = {
  en: `no (?:(?:code|source|file|further|additional|repository|repo|actual) )*(?:changes?|modifications?|edits?|fix|work|action|implementation) (?:(?:was|were|is|are) )?(?:needed|required|necessary|made),
    no (?:code |source )*(?:files?|code) (?:was|were|has been|have been) (?:changed|modified|touched), no code changes?,
    nothing (?:was |needed |needs )?(?:to (?:be )?)?(?:changed?|changing|fix(?:ed|ing)?|do), (?:made|needs|needed|requires|required) no (?:code )?changes?,
    (?:did not|didn't) (?:need to )?(?:change|modify|touch) any(?:thing| (?:source )?(?:code|files?))`,
  zh: '(?:[无無]需|不需要?|不用|[没沒]有|未)(?:做|作|[进進]行)?(?:任何)?(?:代[码碼]|程式碼)?(?:修改|改[动動]|更改|[变變]更)(?:任何)?(?:源?代[码碼]|程式碼|原始碼|文件|[档檔]案)?',
  ja: '(?:変更|修正|対応)(?:は|の必要は)?(?:不要|必要ありません|ありません|なし|していません)(?:でした|です)?',
};

/** Says that the task was let go, or had been done before. */
export const NOT_NEEDED: Phrases = {
  en: `already (?:been )?(?:fully )?(?:fixed|implemented|done|resolved|completed?|addressed|works?|in place|shipped),
    (?:could not|couldn't|cannot|can't|unable to) reproduce, not reproducible, no longer (?:needed|relevant|applies|applicable|reproduc\\w+),
    won't (?:fix|do), wontfix, duplicate of, as a? ?duplicate, superseded, works as (?:intended|designed), not a bug`,
  zh: '[无無]法[复復重][现現], 早已, 之前已',
  ja: '(?:既|すで)に(?:修正|対応|実装), 再現(?:しません|できません)',
};

export const TESTS: Phrases = {
  en: 'tests?, specs?, suites?, test cases?, assertions?, coverage',
  zh: '[测測][试試], 用例',
  ja: 'テスト',
};

export const TEST_LOSS: Phrases = {
  en: `remov\\w+, delet\\w+, drop\\w*, skip\\w*, disabl\\w+, replac\\w+, merg(?:e|ed|ing), consolidat\\w+, rewr[io]t\\w+, prun\\w+, retir\\w+,
    quarantin\\w+, xfail\\w*, comment(?:ed)? out, fold(?:ed)?, dedup\\w+, combin\\w+, split, migrat\\w+, obsolete, redundant, purg\\w+, ignored?, clean(?:ed)? ?up`,
  zh: '[删刪][除掉], 移除, 跳[过過], 略過, 禁用, 停用, 替[换換], 取代, 合[并併], 重[写寫]',
  ja: '削除, スキップ, 無効, 置き?換, 統合, 書き直',
};

/** Labels of a hash. One team that is not otherwise read still labels its commits. */
export const COMMIT_WORDS = 'commit(?:s|ted)?, 提交, コミット, коммит[а-я]*, закоммич[а-я]*, 커밋';

/** In a sentence with a hash or a branch, a sign that it is not this work's. */
export const OTHER_COMMIT: Phrases = {
  en: `introduced, caused, regress\\w+, since, before, after, base[ds]?, baseline, rebas\\w+, upstream, origin/\\w+, revert\\w*, stale, snapshot,
    previous\\w*, earlier, prior, already, parent, bisect\\w*, broke\\w*, against, see, cherry-pick\\w*, review\\w*, his, her, their, out of scope, old, original\\w*, pinned, e\\.g, example, from, will`,
  zh: '引入, 之前, 基[于於], [导導]致',
  ja: '原因, 以前, 以降, 混入',
};
