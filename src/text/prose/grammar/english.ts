import type { Hedge } from '../cues/cue.js';
import { isSource } from '../paths.js';
import { type Token, has, is, isFile, isMark, verbOf } from '../token.js';
import { type Clause, type Grammar, type Mention, hedgeIn } from './clause.js';
import { endsBefore, delegatesRest, hasCondition, hasOwnSubject, hedgeOfPhrase } from './english-hedges.js';
import { ensuredOf, listedFiles, objectsOf, passiveOf } from './english-objects.js';
import { type Segment, guessVerb, segmentsOf } from './english-segments.js';

type Draft = Clause & Pick<Segment, 'order'>;

/** How far each "if", "not" and "the script should" reaches. */
interface Reach {
  /** A hedge that lasts to the end of the sentence. */
  fronted?: Hedge;
  /** A hedge that also covers the orders joined to its own. */
  carried?: Hedge;
}

const isOrder = ({ order, passive }: Segment): boolean => order >= 0 || passive;

function addPhrase(drafts: Draft[], segment: Segment, reach: Reach, ordersFollow: boolean): void {
  const { joints, tokens } = segment;
  const previous = joints.some((joint) => isMark(joint, ';')) ? undefined : drafts.at(-1);
  const trails =
    previous !== undefined && previous.order >= 0 && !(ordersFollow && is(tokens[0], 'conditional', 'when', 'example'));
  const hedge = hedgeOfPhrase(segment, !trails && ordersFollow);
  // "…, otherwise it is lost" is a reason, and ", e.g. …" an illustration: neither weakens the order.
  const weakens = hedge !== 'example' && !has(joints, 'and') && !/^(?:otherwise|else)$/.test(tokens[0]?.text ?? '');
  if (previous && (trails || !ordersFollow)) previous.hedge ??= weakens ? hedge : undefined;
  else reach.fronted ??= hedge;
  if (hasOwnSubject(segment, drafts.length === 0)) reach.carried ??= 'described';
  if (previous) previous.tokens.push(...joints, ...tokens);
  else drafts.push({ tokens: [...tokens], order: -1, mentions: [], hedge: reach.fronted ?? hedge });
}

function joinByOr(previous: Draft, draft: Draft): void {
  // "Create or update X" has one object, which need not be new.
  const shared = previous.tokens.length === previous.order + 1;
  if (shared && [previous.verb, draft.verb].includes('create') && previous.verb !== 'inspect') {
    if (draft.verb === 'create') draft.verb = previous.verb;
    return;
  }
  previous.hedge ??= 'alternative';
  draft.hedge ??= 'alternative';
}

function addOrder(drafts: Draft[], segment: Segment, reach: Reach): void {
  const { joints, tokens, order, passive } = segment;
  const own = hedgeIn(tokens.slice(0, Math.max(order, 0)).flatMap((token) => token.inner ?? token));
  if (own === 'negated' || own === 'optional') reach.carried = own;
  else reach.fronted ??= own;
  const hedge =
    reach.fronted ?? (passive ? undefined : reach.carried) ?? (hasCondition(tokens) ? 'conditional' : undefined);
  const draft: Draft = {
    tokens: [...tokens],
    order,
    verb: passive ? undefined : (guessVerb(tokens, order) ?? verbOf(tokens[order]) ?? 'inspect'),
    hedge,
    mentions: [],
  };
  const previous = drafts.at(-1);
  if (previous && has(joints, 'or')) joinByOr(previous, draft);
  // After "Verify and harden X", a file that proves sound stays as it is.
  const checksFirst = previous?.tokens.length === (previous?.order ?? 0) + 1 && is(previous.tokens.at(-1), 'check');
  if (checksFirst && (draft.verb === 'update' || draft.verb === 'fix')) draft.hedge ??= 'optional';
  drafts.push(draft);
  if (!passive && delegatesRest(segment)) reach.carried ??= 'described';
}

function draftsOf(tokens: Token[]): Draft[] {
  const drafts: Draft[] = [];
  const reach: Reach = {};
  const segments = segmentsOf(tokens);
  const lastOrder = segments.findLastIndex(isOrder);
  segments.forEach((segment, position) => {
    const previous = drafts.at(-1);
    if (reach.carried && endsBefore(segment, reach.carried, previous?.tokens[previous.order])) delete reach.carried;
    if (isOrder(segment)) addOrder(drafts, segment, reach);
    else addPhrase(drafts, segment, reach, position < lastOrder);
  });
  // A lead-in such as "The script must:" or "If it fails:" passes its hedge on to the list.
  const tail = drafts.at(-1);
  if (tail?.tokens.at(-1)?.kind === 'slot' && !has(tail.tokens, 'passive')) {
    const theirs =
      has(tail.tokens.slice(-3), 'modal', 'to') ||
      tail.verb === 'delegate' ||
      (!tail.verb && has(tail.tokens.slice(0, 2), 'other'));
    if (reach.carried !== 'described' || (theirs && !has(tail.tokens, 'your')))
      tail.hedge ??= reach.fronted ?? reach.carried;
  }
  return drafts;
}

function mentionsOfOrder({ verb, tokens, order }: Draft, previous: Draft | undefined): Mention[] {
  if (!verb) return [];
  const words = tokens.slice(order + 1);
  const own = objectsOf(verb, words, tokens[order]);
  // "In src/a.ts, add a check" puts the place first.
  const place = previous && !previous.verb && is(previous.tokens[0], 'in', 'to') && isFile(previous.tokens[1]);
  if (!place || own.some(({ token }) => token.kind === 'path') || has(words, 'to')) return own;
  return objectsOf(verb, previous.tokens).map((mention) =>
    mention.role === 'write' && isSource(mention.token.text) ? { ...mention, role: 'update' } : mention,
  );
}

export const english: Grammar = (sentence, listed) =>
  draftsOf(sentence).map((draft, position, drafts): Clause => {
    const { tokens, verb, hedge } = draft;
    // Under "Deliverables", the "Report" of "Report (a.md)" is a title.
    const titled =
      listed && position === 0 && isFile(tokens[draft.order + 1]?.inner?.[0]) && is(tokens[draft.order], 'document');
    if (verb && titled) return { tokens, hedge, mentions: listedFiles(tokens[draft.order + 1]?.inner ?? [], listed) };
    const ensured =
      /^(?:ensure|make sure)$/.test(tokens[draft.order]?.text ?? '') && ensuredOf(tokens.slice(draft.order + 1));
    if (ensured) return { tokens, verb: 'create', hedge, mentions: ensured };
    if (verb) return { tokens, verb, hedge, mentions: mentionsOfOrder(draft, drafts[position - 1]) };
    const passive = passiveOf(tokens);
    if (passive) return { tokens, ...passive, hedge: hedge ?? passive.hedge };
    return { tokens, hedge, mentions: listed && position === 0 ? listedFiles(tokens, listed) : [] };
  });
