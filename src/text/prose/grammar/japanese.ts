import type { Hedge } from '../cues/cue.js';
import { type Token, has, is, isFile, isMark, skip, verbOf } from '../token.js';
import { type Clause, type Grammar, type Mention, hedgeIn, isName, runOfFiles, unwrapFiles } from './clause.js';
import { type FilePosition, listedFiles, roleAt } from './east-asian.js';

const isKana = (token: Token): boolean => /^[\p{sc=Hiragana}]+$/u.test(token.text);

/** A noun such as 報告 is a verb only when an ending, or nothing, follows it. */
function isVerbAt(tokens: Token[], index: number): boolean {
  const [token, next] = [tokens[index], tokens[index + 1]];
  if (!token || !verbOf(token)) return false;
  if (
    !next ||
    next.kind === 'aside' ||
    isMark(next, ',、') ||
    is(next, 'ending', 'negated', 'optional', 'described', 'when', 'delegate')
  )
    return true;
  if (is(next, 'subject')) return is(tokens[index + 2], 'negated', 'optional');
  if (is(next, 'object', 'possessive', 'to', 'in', 'and', 'topic', 'from')) return false;
  return isKana(next) || /[てでる]$/.test(token.text) || next.text === '後';
}

/** Each clause runs to the end of its verb's endings. */
function segmentsOf(tokens: Token[]): { tokens: Token[]; verb: number }[] {
  const segments: { tokens: Token[]; verb: number }[] = [];
  let start = 0;
  for (let index = 0; index < tokens.length; index++) {
    if (!isVerbAt(tokens, index)) continue;
    const end = skip(
      tokens,
      index + 1,
      (token) =>
        (isKana(token) && !verbOf(token)) ||
        token.kind === 'aside' ||
        is(token, 'ending', 'negated', 'optional', 'described', 'conditional', 'when', 'delegate'),
    );
    segments.push({ tokens: tokens.slice(start, end), verb: index - start });
    start = end;
    index = end - 1;
  }
  return start < tokens.length ? [...segments, { tokens: tokens.slice(start), verb: -1 }] : segments;
}

/** What a verb's endings, and the word after them, make of it. Only known endings leave it an order. */
function moodOf(verb: Token, endings: Token[], next: Token | undefined, ofDocument: boolean): Hedge | undefined {
  const words = endings.filter(({ kind }) => kind !== 'aside');
  const hedge = hedgeIn(words, ['optional', 'conditional', 'negated']);
  if (hedge) return hedge;
  if (has(words, 'or') && words.at(-1)?.text === 'か') return 'alternative';
  const ending = words.map(({ text }) => text).join('');
  // "…するようにして" is a mild order about a document, and a specification of a program about any other file.
  if (/^(?:する|る)?ようにして/.test(ending)) return ofDocument ? undefined : 'described';
  if (/^し?(?:たら|てから)/.test(ending)) return undefined;
  if (!words.every((token) => is(token, 'ending'))) return 'described';
  // A plain form before a noun describes the noun: "保存するスクリプト".
  const plainForm = /[るくすむ]$/.test((words.at(-1) ?? verb).text);
  return plainForm && next?.kind === 'word' ? 'described' : undefined;
}

/** "X の表に追加" changes X, whereas "X の案を追加" and "X の案で更新" take something from it. */
function changesPart(part: Token[], verb: Token | undefined): boolean {
  if (part.some(isFile) || has(part, 'source')) return false;
  const particle = part.find((token) => is(token, 'object', 'subject', 'to', 'in', 'from'));
  if (is(verb, 'add', 'apply')) return is(particle, 'to');
  if (is(particle, 'to')) return has(part, 'object');
  return is(particle, 'from') ? is(verb, 'remove') : !is(particle, 'in');
}

function positionOf(tokens: Token[], end: number, verb: number): FilePosition | undefined {
  const at = skip(tokens, end, (token) => is(token, 'file') || token.kind === 'aside');
  const particle = tokens[at];
  if (is(particle, 'to', 'named')) return 'destination';
  if (is(particle, 'in')) return is(tokens[verb], 'create', 'save', 'implement') ? 'destination' : undefined;
  if (is(particle, 'from')) return is(tokens[verb], 'remove') ? 'holder' : undefined;
  if (is(particle, 'possessive') && at + 1 < verb)
    return changesPart(tokens.slice(at + 1, verb), tokens[verb]) ? 'holder' : undefined;
  if (is(tokens[verb], 'apply')) return undefined;
  if (is(particle, 'possessive')) return 'object';
  const sentOn = tokens.some((token, index) => index > at && index < verb && isName(token));
  if (sentOn && !is(tokens[verb], 'move')) return undefined;
  return at === verb || is(particle, 'object') || particle?.text === 'は' || tokens[at - 1]?.text === 'も'
    ? 'object'
    : undefined;
}

