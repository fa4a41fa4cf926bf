import type { Clause } from '../grammar/clause.js';
import { isDocument } from '../paths.js';
import { type Token, has, is, isMark } from '../token.js';
import type { LengthContext } from './length-owner.js';
import type { SectionList } from './sections.js';
import type { ShapeTarget } from './targets.js';

const OF_EXISTING = ['inspect', 'remove', 'move', 'fix', 'update', 'implement'];

/** Whether the sections are an input's, an example, or each entry's own. */
function belongElsewhere({ tokens, verb }: Clause, frame: Token[]): boolean {
  const cue = tokens.findIndex((token) => is(token, 'section'));
  const introduces = frame.some((token) => isMark(token, ':') || is(token, 'forward'));
  const cited = has(tokens.slice(Math.max(0, cue - 4), cue), 'topic', 'from', 'source', 'negated');
  return (
    OF_EXISTING.includes(verb ?? '') ||
    (has(frame, 'each', 'example', 'optional') && !introduces) ||
    (cited && !has(frame, 'include', 'forward'))
  );
}

/** With no verb of ordering, only a label ("Required sections") or a "must" asks for sections. */
function isRequirement(words: Token[]): boolean {
  if (has(words, 'must')) return true;
  if (words.some(({ text }) => /^(?:has|contains|includes|had|was|were|currently|目前|有)$/.test(text))) return false;
  const label = words.every((token) => token.kind !== 'word' || token.cues.size > 0) && !has(words, 'inputLabel');
  return label || has(words, 'include');
}

function ownerOf({ frame }: SectionList, { targets, passage }: LengthContext): ShapeTarget {
  const clause = passage.clauses.find(({ tokens }) => has(tokens, 'section'));
  if (!clause || clause.hedge || belongElsewhere(clause, frame)) return undefined;
  const files = targets.filesOf(clause);
  if (files.length > 0) return files.length > 1 ? 'unclear' : files[0];
  const words = clause.tokens.filter((token) => frame.includes(token));
  if (clause.verb === 'add' || !(clause.verb ?? isRequirement(words))) return undefined;
  const named = targets.named(words);
  if (named !== false) return named;
  const ofAnother = has(words, 'program') || words.some(({ kind }) => kind === 'path' || kind === 'place');
  return ofAnother ? undefined : targets.implied(passage.block);
}

/** The file or reply that a list of sections applies to. Only documents have headings. */
export function ownerOfSections(sectionList: SectionList, context: LengthContext): ShapeTarget {
  const owner = ownerOf(sectionList, context);
  return typeof owner === 'object' && !isDocument(owner.path) ? undefined : owner;
}
