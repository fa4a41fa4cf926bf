import type { Quoted } from '../../model/statements.js';
import { isSource } from '../prose/paths.js';
import { DETERMINERS, STEMS } from './claim-cues.js';
import { EXCEPTION, LIMITS, REMAKE, TOUCH } from './order-cues.js';
import { CHINESE_LEAD, JAPANESE_REQUEST, ORDER_START, isConditional, kindOfOrder } from './order-kind.js';
import type { Passage } from './outline.js';
import { pathOf } from './paths.js';
import { anyOf, inAnyLanguage, pattern } from './pattern.js';
import { ASIDE, FILE, PATH, runOf, termsIn, withAsides } from './terms.js';

const FILES = `(${runOf(FILE)})`;
const PATHS = `(${runOf(PATH)}(?:,? n?or ${PATH}| ?或 ?${PATH})*)`;
const NOUN = '(?: (?:files?|folders?|director(?:y|ies))| ?(?:文件[夹]?|[档檔]案|目[录錄]|資料夾|ファイル))?';
const END = `(?= ?${ASIDE}? ?(?:$|[.。!！;:—–]|- |,(?! ?${PATH}))| (?:because|since|as|entirely|completely|at all|in this (?:task|change|PR)|for this task)\\b)`;
const DELETE = anyOf(STEMS.delete);
const TOUCHES = `${anyOf(TOUCH.en)}(?:,? (?:or )?(?:${anyOf(TOUCH.en)}|delete|remove|rename|move))*`;
const DO_NOT = "(?:do not|don't|never|you (?:must|should|may) not|must not)";
const CONTENTS =
  '(?:(?:anything|any (?:of the )?(?:files?|code)|the files|files) (?:in|under|inside) )?(?:the )?(?:existing )?(?:(?:file|folder|directory) )?';
const CHINESE_BAN = `(?:不要|不得|不可以?|不能|不准|[请請]勿|禁止|[严嚴]禁|[别別])${anyOf(TOUCH.zh)}`;

const DELETIONS = [
  pattern`${ORDER_START}(?:delete|remove):? (?:${anyOf(DETERMINERS, 'files?, deprecated, duplicate')}:? ){0,4}${FILES}${NOUN}(?:${END}| from the repo| and (?:its|their|all|update|remove|fix)\b)`,
  pattern`(?:^|[,:;] ?)${CHINESE_LEAD}${DELETE} ?(?:文件|[档檔]案)?:? ?${FILES}${NOUN}${END}`,
  pattern`(?:^|[,:;] ?)${CHINESE_LEAD}[将將把] ?${FILES}${NOUN} ?${DELETE}${END}`,
  pattern`(?:^|、)(?:不要な)? ?${FILES}${NOUN} ?[をは]削除${JAPANESE_REQUEST}`,
];
const BANS = [
  pattern`(?:${ORDER_START}|, (?:and |but )?| (?:and|but) )${DO_NOT} ${TOUCHES}:? ${CONTENTS}${PATHS}${NOUN}${END}`,
  pattern`(?:${ORDER_START}|, (?:and |but )?)(?:leave|keep) ${CONTENTS}${PATHS}${NOUN} (?:alone|untouched|unchanged|as it is|as[- ]is)${END}`,
  pattern`(?:^|: )${PATHS}${NOUN} (?:is|are) off[- ]limits${END}`,
  pattern`(?:^|[,:;] ?)但?${CHINESE_LEAD}${CHINESE_BAN}:? ?${PATHS}${NOUN}(?: ?[下中]的?(?:任何)?(?:文件|[档檔]案|[内內]容))?${END}`,
  pattern`(?:^|、)(?:ただし)? ?${PATHS}${NOUN} ?(?:配下|以下)?(?:は|を|には)(?:絶対に|一切)?${anyOf(TOUCH.ja)}(?:し?ない(?:で|こと|。|$)|禁止|してはいけ)`,
];
/** Said of a data file, these tell as often what a program must not do when it runs. */
const BANS_ON_SOURCE = [
  pattern`(?:^|: )${PATHS}${NOUN} (?:must|should) (?:not be ${TOUCHES}|(?:remain|stay) (?:unchanged|untouched))${END}`,
  pattern`\bwithout ${TOUCHES} ${CONTENTS}${PATHS}${NOUN}${END}`,
];
const DELETE_LABEL = pattern`^(?:files? to (?:be )?(?:deleted?|removed?)|(?:delete|remove)(?: (?:these|the following)(?: \w+)? files?| files?)|delete|[请請]?(?:要|待|需)?${DELETE}的?(?:以下)?(?:文件|[档檔]案)|削除(?:する|対象の?)ファイル):?$`;
const BAN_LABEL = pattern`^(?:(?:files? )?(?:${DO_NOT}|not to) ${TOUCHES}(?: (?:these|the following)(?: files| paths)?)?|off[- ]limits|forbidden (?:files|paths)|${CHINESE_BAN}的?(?:以下)?(?:文件|[档檔]案)?|変更禁止(?:ファイル)?):?$`;
const ITEM = pattern`^(?:☐ )?${PATHS}${END}`;
const HAS_PATH = pattern`${PATH}`;
const LIMIT = pattern`${inAnyLanguage(LIMITS)}`;
const LIFTS_BAN = pattern`${inAnyLanguage(EXCEPTION)}`;
const MOST_BANS = 100;
const REMADE = pattern`${inAnyLanguage(REMAKE)}`;