function mentionsIn(tokens: Token[], index: number): Mention[] {
  const verb = verbOf(tokens[index]);
  const mentions: Mention[] = [];
  for (let at = 0; verb && at < index; at++) {
    if (!isName(tokens[at])) continue;
    const { files, end, alternative } = runOfFiles(tokens, at);
    const position = positionOf(tokens, end, index);
    at = end - 1;
    for (const token of files) {
      const role = position && roleAt(position, verb, token, tokens);
      if (role) mentions.push({ token, role, hedge: alternative ? 'alternative' : undefined });
    }
  }
  return mentions;
}

/** "以下のファイルを作成:" names its files after the verb, so the slot for them is moved to where they belong. */
function withSlotInPlace(tokens: Token[]): Token[] {
  const slot = tokens.at(-1);
  if (slot?.kind !== 'slot') return tokens;
  const start = tokens.findIndex((token) => is(token, 'forward'));
  const end = skip(tokens, start + 1, (token) => is(token, 'file', 'counter') || token.kind === 'number');
  const rest = tokens.slice(0, -1);
  if (start >= 0) return [...rest.slice(0, start), slot, ...rest.slice(end)];
  return rest.length <= 2 && verbOf(rest[0]) ? [slot, ...rest] : rest;
}

/** Nouns such as 例 and オプション hedge a label, but inside a clause they are only its subject matter. */
const isAdverb = ({ text }: Token): boolean => !/例$|^(?:サンプル|検討|オプション|推奨|将来)$/.test(text);

const hasAnotherSubject = (tokens: Token[]): boolean =>
  tokens.some(
    (token, index) =>
      is(token, 'subject') &&
      (is(tokens[index - 1], 'other') ||
        (is(tokens[index - 1], 'program') && has(tokens.slice(index), 'object')) ||
        (token.text === 'が' && /^[A-Z]/.test(tokens[index - 1]?.raw ?? ''))),
  );

export const japanese: Grammar = (sentence, listed) => {
  const segments = segmentsOf(withSlotInPlace(unwrapFiles(sentence)));
  let carried: Hedge | undefined;
  const clauses = segments.map(({ tokens, verb }, position): Clause & { mood?: Hedge; linked: boolean } => {
    const head = verb < 0 ? tokens : tokens.slice(0, verb);
    const when = has(head, 'when') && !has(head, 'finished') && !has(segments[position - 1]?.tokens ?? [], 'finished');
    carried ??= when ? 'conditional' : hedgeIn(head, ['conditional', 'alternative']);
    carried ??= hedgeIn(head.filter(isAdverb), ['example', 'optional']);
    if (has(head.slice(0, 2), 'or') && position > 0) carried ??= 'alternative';
    const word = tokens[verb];
    const mood =
      word &&
      moodOf(
        word,
        tokens.slice(verb + 1),
        segments[position + 1]?.tokens[0],
        head.some(({ text }) => text.endsWith('.md')),
      );
    const polite = sentence.some(({ text }) => /^(?:ください|下さい|お願い|をお願い)$/.test(text));
    const hedge =
      carried ?? mood ?? (hasAnotherSubject(head) && !(polite && !has(head, 'other')) ? 'described' : undefined);
    if (mood === 'conditional' || mood === 'alternative' || (hasAnotherSubject(head) && !polite)) carried ??= hedge;
    const mentions = verb < 0 && listed && position === 0 ? listedFiles(tokens, listed) : mentionsIn(tokens, verb);
    const linked = /[してきりみめえで]$/.test(tokens.at(-1)?.text ?? '') && !mood;
    return { tokens, verb: verbOf(word), hedge, mentions, mood, linked };
  });
  // The last verb sets the tense and mood of those chained to it: "保存し、共有しました".
  for (let index = clauses.length - 2; index >= 0; index--) {
    const [clause, next] = [clauses[index], clauses[index + 1]];
    if (!clause || !next) continue;
    if (next.hedge === 'alternative' && has(next.tokens.slice(0, 2), 'or')) clause.hedge ??= 'alternative';
    const ending = next.tokens.map(({ text }) => text).join('');
    const isNarrated =
      /(?:ました|した|ている|ています|です)$/.test(ending) ||
      (next.mood === 'described' && has(clauses[index + 2]?.tokens.slice(0, 1) ?? [], 'program')) ||
      has(next.tokens, 'relative');
    if (clause.linked && isNarrated) clause.hedge ??= 'described';
  }
  return clauses;
};
