import { NOT_WORK, STEMS } from './claim-cues.js';
import type { Passage } from './outline.js';
import { anyOf, pattern } from './pattern.js';
import { type FileAction, type Said, namesAmong, stated } from './said.js';
import { ASIDE, CODE, FILE, TERM, runOf, termsIn } from './terms.js';

const VERB = `(?<verb>${anyOf(...Object.values(STEMS))})`;
const FILES = `(?<files>${runOf(FILE)})(?:文件|[档檔]案|ファイル)?`;
const PLACE = `(?<place>${runOf(FILE)})(?:文件|[档檔]案|ファイル)?`;
const NAME_NOUN = '(?:函[数數式]|方法|[类類]別?|[组組元]件|接口|介面|関数|メソッド|クラス|コンポーネント)';
const MAKES = pattern`^${anyOf(STEMS.create, STEMS.add)}$`;
const DELETES = pattern`^${anyOf(STEMS.delete)}$`;
const NO_WORK = pattern`${anyOf(NOT_WORK.zh, NOT_WORK.ja)}`;
const NAMED = pattern`(?:^|[了に]|${anyOf(STEMS.create, STEMS.add)})(?:一[个個]|新的|新しい)*(${NAME_NOUN})?(${runOf(CODE)})(${NAME_NOUN})?(?:$|[到至を])`;

const LEAD = '^(?:我[们們]?|已[经經]?|[并並]且?|同[时時]|也|[还還]|另外|此外|然[后後]|本次|成功|[彻徹]底|完全)*';
const DONE = '(?:しました|いたしました|した|済み(?:です)?|し|して)?$';

/** The shapes of a clause, most exact first. `files` are its object, and `place` is where the change was made. */
const CLAUSES = {
  zh: [
    pattern`${LEAD}${VERB}了?(?:新的?|一[个個])*(?:文件|[档檔]案)?:?${FILES}$`,
    pattern`${LEAD}(?:[将將把])?${FILES}(?:已[经經]?被?)?${VERB}了?$`,
    pattern`${LEAD}[在于於从從向]${PLACE}(?:中|[里裡裏内內])?(?:已[经經]?)?${VERB}(?<object>.*)`,
    pattern`${LEAD}${VERB}了?${PLACE}(?:中|[里裡裏内內])的(?!.*(?:[错錯][误誤]|失[败敗]|[测測][试試]|引用))`,
    pattern`${LEAD}${VERB}(?<object>了?${CODE}${NAME_NOUN}?)[到至]${PLACE}中?$`,
    pattern`${LEAD}${VERB}(?!的|[后後前时時])(?<object>.*)`,
  ],
  ja: [
    pattern`^(?:また|さらに|新しく|新たに)?${FILES}[をも](?:新しく|新たに|新規に?)?${VERB}${DONE}`,
    pattern`^(?:また|さらに)?${PLACE}(?:に|から|内の|の)(?<object>(?:(?!${FILE}|よう|ある|いる|[対関]す|テスト|参考|同様|[合基従][わづっ]).){1,40}を)${VERB}${DONE}`,
    pattern`^(?<object>${CODE}${NAME_NOUN}?を)${PLACE}に${VERB}${DONE}`,
    pattern`^(?<object>(?:(?!さんが|氏が|が${TERM}).)*?)${VERB}${DONE}`,
  ],
};
const FINISHED = { zh: /[了已]/, ja: /(?:ました|した|済み|済みです)[。.！]?$/ };
const NOISE = new RegExp(`${ASIDE}|[\\s。.！!]`, 'g');
const CLAUSE_BREAK = new RegExp(`[;:](?!${FILE})|(?<!${TERM})[,、]|[,、](?!${TERM})|(?=[并並]且?)`);
const OTHER_SUBJECT =
  /^(?:他|她|同事|[别別]人|其他|上游|[A-Za-z][\w-]*(?:已|[在将將把])|.{0,12}(?:さん|氏|チーム|担当者)[がは])/;

const actionOf = (verb: string): FileAction =>
  MAKES.test(verb) ? 'created' : DELETES.test(verb) ? 'deleted' : 'changed';

/** Reads a Chinese or Japanese sentence. One with no mark of the past counts only in a list of changes. */
export function readEastAsianClaim(passage: Passage, language: 'zh' | 'ja', inChanges: boolean): Said {
  const said: Said = { files: [], names: [], changed: false };
  const text = passage.text.replace(NOISE, '');
  if (OTHER_SUBJECT.test(text) || !(inChanges || FINISHED[language].test(text))) return said;
  for (const clause of text.split(CLAUSE_BREAK)) {
    const shape = CLAUSES[language].find((one) => one.test(clause));
    const { verb, files, place, object = '' } = shape?.exec(clause)?.groups ?? {};
    if (!verb) continue;
    said.files.push(
      ...stated(termsIn(files, passage, 'file'), actionOf(verb)),
      ...stated(termsIn(place, passage, 'file'), 'changed'),
    );
    const [, before, run, after] = (MAKES.test(verb) ? NAMED.exec(object) : undefined) ?? [];
    said.names.push(...namesAmong(termsIn(run, passage, 'code'), Boolean(before ?? after)));
    const isDone = inChanges || language === 'ja' || FINISHED.zh.test(clause);
    if (!files && !place && isDone && !NO_WORK.test(object) && !/^(?:建立|作成|[创創]建)$/.test(verb))
      said.changed = true;
  }
  return said;
}
