import type { Language } from './cues/cue.js';
import { chinese } from './grammar/chinese.js';
import { type Clause, type Grammar, hedgeOfRemark, roleOfAction, runOfFiles } from './grammar/clause.js';
import { english } from './grammar/english.js';
import { japanese } from './grammar/japanese.js';
import { type Scope, hedgeOfLabel, namesInputs, roleOfLabel } from './labels.js';
import { isDocument, isSource } from './paths.js';
import type { Sentence } from './sentences.js';
import { type Token, has, is, isFile, isMark, makeToken, skip } from './token.js';

const GRAMMARS: Record<Language, Grammar> = { en: english, zh: chinese, ja: japanese };

/** One sentence, read in its scope. */
export interface Statement {
  clauses: Clause[];
  /** What it passes on to a list under it. */
  scope: Scope;
}

/** A colon ends a lead-in, and so does the "is" of "The deliverable is X". */
function partsOf(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  tokens.forEach((token, index) => {
    const part = parts.at(-1) ?? [];
    const equates =
      (is(token, 'copula', 'subject') || isMark(token, '—-=→')) &&
      !is(token, 'described') &&
      part.length < 6 &&
      roleOfLabel(part) === 'write';
    const time =
      tokens[index - 1]?.kind === 'number' && tokens[index + 1]?.kind === 'number' && !tokens[index + 1]?.spaced;
    if (
      (isMark(token, ':') && !time) ||
      (equates &&
        tokens.slice(index + 1, index + 7).some(isFile) &&
        !has(tokens.slice(index + 1, index + 3), 'create', 'save') &&
        !/ed$|en$/.test(tokens[index + 1]?.raw ?? ''))
    )
      parts.push([]);
    else part.push(token);
  });
  return parts;
}

/** Applies what is said right after a file, in parentheses or after a dash or colon. */
function applyRemarks(clause: Clause, sentence: Token[]): void {
  for (const mention of clause.mentions) {
    const index = sentence.findIndex((token) => token.raw === mention.token.raw && token.line === mention.token.line);
    if (index < 0) continue;
    const end = runOfFiles(sentence, index).end;
    const dashed = !clause.verb && isMark(sentence[end], '—-:') ? sentence.slice(end + 1) : undefined;
    const remark = sentence[index + 1]?.inner ?? sentence[end]?.inner ?? dashed;
    if (!remark) continue;
    mention.hedge ??= hedgeOfRemark(remark);
    if (clause.verb && sentence[index + 1]?.kind !== 'aside') continue;
    const action = roleOfAction(remark);
    if (action && (mention.role !== 'label' || action === 'remove')) mention.role = action;
    if (!clause.verb && remark.length <= 3 && has(remark, 'inputLabel')) mention.hedge ??= 'described';
  }
}

const buildsProgram = ({ verb, tokens, mentions }: Clause): boolean =>
  verb !== undefined &&
  ['create', 'implement', 'add', 'update', 'fix'].includes(verb) &&
  (has(tokens, 'program') || mentions.some(({ token }) => isSource(token.text))) &&
  !mentions.some(({ token }) => isDocument(token.text));

/** The scope that the words before a colon, or above a list, open. */
function scopeAfter(tokens: Token[], clauses: Clause[], outer: Scope): Scope {
  const slot = clauses
    .flatMap((clause) => clause.mentions.map((mention) => ({ ...mention, hedge: clause.hedge ?? mention.hedge })))
    .find(({ token }) => token.kind === 'slot');
  const last = clauses.at(-1);
  const label = roleOfLabel(tokens);
  const own = label
    ? undefined
    : (slot?.hedge ??
      (last?.mentions.some(({ token }) => token.kind === 'path') && last.hedge === 'described'
        ? undefined
        : last?.hedge));
  const scope: Scope = {
    hedge: outer.hedge ?? hedgeOfLabel(tokens) ?? own,
    program: outer.program || clauses.some(buildsProgram),
  };
  if (label === 'label')
    return { ...scope, inputs: outer.inputs, listed: outer.inputs ? undefined : (outer.listed ?? label) };
  if (label) return { ...scope, listed: label };
  if (slot && slot.role !== 'unsure') return { ...scope, listed: slot.role };
  const inputs = namesInputs(tokens) && !(outer.listed && has(tokens, 'document', 'test'));
  const neutral =
    !inputs &&
    !tokens.some(isFile) &&
    tokens.length <= 6 &&
    !has(tokens, 'copula', 'modal', 'topic', 'include', 'forward');
  return {
    ...scope,
    inputs: inputs || outer.inputs,
    listed: neutral && outer.listed !== 'label' ? outer.listed : undefined,
  };
}

function withinScope(clauses: Clause[], scope: Scope, quoted: boolean): void {
  for (const clause of clauses) {
    clause.hedge = scope.hedge ?? clause.hedge ?? (quoted ? 'quoted' : undefined);
    if (!scope.program || has(clause.tokens, 'your', 'address')) continue;
    for (const mention of clause.mentions) {
      const { text } = mention.token;
      const data = /\.(?:csv|tsv|json|jsonl|log|txt|xlsx|parquet|db|sqlite|png|pdf|html|xml|pkl)$/i.test(text);
      if (data && mention.role === 'write') mention.role = 'unsure';
    }
  }
}

/** `leads` says that a list may follow, so that the sentence's last words are a lead-in even with no colon. */
export function readSentence({ tokens, language, line, quoted }: Sentence, outer: Scope, leads: boolean): Statement {
  const grammar = GRAMMARS[language];
  const parts = partsOf(tokens);
  const clauses: Clause[] = [];
  let scope = outer;
  parts.forEach((part, position) => {
    if (part.length === 0) return;
    const opens = position < parts.length - 1 || leads;
    const slot = makeToken('slot', '', line);
    const read = grammar(opens ? [...part, slot] : part, scope.listed);
    for (const clause of read) applyRemarks(clause, tokens);
    // Only the file of "Write the plan: docs/a.md" is known to be no topic of the plan.
    const next = parts[position + 1] ?? [];
    const named =
      next.length === 1 && next[0]?.kind === 'path' && isDocument(next[0].text)
        ? grammar([...part, ...next], undefined)
        : [];
    const direct = named.at(-1)?.mentions.find(({ token, role }) => token === next[0] && role === 'write');
    const inner = opens
      ? scopeAfter(
          part,
          read.map((clause) =>
            clause.verb ? clause : { ...clause, mentions: clause.mentions.filter(({ token }) => token !== slot) },
          ),
          scope,
        )
      : { ...scope, listed: undefined, program: scope.program || read.some(buildsProgram) };
    withinScope(read, scope, quoted);
    clauses.push(...read);
    scope =
      direct &&
      skip(part, 0, (token) => is(token, 'lead')) < part.length - 1 &&
      is(part.at(-1), 'document') &&
      has(part, 'determiner', 'your')
        ? { ...inner, listed: 'write' }
        : inner;
  });
  return { clauses, scope };
}
