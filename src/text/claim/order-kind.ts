import { isSource } from '../prose/paths.js';
import { NOT_WORK } from './claim-cues.js';
import { CHANGE, CHECK, CODE_NOUNS, CONDITIONS, LEADS, MAKE } from './order-cues.js';
import type { Passage } from './outline.js';
import { isProjectFile } from './paths.js';
import { anyOf, everywhere, inAnyLanguage, pattern } from './pattern.js';
import { ASIDE, FILE, PATH, TERM, termsIn, withAsides } from './terms.js';

const LEAD = `(?:${anyOf(LEADS.en)},? )*`;
/** Where an English order may start: at the sentence's start, or after a label or "In `file`,". */
export const ORDER_START = `(?:^(?:☐ )?(?:#?[A-Z]{0,4}-?\\d[\\d.]*:? |\\[[^\\]]{1,12}\\] )*(?:in ${PATH}, )?|[:;—–] ?| - )${LEAD}`;
export const CHINESE_LEAD = `${anyOf(LEADS.zh)}*`;
export const JAPANESE_REQUEST =
  '(?:(?:し|っ|い)?て(?:ください|下さい|ほしい|おく)|する(?:こと)?|せよ|をお願いします|します|す)?(?:[。.！]|$)';

const verbs = (language: 'en' | 'zh' | 'ja'): string =>
  `(?:(?<check>${anyOf(CHECK[language])})|(?<change>${anyOf(CHANGE[language])})|(?<make>${anyOf(MAKE[language])}))`;
const ORDERS = {
  en: everywhere(
    pattern`(?:${ORDER_START}|(?<joint>,? (?:and|then) |, )${LEAD})${verbs('en')}(?![\w/-])(?=(?<object>[^;]{0,120}))`,
  ),
  zh: everywhere(
    pattern`(?:^(?:☐ )?|[,:;] ?|(?=[并並]))${CHINESE_LEAD}(?<before>[在于於将將把为為给給][^,;]{1,40}?)?${verbs('zh')}(?!的|[后後了过過]|是否)(?=(?<object>[^,;]{0,60}))`,
  ),
  ja: everywhere(pattern`(?:^|[、:])(?<object>[^、:]{0,80}?)${verbs('ja')}(?=し?て?、|${JAPANESE_REQUEST})`),
};
/** "Update fails on Windows" and "Add button is hidden" begin with a noun. */
const NOUN_USE = pattern`^(?::|$)|^ (?:of\b|(?!(?:the|an?|it) )(?:(?!(?:so|that|where|when|which|and|to|how|what|why|for|in|if) )[^ ,:]+ ){0,2}(?:is|are|was|were|has|does|doesn't|fails|should|must|can|cannot|works|shows|returns)\b)`;
const NO_WORK = pattern`^ (?:(?!(?:to|for|in|and|with) )[\w'-]+ ){0,2}${anyOf(NOT_WORK.en)}(?= ?(?:$|[.,:]|${TERM})| (?:to|in|with|on|and|at|of|when|as)\b)|^ (?:up|your)\b|\b(?:to|in) your (?:\w+ )?(?:reply|answer|report|response|handoff)\b|${anyOf(NOT_WORK.zh, NOT_WORK.ja)}`;
const CODE_NOUN = pattern`${inAnyLanguage(CODE_NOUNS)}`;
const OBJECT_END = /\b(?:of|on|about|for (?!\w+ing)|that|which|to|from|and|with|listing|describing|explaining)\b.*/;
const CONDITION = pattern`${inAnyLanguage(CONDITIONS)}`;
const QUESTION = pattern`^(?:why|what|which|where|when|who|how|is|are|does|do|did|should|can(?! you)|will(?! you))\b.*\?$|[\u3040-\u9FFF]${ASIDE}?\?$|(?:ですか|ますか|[吗嗎呢])。?$`;
const NAMES_FILE = pattern`^ ?(?:the |your |to |in )?${FILE}`;

export const isConditional = (passage: Passage): boolean => CONDITION.test(withAsides(passage.text, passage));

function changesProject(object: string, isMade: boolean, passage: Passage): boolean {
  const files = termsIn(object, passage, 'file');
  if (NO_WORK.test(object) && !files.some(({ text }) => isSource(text))) return false;
  if (!isMade) return !(NAMES_FILE.test(object) && !files.some(({ text }) => isProjectFile(text)));
  const head = object.replace(/^ tests for\b/, ' unit tests').replace(OBJECT_END, '');
  return CODE_NOUN.test(head) || termsIn(head, passage, 'file').some(({ text }) => isSource(text));
}

/** Whether a sentence orders a change, or only asks, looks or runs. A change under a condition is neither. */
export function kindOfOrder(passage: Passage): 'change' | 'check' | undefined {
  const { text, language } = passage;
  if (!language) return undefined;
  if (QUESTION.test(text)) return 'check';
  let kind: 'check' | undefined;
  let isOrder = false;
  for (const { groups: { joint, check, make, before = '', object = '' } = {} } of text.matchAll(ORDERS[language])) {
    if (language === 'en' && ((joint && !isOrder) || (NOUN_USE.test(object) && !check))) continue;
    // In "Explain how to read and update it", the second verb is no order.
    if (joint && /\b(?:how|to|that|whether|can|they)\b/.test(text.slice(0, text.indexOf(joint)))) continue;
    isOrder = true;
    if (check) kind = 'check';
    else if (changesProject(before + object, make !== undefined, passage) && !isConditional(passage)) return 'change';
  }
  return kind;
}
