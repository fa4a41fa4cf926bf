import type { ProseBlock } from './blocks.js';
import type { Hedge } from './cues/cue.js';
import type { Clause } from './grammar/clause.js';
import { hedgeOfLabel } from './labels.js';
import { type ProseScope, ordersProgram } from './scope.js';
import { type Sentence, sentencesOf } from './sentences.js';
import { readSentence } from './statements.js';
import { readRow } from './tables.js';
import { has, is, isFile, isMark } from './token.js';

/** A parsed sentence or table row, and its position. */
export interface Passage {
  block: ProseBlock;
  sentence: Sentence;
  clauses: Clause[];
  /** Whether it is the last of its block, and so the one that a list below goes on from. */
  last: boolean;
  /** The hedge inherited from the headings and lead-ins above it. */
  hedge?: Hedge;
}

const LONGEST_ENTRY = 12;

/** "This is optional.", "Skip it if nothing changed." */
const waivesPrevious = ({ tokens }: Sentence): boolean =>
  tokens[0]?.text === 'skip'
    ? is(tokens[1], 'pronoun', 'conditional')
    : tokens.length <= 5 &&
      (tokens.length === 1 || is(tokens[0], 'pronoun')) &&
      /^(?:optional|time permitting)$/.test(tokens.at(-1)?.text ?? '');

/** "Stuck?" is a condition on what follows, whereas "Is it safe?" is the work itself. */
const asksWhether = ({ tokens, isQuestion, language }: Sentence): boolean =>
  isQuestion === true &&
  language === 'en' &&
  tokens.length <= 4 &&
  !/^(?:thoughts|ideas|opinions?)$/.test(tokens.at(-1)?.text ?? '') &&
  !has(tokens, 'relative', 'copula', 'modal', 'address', 'when', 'or', 'finished');

/** "Alternatively, …" undoes the sentence before it, and "If so, stop." governs the one after. */
function relate(previous: Passage | undefined, { block, sentence, clauses }: Passage): void {
  if (!previous) return;
  if (is(sentence.tokens[0], 'or', 'alternative') && clauses.some(({ verb }) => verb))
    for (const clause of [...previous.clauses, ...clauses]) clause.hedge ??= 'alternative';
  const stops = previous.clauses.some(({ hedge, tokens }) => hedge === 'conditional' && has(tokens, 'stop'));
  if (previous.block !== block) return;
  if (stops || asksWhether(previous.sentence)) for (const clause of clauses) clause.hedge ??= 'conditional';
  if (waivesPrevious(sentence) || has(sentence.tokens.slice(0, 3), 'retracts'))
    for (const clause of previous.clauses) clause.hedge ??= 'optional';
}

/** Adds a block's sentences to `passages`, and returns the scope that it passes on. */
function readBlock(block: ProseBlock, sentences: Sentence[], outer: ProseScope, passages: Passage[]): ProseScope {
  let scope = outer;
  let passed = outer;
  sentences.forEach((sentence, index) => {
    const { tokens } = sentence;
    const last = index === sentences.length - 1;
    const colon = isMark(tokens.at(-1), ':');
    const leads =
      last && (block.kind === 'heading' || !/[.。!]\W{0,3}$/.test(block.text.slice(-5)) || has(tokens, 'forward'));
    const entry = isFile(tokens[0]) || (index === 0 && (block.kind !== 'paragraph' || tokens.length < LONGEST_ENTRY));
    const { clauses, scope: after } = readSentence(sentence, entry ? scope : { ...scope, listed: undefined }, leads);
    const passage = { block, sentence, clauses, last, hedge: scope.hedge };
    relate(passages.at(-1), passage);
    passages.push(passage);
    if (colon) scope = after;
    else if (!isFile(tokens[0])) scope = { ...scope, program: after.program, listed: undefined };
    passed = colon || leads ? after : { ...outer, program: after.program, listed: undefined };
  });
  return passed;
}

/** A heading covers much text, so only a plain label such as "Optional" or "If it fails" hedges all of it. */
function scopeOfHeading(passed: ProseScope, outer: ProseScope, [sentence]: Sentence[], isTitle: boolean): ProseScope {
  const tokens = sentence?.tokens ?? [];
  const colon = tokens.findIndex((token) => isMark(token, ':—'));
  const label = hedgeOfLabel(colon < 0 ? tokens : tokens.slice(0, colon));
  const own =
    isTitle && tokens.length > 2 && !has(tokens, 'other')
      ? undefined
      : (label ?? (is(tokens[0], 'conditional', 'when') ? passed.hedge : undefined));
  return { ...passed, hedge: outer.hedge ?? own, program: outer.program, advice: outer.advice };
}

const lineAfter = ({ line, text }: ProseBlock): number => line + text.split('\n').length;

/** Reads the brief from the top, each sentence in the scope of the headings and lead-ins above it. */
export function walk(blocks: ProseBlock[], inJapanese: boolean): Passage[] {
  const scopes = new Map<ProseBlock | undefined, ProseScope>();
  const passages: Passage[] = [];
  let previous: ProseBlock | undefined;
  let program = false;
  for (const block of blocks) {
    // "For example:" reaches into the next paragraph, as it would into a list.
    const leadIn = previous?.kind === 'paragraph' && /[:：]\**$/.test(previous.text.slice(-4)) ? previous : undefined;
    const follows =
      leadIn && block.kind === 'paragraph' && leadIn.parent === block.parent && block.line <= lineAfter(leadIn) + 1;
    const above = scopes.get(follows ? leadIn : block.parent) ?? {};
    // Once a program is ordered, a data file is its output unless it is listed as the agent's.
    const outer: ProseScope = program && !above.listed ? { ...above, program } : above;
    const start = passages.length;
    if (block.kind === 'row') {
      const clauses = readRow(block, outer, inJapanese);
      const sentence: Sentence = { tokens: clauses[0]?.tokens ?? [], language: 'en', line: block.line, quoted: false };
      passages.push({ block, sentence, clauses, last: true });
    } else {
      const sentences = sentencesOf(block.text, block.line, inJapanese);
      const passed = readBlock(block, sentences, outer, passages);
      const listed =
        passed.listed && !above.program && !passages.slice(start).some(({ clauses }) => clauses.some(ordersProgram));
      const scope = listed ? { ...passed, program: false } : passed;
      scopes.set(block, block.kind === 'heading' ? scopeOfHeading(scope, above, sentences, !previous) : scope);
    }
    program ||= passages.slice(start).some(({ clauses }) => clauses.some(ordersProgram));
    previous = block;
  }
  return passages;
}
