import { isDocument } from '../paths.js';
import { type Token, has, is, isFile, isMark, skip, verbOf } from '../token.js';

/** The tokens between two commas or conjunctions. */
export interface Segment {
  /** The commas and conjunctions before it. */
  joints: Token[];
  tokens: Token[];
  /** The index of its imperative verb, or -1 if it has none. */
  order: number;
  passive: boolean;
  /** Whether it only goes on with a list of nouns. */
  continues: boolean;
}

const isJoint = (token: Token, next: Token | undefined): boolean =>
  isMark(token, ',;—') ||
  (isMark(token, '-') && token.spaced && next?.spaced === true) ||
  is(token, 'and', 'or') ||
  (is(token, 'but') && token.text !== 'just');

const mayLead = (token: Token): boolean =>
  is(token, 'lead', 'address', 'negated', 'optional', 'alternative', 'example', 'your') ||
  token.kind === 'aside' ||
  token.kind === 'mark' ||
  token.kind === 'number' ||
  /^(?:otherwise|else|if so|if not|in that case|[a-z]+\d+[a-z]?|p)$/.test(token.text) ||
  (token.text.endsWith('ly') && token.cues.size === 0);

const mayBeVerb = (token: Token | undefined): boolean =>
  token?.kind === 'word' && token.cues.size === 0 && !/(?:ing|ed|ly|[^s]s)$/.test(token.text);

/**
 * An unknown verb is taken to write when only writing fits: a document that is new ("Chart a plan in X") or that goes
 * somewhere ("Funnel your notes into X"). "Revisit your notes in X" is neither.
 */
export function guessVerb(tokens: Token[], index: number): 'create' | 'save' | undefined {
  const [verb, article, next] = tokens.slice(index, index + 3);
  if (is(verb, 'writing')) return article?.text === 'your' && !has(tokens, 'modal', 'copula') ? 'save' : undefined;
  if (verb?.text === 'make') return article?.kind === 'path' && (!next || is(next, 'detail')) ? 'create' : undefined;
  if (!mayBeVerb(verb) && !/^(?:commit|pass|design)$/.test(verb?.text ?? '')) return undefined;
  const file = tokens.findIndex(isFile);
  const object = tokens.slice(index + 2, Math.max(file - 1, 0));
  const isPlain = !has(object, 'topic', 'source', 'from', 'relative', 'modal', 'copula', 'described', 'to', 'in');
  if (!is(object.at(-1), 'document') || !isPlain || !isDocument(tokens[file]?.text ?? '')) return undefined;
  const isNew = /^an?$/.test(article?.text ?? '') && is(tokens[file - 1], 'in');
  return isNew || (is(article, 'determiner', 'your') && is(tokens[file - 1], 'to')) ? 'save' : undefined;
}

function orderAt(tokens: Token[]): number {
  const index = skip(tokens, 0, mayLead);
  const [before, verb, next, third] = [-1, 0, 1, 2].map((offset) => tokens[index + offset]);
  if (guessVerb(tokens, index)) return index;
  if (!verb || !verbOf(verb) || is(verb, 'passive') || before?.text === 'your') return -1;
  if (is(verb, 'include') && /(?:s|ing|ed)$/.test(verb.text)) return -1;
  // Many verbs are nouns too: "Output is in…", "Review of…", "Report files must…".
  const subjectEnds = is(verb, 'document') && is(next, 'file', 'document') ? third : next;
  return is(subjectEnds, 'copula', 'modal', 'passive') || next?.text === 'of' ? -1 : index;
}

/** In "write your notes and test results to X", "test" goes on with the list and gives no new order. */
function continuesObject({ joints, tokens }: Segment, governing: Token | undefined, hasFile: boolean): boolean {
  const [first, second] = tokens;
  if (!governing || joints.some((joint) => isMark(joint, ';') || joint.text.endsWith('then'))) return false;
  const nounFollows =
    (second?.kind === 'word' || isMark(second, '/')) &&
    !is(second, 'determiner', 'pronoun', 'your', 'forward', 'relative');
  if (is(first, 'test') || (is(first, 'optional') && first?.text.endsWith('ed')))
    return !is(second, 'determiner', 'pronoun') && !isFile(second);
  if (is(governing, 'create', 'save') && !hasFile)
    return nounFollows && is(first, 'inspect', 'implement', 'fix') && !is(second, 'to', 'in', 'source');
  // "Check the headers and build rules (a.mk)" has no article and no destination.
  return nounFollows && is(governing, 'inspect') && is(first, 'document', 'implement') && !has(tokens, 'to', 'in');
}

/** A word with an object, as in "…and backport the fix", is a verb even if it is not a known one. */
const opensWithUnknownVerb = ({ tokens: [first, second] }: Segment): boolean =>
  mayBeVerb(first) && /^(?:the|a|an|it|them|your)$/.test(second?.text ?? '');

function cut(tokens: Token[]): Segment[] {
  const fresh = (): Segment => ({ joints: [], tokens: [], order: -1, passive: false, continues: false });
  let current = fresh();
  const segments = [current];
  tokens.forEach((token, index) => {
    const joint = isJoint(token, tokens[index + 1]);
    const previous = current.tokens.at(-1);
    // "When done write X" and "When done you must write X" need no comma.
    const afterDone =
      is(previous, 'finished') && is(current.tokens[0], 'when', 'opener') && is(token, 'create', 'save');
    const addressed = is(token, 'address') && !has(current.tokens, 'relative', 'negated', 'described');
    // "Finish by writing X" orders the writing, but "Fix it by writing X" only suggests a way.
    const means =
      token.text.startsWith('by ') &&
      is(token, 'create') &&
      /^(?:finish|end|conclude|start|begin|reply|respond|report|answer)/.test(current.tokens[0]?.text ?? '');
    // "In /home/al/shop create X".
    const afterPlace =
      previous?.kind === 'place' && current.tokens.length === 2 && is(current.tokens[0], 'in') && is(token, 'create');
    if (previous && (joint || afterPlace || afterDone || addressed || means)) segments.push((current = fresh()));
    (joint ? current.joints : current.tokens).push(token);
  });
  return segments;
}

export function segmentsOf(tokens: Token[]): Segment[] {
  const segments = cut(tokens);
  let governing: Token | undefined;
  let hasFile = false;
  for (const segment of segments) {
    segment.continues = continuesObject(segment, governing, hasFile);
    segment.order = segment.continues ? -1 : governing && opensWithUnknownVerb(segment) ? 0 : orderAt(segment.tokens);
    segment.passive = segment.order < 0 && has(segment.tokens, 'passive');
    if (segment.order >= 0) {
      governing = segment.order + 1 < segment.tokens.length ? segment.tokens[segment.order] : undefined;
      hasFile = false;
    }
    hasFile ||= segment.tokens.some(isFile);
  }
  return segments;
}
