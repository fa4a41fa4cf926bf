import type { Language } from './cues/cue.js';
import { markCues } from './lexicon.js';
import { scan } from './scan.js';
import { type Token, is, isFile, isMark, makeToken, spell, splitAt, verbOf } from './token.js';

export interface Sentence {
  tokens: Token[];
  language: Language;
  line: number;
  /** Whether it is part of a block quote. */
  quoted: boolean;
  isQuestion?: boolean;
  /** A file that it names, if it was too long to read. It then has no tokens. */
  unread?: Token;
}

/** No order is this long, and the limit bounds the work done on each sentence. */
export const LONGEST_SENTENCE = 300;

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HAN = /\p{sc=Han}/u;

export const looksJapanese = (text: string): boolean => KANA.test(text);

function languageOf(tokens: Token[], japanese: boolean): Language {
  const words = tokens.flatMap((token) => (token.kind === 'word' ? [token.text] : []));
  const wide = words.filter((word) => word >= '\u3000').join('');
  // An English sentence may name a thing or two in another script.
  if (words.length - wide.length > Math.max(3, wide.length * 2)) return 'en';
  if (KANA.test(wide)) return 'ja';
  if (!HAN.test(wide)) return 'en';
  return japanese ? 'ja' : 'zh';
}

/** Folds each pair of parentheses into one token. Inner pairs are left flat. */
function foldAsides(tokens: Token[]): Token[] {
  const folded: Token[] = [];
  let depth = 0;
  let start = 0;
  for (const token of tokens) {
    if (isMark(token, '(') && depth++ === 0) start = folded.length;
    if (isMark(token, ')') && depth > 0 && --depth === 0) {
      const [open = token, ...rest] = folded.splice(start);
      const inner = rest.filter(({ kind }) => kind !== 'newline');
      folded.push({ ...makeToken('aside', '', open.line, `(${spell(inner)})`, open.spaced), inner });
    } else folded.push(token);
  }
  return folded;
}

function endsSentence(tokens: Token[], index: number): boolean {
  const next = tokens[index + 1];
  if (isMark(tokens[index], '。')) return true;
  if (
    !isMark(tokens[index], '.!?') ||
    (/^(?:max|min|cf|incl)$/.test(tokens[index - 1]?.text ?? '') && next?.kind === 'number')
  )
    return false;
  return !next || next.spaced || next.kind === 'newline' || next.text >= '\u3000';
}

/** Whether a line continues the one before, as wrapped text does, or stands alone, as a label does. */
function isWrapped(before: Token[], after: Token[], japanese: boolean): boolean {
  const [last, first] = [before.at(-1), after[0]];
  if (!last || !first || isMark(last, ':') || isMark(first, '>')) return false;
  const tail = before.slice(-6);
  const ending = markCues(tail, languageOf(tail, japanese)).at(-1);
  if (
    isMark(last, ',、') ||
    is(ending, 'to', 'in', 'and', 'or', 'determiner', 'your', 'topic', 'detail', 'object', 'modal')
  )
    return true;
  if (after.slice(0, 8).some((token) => isMark(token, ':')) && !/^[a-z]/.test(first.raw)) return false;
  if (is(ending, 'negated', 'conditional', 'example', 'from', 'source')) return true;
  if (first.kind === 'path') return last.kind !== 'path' && (verbOf(ending) !== undefined || before.length > 6);
  if (first.text >= '\u3000') return before.length > 24 || /^[にへをとの中]/.test(first.text);
  return !/^\p{Lu}/u.test(first.raw);
}

/** The sentences of one block, with their cues marked. `japanese` says how to read text that is all kanji. */
export function sentencesOf(text: string, line: number, japanese: boolean): Sentence[] {
  const runs: { tokens: Token[]; quoted: boolean }[] = [];
  let before: Token[] = [];
  let quoted = false;
  for (const tokens of splitAt(foldAsides(scan(text, line)), ({ kind }) => kind === 'newline')) {
    quoted ||= isMark(tokens[0], '>');
    if (!isWrapped(before, tokens, japanese)) runs.push({ tokens: [], quoted });
    for (const token of tokens) runs.at(-1)?.tokens.push(token);
    before = tokens;
  }
  return runs.flatMap((run) => {
    const questions = new Set(run.tokens.filter((_, index) => /^[?？]$/.test(run.tokens[index + 1]?.raw ?? '')));
    return splitAt(run.tokens, (_, index) => endsSentence(run.tokens, index)).map((tokens): Sentence => {
      const flat = tokens.flatMap((token) => token.inner ?? token);
      const place = { line: tokens[0]?.line ?? line, quoted: run.quoted };
      if (flat.length > LONGEST_SENTENCE) return { ...place, tokens: [], language: 'en', unread: flat.find(isFile) };
      const language = languageOf(flat, japanese);
      const words = run.quoted ? tokens.filter((token) => !isMark(token, '>')) : tokens;
      const isQuestion = tokens.some((token) => questions.has(token));
      return { ...place, tokens: markCues(words, language), language, isQuestion };
    });
  });
}
