import type { Hedge } from '../cues/cue.js';
import { type Token, has, is, isFile, isMark, skip, verbOf } from '../token.js';
import { type Clause, type Grammar, hedgeIn } from './clause.js';
import { listedFiles, objectsOf, passiveOf } from './english-objects.js';

/** The stretch between two commas or conjunctions, and those that came before it. */
interface Segment {
  joints: Token[];
  tokens: Token[];
}

const isJoint = (token: Token, next: Token | undefined): boolean =>
  isMark(token, ',;—') ||
  (isMark(token, '-') && token.spaced && next?.spaced === true) ||
  is(token, 'and', 'or') ||
  (is(token, 'but') && token.text !== 'just');

function segmentsOf(tokens: Token[]): Segment[] {
  let current: Segment = { joints: [], tokens: [] };
  const segments = [current];
  tokens.forEach((token, index) => {
    const joint = isJoint(token, tokens[index + 1]);
    const previous = current.tokens.at(-1);
    const afterWhen =
      is(previous, 'finished') && has(current.tokens.slice(0, 1), 'when', 'opener') && is(token, 'create', 'save');
    const addressed = is(token, 'address') && !has(current.tokens, 'relative', 'negated', 'described');
    if (previous && (joint || afterWhen || addressed)) segments.push((current = { joints: [], tokens: [] }));
    (joint ? current.joints : current.tokens).push(token);
  });
  return segments;
}

const mayLead = (token: Token): boolean =>
  is(token, 'lead', 'address', 'negated', 'optional', 'alternative', 'example', 'your') ||
  /^(?:otherwise|else|if so|if not|in that case)$/.test(token.text) ||
  token.kind === 'aside' ||
  token.kind === 'mark' ||
  token.kind === 'number' ||
  /^(?:[a-z]+\d+[a-z]?|p)$/.test(token.text) ||
  (token.text.endsWith('ly') && token.cues.size === 0);

/** Where the verb of an order stands, or -1 if the words are no order. */
function orderAt(tokens: Token[]): number {
  const index = skip(tokens, 0, mayLead);
  const [before, verb, next] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!verbOf(verb) || is(verb, 'passive') || before?.text === 'your') return -1;
  if (is(verb, 'include') && /(?:s|ing|ed)$/.test(verb?.text ?? '')) return -1;
  // Many verbs are nouns too: "Output is in…", "Review of…", "Report files must…".
  if (is(next, 'copula', 'modal', 'passive') || next?.text === 'of') return -1;
  return is(verb, 'document') && is(next, 'file', 'document') && is(tokens[index + 2], 'copula', 'modal', 'passive')
    ? -1
    : index;
}

/** In "write your notes and test results to X", "test" goes on with the list and gives no new order. */
function continuesObject(previous: Clause | undefined, joints: Token[], words: Token[]): boolean {
  const [first, second] = words;
  if (!previous?.verb || joints.some((joint) => isMark(joint, ';') || joint.text.endsWith('then'))) return false;
  if (is(first, 'test') || /^(?:recommended|proposed|suggested)$/.test(first?.text ?? '')) {
    if (!is(second, 'determiner', 'pronoun') && !isFile(second)) return true;
  }
  const open =
    ['create', 'save'].includes(previous.verb) && previous.tokens.length > 1 && !previous.tokens.some(isFile);
  const bare = second?.kind === 'word' && !is(second, 'determiner', 'pronoun', 'your', 'forward', 'relative');
  if (open) return bare && is(first, 'inspect', 'implement', 'fix') && !is(second, 'to', 'in', 'source');
  // "…and output format (a.json)" has no article, and no destination.
  return bare && is(first, 'document') && previous.verb === 'inspect' && !has(words, 'to', 'in');
}

function conditionIn(tokens: Token[]): boolean {
  const index = tokens.findIndex((token) => is(token, 'conditional') || token.text === 'when');
  if (index < 0 || has(tokens.slice(0, index), 'relative')) return false;
  return is(tokens[index], 'conditional') || !has(tokens.slice(index), 'finished');
}

/** Whether the words have a subject of their own, whose verbs a later "and write…" continues. */
function describes(tokens: Token[], order: number, first: boolean): boolean {
  if (is(tokens[order], 'delegate')) return true;
  const rest = tokens.slice(order + 1);
  const program = rest.findIndex((token) => is(token, 'program'));
  if (order >= 0)
    return (
      has(rest, 'modal') ||
      (program >= 0 &&
        !is(tokens[order], 'inspect') &&
        rest.some((token, index) => index > program && token.text === 'to' && verbOf(rest[index + 1]) !== undefined))
    );
  const [head] = tokens;
  if (is(head, 'when', 'opener', 'conditional', 'source', 'in', 'topic', 'detail', 'from', 'to', 'address', 'your'))
    return false;
  if (has(tokens, 'modal')) return true;
  return (
    first &&
    (is(head, 'determiner', 'other', 'pronoun', 'described', 'program', 'relative') ||
      isFile(head) ||
      /[^e]ed$/.test(head?.text ?? ''))
  );
}

