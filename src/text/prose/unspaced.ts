import { isExtension } from './paths.js';

export const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー';

const RUN = new RegExp(`[${CJK}\\w./\\\\~-]+`, 'gu');
const HAS_CJK = new RegExp(`[${CJK}]`, 'u');
const ENDING = /\.([A-Za-z][A-Za-z\d]{0,9})(?![\w/\\-]|\.\w)/g;
/** Words after which a name starts, in text with no spaces. */
const BEFORE_NAME =
  /[到至为為在于於把将將和与與及或をにへはがとで]|[写寫存放加][入进進成]|[创創新]建|建立|生成|[产產][生出]|[输輸]出|更新|修改|[编編][辑輯写寫]|撰[写寫]|[删刪移]除|[阅閱][读讀]|[参參]考|根[据據]/gu;
const AFTER_PROSE = new RegExp(
  `^[${CJK}]+(?=[A-Za-z]{2}[\\w.-]*(?:[/\\\\]|\\.\\w+$)|[~.]*/\\w|\\.\\w+[/.]|[A-Z]:)`,
  'u',
);
const LONGEST = 200;

function nameAtEnd(text: string, setApart: boolean): string {
  if (setApart) return text;
  const folder = /\w[/\\]/.exec(text);
  // Past an ASCII folder, a particle is more likely part of a name than the start of one.
  const searched = folder && !/\w{3}\.\w+$/.test(text) ? text.slice(0, folder.index) : text;
  const last = [...searched.matchAll(BEFORE_NAME)].at(-1);
  const rest = last ? text.slice(last.index + last[0].length) : text;
  return rest.replace(AFTER_PROSE, '');
}

/** Where the file names that hold Chinese or Japanese characters are, as a map from each start to its end. */
export function unspacedNames(text: string): Map<number, number> {
  const names = new Map<number, number>();
  if (!HAS_CJK.test(text)) return names;
  for (const { 0: run, index: offset } of text.matchAll(RUN)) {
    let from = 0;
    for (const ending of run.matchAll(ENDING)) {
      if (!isExtension(ending[1]?.toLowerCase() ?? '')) continue;
      const end = ending.index + ending[0].length;
      const before = text.slice(Math.max(0, offset - 3), offset);
      const led = before.endsWith(' ') && [...before.matchAll(BEFORE_NAME)].length > 0;
      const name = nameAtEnd(
        run.slice(Math.max(from, end - LONGEST), end),
        led && from === 0 && end === run.length && !/\w{3}\.\w+$/.test(run),
      );
      if (HAS_CJK.test(name)) names.set(offset + end - name.length, offset + end);
      from = end;
    }
  }
  return names;
}
