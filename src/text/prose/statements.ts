import type { Language } from './cues/cue.js';
import { chinese } from './grammar/chinese.js';
import { type Clause, type Grammar, hedgeOfRemark, roleOfAction, runOfFiles } from './grammar/clause.js';
import { english } from './grammar/english.js';
import { japanese } from './grammar/japanese.js';
import { roleOfLabel } from './labels.js';
import { isDocument } from './paths.js';
import { type ProseScope, applyScope, concernsProgram, scopeAfter } from './scope.js';
import type { Sentence } from './sentences.js';
import { type Token, has, is, isFile, isMark, makeToken } from './token.js';

const GRAMMARS: Record<Language, Grammar> = { en: english, zh: chinese, ja: japanese };

/** One sentence, read in its scope. */
export interface Statement {
  clauses: Clause[];
  /** The scope that it gives to a list under it. */
  scope: ProseScope;
}

/** Whether a token serves as the colon of a label, as the "is" of "The deliverable is X" does. */
function equates(label: Token[], token: Token, rest: Token[]): boolean {
  const [next] = rest;
  if (!(is(token, 'copula', 'subject') || isMark(token, '—-=→')) || is(token, 'described') || label.length > 5)
    return false;
  const words = label.filter((word) => !is(word, 'must'));
  // "Output is in X" and "Output is saved to X" tell where something lies.
  const tells = words.length === label.length && (is(next, 'in') || /ed$|en$/.test(next?.raw ?? ''));
  return (
    roleOfLabel(words) === 'write' && rest.some(isFile) && !tells && !has(rest.slice(0, 2), 'create', 'save', 'source')
  );
}

function partsOf(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  tokens.forEach((token, index) => {
    const part = parts.at(-1) ?? [];
    const rest = tokens.slice(index + 1, index + 8);
    const time = tokens[index - 1]?.kind === 'number' && rest[0]?.kind === 'number' && !rest[0].spaced;
    if ((isMark(token, ':') && !time) || equates(part, token, rest)) parts.push([]);
    else part.push(token);
  });
  return parts;
}

/** Applies what is said right after a file, in parentheses or after a dash or colon. */
function applyRemarks({ verb, mentions }: Clause, sentence: Token[]): void {
  for (const mention of mentions) {
    const index = sentence.findIndex((token) => token.raw === mention.token.raw);
    if (index < 0 || mention.token.kind === 'slot') continue;
    const { end } = runOfFiles(sentence, index);
    const own = sentence[index + 1]?.inner;
    const dashed = !verb && isMark(sentence[end], '—-:') ? sentence.slice(end + 1) : undefined;
    const remark = own ?? sentence[end]?.inner ?? dashed;
    if (!remark) continue;
    mention.hedge ??= hedgeOfRemark(remark);
    if (!verb && remark.length <= 3 && has(remark, 'inputLabel')) mention.hedge ??= 'described';
    const action = own || !verb ? roleOfAction(remark) : undefined;
    if (action && (mention.role !== 'label' || action === 'remove')) mention.role = action;
  }
}

/** After "Write your report:", one document alone is the report, while a list may be what it is about. */
const namesItsObject = (lead: Token[], clauses: Clause[], [only, ...more]: Token[] = []): boolean =>
  clauses.findLast(({ verb }) => verb)?.verb === 'create' &&
  (is(lead.at(-1), 'document') ||
    (is(lead.at(-1), 'file') && is(lead.at(-1), 'labelFiller') && has(lead, 'document'))) &&
  !has(lead, 'topic', 'source', 'from', 'detail') &&
  !lead.some(isFile) &&
  more.length === 0 &&
  only?.kind === 'path' &&
  isDocument(only.text);

/** "Bob: create X", "@carol please write X". */
const addressesAnother = ([first, second, third]: Token[]): boolean =>
  isMark(first, '@')
    ? second?.kind === 'word' && !second.spaced && third !== undefined
    : is(first, 'person') && isMark(second, ':,');

/** `leads` says that a list may follow, so that the sentence's last words are a lead-in even with no colon. */
export function readSentence(
  { tokens, language, line, quoted }: Sentence,
  outer: ProseScope,
  leads: boolean,
): Statement {
  const parts = partsOf(tokens);
  const clauses: Clause[] = [];
  const hedge = quoted ? 'quoted' : addressesAnother(tokens) ? 'addressed' : undefined;
  let scope: ProseScope = { ...outer, hedge: outer.hedge ?? hedge };
  parts.forEach((part, position) => {
    if (part.length === 0) return;
    const opens = position < parts.length - 1 || leads;
    const read = GRAMMARS[language](opens ? [...part, makeToken('slot', '', line)] : part, scope.listed);
    const inner = opens
      ? scopeAfter(part, read, scope)
      : { ...scope, listed: undefined, program: scope.program === true || read.some(concernsProgram) };
    for (const clause of read) applyRemarks(clause, tokens);
    applyScope(read, scope);
    clauses.push(...read);
    scope = namesItsObject(part, read, parts[position + 1]) ? { ...inner, listed: 'write' } : inner;
  });
  return { clauses, scope };
}
