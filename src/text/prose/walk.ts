import { type Block, blocksOf } from './blocks.js';
import type { Hedge } from './cues/cue.js';
import type { Clause } from './grammar/clause.js';
import type { Scope } from './labels.js';
import { LONGEST_SENTENCE, type Sentence, looksJapanese, sentencesOf } from './sentences.js';
import { readSentence } from './statements.js';
import { readRow } from './tables.js';
import { has, is, isFile, isMark } from './token.js';

/** A sentence or table row as it was understood, and where it stands. */
export interface Passage {
  block: Block;
  sentence: Sentence;
  clauses: Clause[];
  /** Whether it is the last of its block, and so the one that a list below goes on from. */
  last: boolean;
  /** What the headings and lead-ins above it say against it. */
  hedge?: Hedge;
}

const size = ({ tokens }: Sentence): number => tokens.reduce((sum, token) => sum + 1 + (token.inner?.length ?? 0), 0);

/** Reads the brief from the top, each sentence in the scope of the headings and lead-ins above it. */
export function walk(body: string, firstLine: number): Passage[] {
  const inJapanese = looksJapanese(body);
  const scopes = new Map<Block | undefined, Scope>();
  const passages: Passage[] = [];
  let dangling: { block: Block; scope: Scope } | undefined;
  for (const block of blocksOf(body, firstLine)) {
    const outer = scopes.get(block.parent) ?? {};
    if (block.kind === 'row') {
      const clauses = readRow(block, outer, inJapanese);
      const sentence: Sentence = { tokens: clauses[0]?.tokens ?? [], language: 'en', line: block.line, quoted: false };
      passages.push({ block, sentence, clauses, last: true });
      continue;
    }
    // "For example:" reaches into the next paragraph, as it would into a list.
    const follows =
      block.kind === 'paragraph' &&
      dangling?.block.parent === block.parent &&
      dangling &&
      block.line <= dangling.block.line + dangling.block.text.split('\n').length + 1;
    let scope = follows && dangling ? dangling.scope : outer;
    let base = scope;
    let passed = outer;
    const sentences = sentencesOf(block.text, block.line, inJapanese).filter(
      (sentence) => size(sentence) <= LONGEST_SENTENCE,
    );
    dangling = undefined;
    sentences.forEach((sentence, index) => {
      const { tokens } = sentence;
      const last = index === sentences.length - 1;
      const colon = isMark(tokens.at(-1), ':');
      const bare = block.kind === 'heading' || !/[.。!]\W{0,3}$/.test(block.text.slice(-5)) || has(tokens, 'forward');
      const inList = isFile(tokens[0]) || (index === 0 && (block.kind !== 'paragraph' || tokens.length < 12));
      const { clauses, scope: after } = readSentence(
        sentence,
        inList ? scope : { ...scope, listed: undefined },
        last && bare,
      );
      passages.push({ block, sentence, clauses, last, hedge: scope.hedge });
      const otherwise = is(tokens[0], 'or', 'alternative') && clauses.some(({ verb }) => verb);
      if (otherwise)
        for (const clause of [...clauses, ...(passages.at(-2)?.clauses ?? [])]) clause.hedge ??= 'alternative';
      base = { ...base, program: after.program };
      if (colon) scope = after;
      else if (!isFile(tokens[0])) scope = { ...base, hedge: scope.hedge, listed: undefined };
      passed = colon || bare ? after : { ...base, listed: undefined };
      if (last && colon && block.items.length === 0 && block.kind === 'paragraph') dangling = { block, scope: after };
    });
    // A title names the whole job, and does not make all that is under it a program's behaviour.
    scopes.set(block, block.kind === 'heading' ? { ...passed, program: outer.program } : passed);
  }
  return passages;
}
