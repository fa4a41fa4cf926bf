import { singleSpaced } from '../../util/words.js';
import { withoutEmphasis } from '../markup.js';
import { AUTHORING, FILLER_LATIN, PLACEHOLDERS, PROMPTS, wholly } from './cues.js';

/** The longest line that can be a placeholder. Longer lines are not matched against the cues. */
export const LONGEST_STUB = 600;

const PLACEHOLDER = wholly(PLACEHOLDERS);
const PROMPT = wholly(PROMPTS);
const NOTE_TO_SELF = /^(?:todo|tbd|fixme|wip|placeholder)(?:\(\w+\))?(?: ?[:–—-] ?| )(.{1,100})$/i;
const ABOUT_THIS_FILE = wholly([...AUTHORING, ...PLACEHOLDERS]);
const SLOT =
  /(?<![$=])\{\{([^{}]{1,200})\}\}|(?<![\w\]!])\[([^[\]]{1,200})\](?![([:])|(?<!\w)<([^<>]{1,200})>|【([^【】]{1,100})】/g;
/** A variable that was never substituted. Only a whole line is taken for one. */
const VARIABLE = /^(?:\$?\{[a-z_]{3,40}\}|%[a-z_]{3,40}%)$/i;
const TEMPLATE_CODE = /^\s*[#/>!&<%.]|[|()=]|\w\.\w/;
const HTML_ELEMENT = /^(?:summary|details|title|text|content)$|=|\/$/i;

/** Normalises a line for the cues: one form of each character, and no emphasis, decoration or final full stop. */
export function plain(line: string): string {
  // The last result is cached, since each group of cues asks for the same line.
  if (line !== last.line) last = { line, plain: normalize(line) };
  return last.plain;
}

let last = { line: '', plain: '' };

function normalize(line: string): string {
  const bare = /[^ -~]/.test(line)
    ? withoutEmphasis(line.normalize('NFKC'))
        .replaceAll('’', "'")
        .replace(/[\p{Extended_Pictographic}\p{Variation_Selector}⎿]/gu, '')
    : withoutEmphasis(line);
  const spaced = singleSpaced(bare);
  let end = spaced.length;
  while (end > 0 && ' .。!'.includes(spaced.charAt(end - 1))) end--;
  // A line of nothing but stops that opens with a space loses only that.
  if (spaced.startsWith(' ')) return spaced.slice(1, end || undefined);
  return spaced.slice(0, end);
}

export interface Slot {
  text: string;
  index: number;
}

/** The blanks of a template in a line: `{{goal}}`, `[FILL IN]`, `<describe the task>`. */
export function findSlots(line: string): Slot[] {
  if (!/[{[<【]/.test(line)) return [];
  return [...line.matchAll(SLOT)].filter(isSlot).map(({ 0: text, index }) => ({ text, index }));
}

function isSlot([, braced, square, angled, wide]: RegExpExecArray): boolean {
  if (braced !== undefined) return !TEMPLATE_CODE.test(braced) && /\p{L}/u.test(braced);
  if (angled !== undefined && HTML_ELEMENT.test(angled)) return false;
  const inside = (square ?? angled ?? wide ?? '').trim();
  return PROMPT.test(inside) || PLACEHOLDER.test(inside);
}

export function withoutSlots(line: string, slots: Slot[]): string {
  let [kept, from] = ['', 0];
  for (const { text, index } of slots) {
    kept += `${line.slice(from, index)} `;
    from = index + text.length;
  }
  return kept + line.slice(from);
}

/** Whether a text is a word such as "TODO" or "Results to follow", and no more. */
export function isPlaceholderWord(text: string): boolean {
  if (text.length > LONGEST_STUB) return false;
  const words = plain(text)
    .replace(/^[([](.*?)[.。]?[)\]]$/, '$1')
    .replace(/:$/, '');
  const latin = words.match(FILLER_LATIN)?.length ?? 0;
  if (latin >= 3 && latin * 4 >= words.split(' ').length) return true;
  return PLACEHOLDER.test(words) || ABOUT_THIS_FILE.test(NOTE_TO_SELF.exec(words)?.[1] ?? '');
}

/** Whether a text is nothing but a template's blanks. */
export function isSlotsOnly(text: string): boolean {
  if (text.length > LONGEST_STUB) return false;
  if (VARIABLE.test(text)) return true;
  const slots = findSlots(text);
  return slots.length > 0 && !/[\p{L}\p{N}`]/u.test(withoutSlots(text, slots));
}

export const isPlaceholder = (text: string): boolean =>
  /^(?:\.{3,}|…+|_{3,}|\?{3,}|\(empty\))$/.test(text.trim()) || isSlotsOnly(text) || isPlaceholderWord(text);
