import type { Quoted } from '../../model/statements.js';
import { COMMIT_WORDS, OTHER_COMMIT } from './claim-cues.js';
import { type Passage, labelOf } from './outline.js';
import { anyOf, everywhere, inAnyLanguage, pattern } from './pattern.js';
import { unmasked } from './terms.js';

/** A run of letters alone is more likely a word, such as "defaced". */
const HASH = String.raw`(?<![\w#/-])(?=[a-f]*\d)[\da-f]{7,40}(?![\w/-])`;
const HASHES = everywhere(pattern`${HASH}(?!\.\.)`);
const COMMIT_WORD = anyOf(COMMIT_WORDS);
const CITED = everywhere(pattern`
  (?:${COMMIT_WORD}(?: (?:hash|sha|id|it|this|them|the \w+|(?:changes )?(?:on|to) (?:branch )?\S+))?|\b(?:landed|pushed|merged|shipped) (?:as|in))(?: (?:as|in|at|is|в|как))?[ :(为為はに]{0,4}
  (${HASH}(?:(?:,? and |, ?|、|\.{2,3})${HASH}){0,20})|(${HASH}) ?(?:で|として)コミット`);
const COMMITS_LABEL = pattern`^(?:(?:task|git|the|my|related) )?${COMMIT_WORD}(?: (?:made|hash(?:es)?|list|log)|记录|記錄|一覧)?:?$|^(?:hash|sha)$`;
const NOT_OWN = pattern`${inAnyLanguage(OTHER_COMMIT)}`;

const BRANCH =
  /(?:\b(?:on|to|in|created|pushed) (?:the |a |new |my |feature )*branch|^branch(?: name)? ?:|分支|ブランチ|ветк[аеу]):? ?([\w./-]+)|\b(?:on|to) the ([\w./-]+) branch\b|([\w./-]+) ?(?:分支|ブランチ)/gi;
const ELSEWHERE =
  /\b(?:PR|MR|(?:pull|merge)[ -]request)s?[ :*`[(]{0,5}[#!]?\d|\/(?:pull|pulls|merge_requests|pull-requests)\/\d|\b(?:opened|created|raised|submitted|filed) (?:an? |the )?(?:draft )?(?:PR|MR|(?:pull|merge) request)\b|\b(?:another|other|separate|different|sibling|external) repo(?:sitory)?\b|\bin the [\w`./-]{1,60} repo(?:sitory)?\b|\/commit\/[\da-f]{7}|プルリク|[别別]のリポジトリ|合[并併][请請]求|拉取[请請]求|(?:另一[个個]|其他)[仓倉][库庫]/i;

export const isBranchName = (text: string): boolean => /^\w[\w./+#@-]{0,200}$/.test(text) && !text.includes('..');

/** Whether a claim points to a pull or merge request, or to another repository. */
export const pointsElsewhere = (text: string): boolean => ELSEWHERE.test(text);

/** The hashes that a sentence, item or row gives as commits of this work. */
export function commitsIn(passage: Passage): Quoted[] {
  const { line, parent, cells } = passage;
  const lineOf = (hash: string): number =>
    passage.terms.find((term) => term.text === hash && term.line >= line)?.line ?? line;
  const quoted = (text = ''): Quoted[] =>
    (text.match(HASHES) ?? []).map((hash) => ({ text: hash, line: lineOf(hash) }));
  const isListed = parent !== undefined && passage.leads && COMMITS_LABEL.test(labelOf(parent));
  if (cells)
    return cells.flatMap((cell) =>
      isListed || COMMITS_LABEL.test(cell.title) ? quoted(unmasked(cell.text, cell)) : [],
    );
  const text = unmasked(passage.text, passage);
  if (!/[\da-f]{7}/.test(text)) return [];
  if (isListed) return quoted(text);
  return NOT_OWN.test(text) ? [] : [...text.matchAll(CITED)].flatMap(([, after, before]) => quoted(after ?? before));
}

/** The branches that a sentence gives as this work's. A plain word counts only after the label "Branch:". */
export function branchesIn(passage: Passage): Quoted[] {
  if (!/branch|分支|ブランチ|ветк/i.test(passage.text) || NOT_OWN.test(passage.text)) return [];
  return [...unmasked(passage.text, passage).matchAll(BRANCH)].flatMap(([whole, first, second, third]) => {
    const text = (first ?? second ?? third ?? '').replace(/\.+$/, '');
    const isCode = passage.terms.some((term) => term.text === text);
    const isPlain = isCode || /^branch/i.test(whole) || (first ? /[/\d_-]/ : /[/\d]/).test(text);
    return isPlain && isBranchName(text) && !/^(?:main|master|none)$/i.test(text) ? [{ text, line: passage.line }] : [];
  });
}