/** Splits a sentence into orders, and works out how far each "not", "if" and "or" reaches. */
function clausesOf(tokens: Token[]): (Clause & { order: number })[] {
  const clauses: (Clause & { order: number })[] = [];
  let pending: Hedge | undefined;
  let carried: Hedge | undefined;
  const segments = segmentsOf(tokens);
  segments.forEach(({ joints, tokens: words }, position) => {
    const previous = clauses.at(-1);
    const order = continuesObject(previous, joints, words) ? -1 : orderAt(words);
    const passive = order < 0 && has(words, 'passive');
    const opening = words.slice(0, Math.max(order, 0));
    const fresh =
      has(joints, 'but') ||
      joints.some((joint) => isMark(joint, ';—-')) ||
      has(opening, 'address') ||
      has(opening, 'but');
    const pause = joints.length > 1 || joints.some((joint) => joint.text === 'then');
    if (
      fresh ||
      (carried === 'negated' && pause && !has(joints, 'or')) ||
      (carried === 'described' && words[order + 1]?.text === 'your')
    )
      carried = undefined;

    const last = !segments
      .slice(position + 1)
      .some((later) => orderAt(later.tokens) >= 0 || has(later.tokens, 'passive'));
    if (order < 0 && !passive) {
      const hedge = conditionIn(words)
        ? 'conditional'
        : hedgeIn(continuesObject(previous, joints, words) ? [] : words.slice(0, 1), [
            'example',
            'optional',
            'alternative',
          ]);
      const trailing =
        previous &&
        (last || !is(words[0], 'conditional', 'when', 'example')) &&
        !joints.some((joint) => isMark(joint, ';'));
      if (!trailing) pending ??= hedge;
      else if (hedge !== 'example' && !has(joints, 'and')) previous.hedge ??= hedge;
      if (describes(words, -1, position === 0)) carried ??= 'described';
      if (previous && !joints.some((joint) => isMark(joint, ';'))) previous.tokens.push(...joints, ...words);
      else clauses.push({ tokens: [...words], order, mentions: [], hedge: pending ?? hedge });
      return;
    }

    const own = hedgeIn(opening.flatMap((token) => token.inner ?? token));
    if (own && own !== 'negated') pending ??= own === 'optional' ? undefined : own;
    if (own === 'negated' || own === 'optional') carried = own;
    const hedge = pending ?? (passive ? undefined : carried) ?? (conditionIn(words) ? 'conditional' : undefined);
    const clause = { tokens: [...words], order, verb: verbOf(words[order]), hedge, mentions: [] };
    if (previous?.verb && previous.tokens.length === previous.order + 1) {
      // "Create or update X" has one object, which need not be new.
      if (has(joints, 'or') && clause.verb === 'create') clause.verb = previous.verb;
      if (has(joints, 'or') && previous.verb === 'inspect') clause.hedge ??= 'alternative';
    } else if (has(joints, 'or')) {
      clause.hedge ??= 'alternative';
      if (previous) previous.hedge ??= 'alternative';
    }
    clauses.push(clause);
    if (!passive && describes(words, order, false)) carried ??= 'described';
  });
  const tail = clauses.at(-1);
  // A lead-in such as "The script must:" or "If it fails:" passes its hedge on to the list.
  if (
    tail?.tokens.at(-1)?.kind === 'slot' &&
    (carried !== 'described' || has(tail.tokens.slice(-3), 'modal', 'to') || tail.verb === 'delegate') &&
    !has(tail.tokens, 'passive')
  )
    tail.hedge ??= pending ?? carried;
  return clauses;
}

export const english: Grammar = (tokens, listed) =>
  clausesOf(tokens).map(({ order, ...clause }, position): Clause => {
    if (clause.verb) return { ...clause, mentions: objectsOf(clause.verb, clause.tokens.slice(order + 1)) };
    const passive = passiveOf(clause.tokens);
    if (passive) return { ...clause, ...passive, hedge: clause.hedge ?? passive.hedge };
    return listed && position === 0 ? { ...clause, mentions: listedFiles(clause.tokens, listed) } : clause;
  });