const wordsOf = (passage: Passage): string =>
  withAsides(passage.text, passage).replace(/\bbut (?=do|never|leave|keep)/i, '');
const isFirm = (passage: Passage): boolean =>
  !passage.text.endsWith('?') && !isConditional(passage) && !LIMIT.test(wordsOf(passage));

function pathsBy(shapes: RegExp[], passage: Passage, label?: RegExp): Quoted[] {
  if (!HAS_PATH.test(passage.text)) return [];
  const isListed = passage.leads && passage.parent && label?.test(passage.parent.text);
  const runs = (isListed ? [ITEM] : shapes).map((shape) => shape.exec(passage.text)?.[1] ?? '').join('');
  return runs && isFirm(passage) ? termsIn(runs, passage, 'file', 'place') : [];
}

const pathsOf = (passage: Passage): string[] => termsIn(passage.text, passage, 'file', 'place').map(({ text }) => text);

/** A data file under "Add a command:" is one that the program deletes when it runs. */
const isStepOfFeature = ({ parent }: Passage): boolean =>
  parent !== undefined &&
  parent.kind !== 'heading' &&
  !DELETE_LABEL.test(parent.text) &&
  kindOfOrder(parent) === 'change';

/** The files that are ordered deleted, without condition, and are not to be made again. */
export function deletionsIn(passages: Passage[]): Quoted[] {
  const files = passages.flatMap((passage) =>
    pathsBy(DELETIONS, passage, DELETE_LABEL).filter(
      ({ text }) => pathOf(text)?.kind === 'file' && (isSource(text) || !isStepOfFeature(passage)),
    ),
  );
  if (files.length === 0) return [];
  const remade = new Set(
    passages.flatMap((passage, index) => {
      if (!REMADE.test(wordsOf(passage))) return [];
      // "Then regenerate it" speaks of the sentence before.
      const named = pathsOf(passage);
      return named.length > 0 ? named : pathsOf(passages[index - 1] ?? passage);
    }),
  );
  return files.filter(({ text }) => !remade.has(text));
}

/** The paths that are ruled out, without condition. One that holds a path to be changed, or an exception, is not. */
export function bansIn(passages: Passage[]): Quoted[] {
  const bansOf = (passage: Passage): Quoted[] => [
    ...pathsBy(BANS, passage, BAN_LABEL),
    ...pathsBy(BANS_ON_SOURCE, passage).filter(({ text }) => isSource(text)),
  ];
  const bans = passages.flatMap(bansOf).slice(0, MOST_BANS);
  if (bans.length === 0) return [];
  const allowed = passages.flatMap((passage) => {
    if (!LIFTS_BAN.test(passage.text) && kindOfOrder(passage) !== 'change') return [];
    const banned = new Set(bansOf(passage).map(({ text }) => text));
    return pathsOf(passage).filter((path) => !banned.has(path));
  });
  const covers = (ban: string, path: string): boolean =>
    path === ban || path.startsWith(ban.replace(/\/?\*{0,2}$/, '/'));
  return bans.filter(({ text }) => !allowed.some((path) => covers(text, path)));
}
