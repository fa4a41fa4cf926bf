import { type LengthRule, type Remark, type Shape, noShape } from '../../../model/requirements.js';
import type { Block } from '../blocks.js';
import type { Deliverables } from '../deliverables.js';
import type { Clause } from '../grammar/clause.js';
import { isDocument } from '../paths.js';
import { type Token, has, is, isMark, spell } from '../token.js';
import type { Passage } from '../walk.js';
import { type Setting, ownerOfLength } from './length-owner.js';
import { lengthsIn } from './lengths.js';
import { type Outline, outlineOf } from './sections.js';
import { type Target, Targets } from './targets.js';

/** Each clause's words, after those of a label that leads to it: "Intro: 100 words". */
function withLabels(clauses: Clause[]): { clause: Clause; tokens: Token[] }[] {
  let label: Token[] = [];
  let owner: Clause | undefined;
  return clauses.map((clause) => {
    const words = clause.tokens.filter(({ kind }) => kind !== 'slot');
    const tokens = [...label, ...words];
    // "docs/a.md: 500 words" and "写到 a.md，约 500 字" go on from the file.
    const goesOn = owner && !clause.verb && clause.mentions.length === 0 && label.length > 0;
    const result = { clause: goesOn && owner ? owner : clause, tokens };
    label =
      words.length < clause.tokens.length &&
      !(clause.verb && clause.mentions.every(({ token }) => token.kind === 'slot')) &&
      lengthsIn(words).length === 0
        ? words
        : [];
    owner = clause.mentions.some(({ token }) => token.kind === 'path') ? clause : undefined;
    return result;
  });
}

function lengthsOf(setting: Setting): { rule: LengthRule; target: Target; text: string }[] {
  return withLabels(setting.passage.clauses).flatMap(({ clause, tokens }) => {
    setting.targets.pass(setting.passage.block, clause);
    if (clause.hedge && (clause.hedge !== 'negated' || clause.mentions.length > 0 || setting.passage.hedge)) return [];
    const flat = tokens.flatMap((token) => token.inner ?? token);
    return lengthsIn(flat).map((length) => {
      const aside = tokens.findIndex((token) => token.inner?.includes(flat[length.start] as Token));
      const host = tokens[aside - 1];
      const target = ownerOfLength(clause, flat, length, setting);
      const own = host?.kind === 'path' ? setting.deliverables.named(host) : undefined;
      return {
        rule: length.rule,
        target: host?.kind === 'path' ? target && own : target,
        text: spell(flat.slice(length.start, length.end)),
      };
    });
  });
}

function ownerOfOutline({ frame }: Outline, { targets, passage }: Setting): Target {
  const clause = passage.clauses.find(({ tokens }) => has(tokens, 'section'));
  if (
    !clause ||
    clause.hedge ||
    (has(frame, 'each', 'example', 'optional') && !frame.some((token) => isMark(token, ':') || is(token, 'forward')))
  )
    return undefined;
  if (['inspect', 'remove', 'move', 'fix', 'update', 'implement'].includes(clause.verb ?? '')) return undefined;
  const cue = clause.tokens.findIndex((token) => is(token, 'section'));
  if (
    has(clause.tokens.slice(Math.max(0, cue - 4), cue), 'topic', 'from', 'source', 'negated') &&
    !has(frame, 'include', 'forward')
  )
    return undefined;
  const files = targets.filesOf(clause);
  if (clause.verb === 'add' && files.length === 0) return undefined;
  if (files.length > 0) return files.length > 1 ? 'unclear' : files[0];
  const words = clause.tokens.filter((token) => frame.includes(token));
  const tells =
    !clause.verb &&
    words.some(({ text }) => /^(?:has|contains|includes|had|was|were|currently|目前|有)$/.test(text)) &&
    !has(words, 'must');
  const label = words.every((token) => token.kind !== 'word' || token.cues.size > 0) && !has(words, 'inputLabel');
  if (tells || !(clause.verb || label || has(words, 'must', 'include'))) return undefined;
  const named = targets.named(words);
  if (named === false && (has(words, 'program') || words.some(({ kind }) => kind === 'path' || kind === 'place')))
    return undefined;
  return named === false ? targets.implied(passage.block) : named;
}

/** Puts each length and list of sections on the file that it is said of, and returns what is said of the reply. */
export function bindShapes(passages: Passage[], deliverables: Deliverables): { reply: Shape; doubts: Remark[] } {
  const reply = noShape();
  const doubts: Remark[] = [];
  const targets = new Targets(deliverables, passages);
  const openings = new Map<Block, Token[]>();
  for (const { block, sentence } of passages) if (!openings.has(block)) openings.set(block, sentence.tokens);
  const closings = new Map(passages.map(({ block, sentence }) => [block, sentence.tokens]));
  const named = new Map<Shape, Set<string>>();
  const shapeOf = (target: Target): Shape | undefined =>
    target === 'reply' ? reply : typeof target === 'object' ? target.shape : undefined;

  /** Under "Intro" or "For each entry:", a length is that of the part. */
  const underPart = ({ parent }: Block): boolean => {
    const lead = parent && (closings.get(parent) ?? []);
    if (!parent || !lead) return false;
    if (has(lead, 'each', 'section')) return true;
    return (
      !targets.asksForFile(parent) &&
      (has(lead, 'part', 'program', 'inputLabel') ||
        lead.some(({ kind }) => kind === 'path') ||
        (parent.kind === 'item' && underPart(parent)))
    );
  };

  passages.forEach((passage, index) => {
    const { block, sentence, last } = passage;
    const before = passages[index - 1];
    const setting: Setting = { deliverables, targets, passage, previous: before?.block === block ? before : undefined };

    const asks = passage.clauses.some((clause) => targets.filesOf(clause).length > 0);
    if (!asks && underPart(block) && !has(sentence.tokens, 'whole', 'reply')) return;

    for (const { rule, target, text } of lengthsOf(setting)) {
      shapeOf(target)?.lengths.push(rule);
      if (target === 'unclear')
        doubts.push({ message: `It is not clear which file "${text}" is said of, so it binds none.`, line: rule.line });
    }

    const list = last ? block.items.map((item) => openings.get(item) ?? []) : [];
    const outline = outlineOf(sentence.tokens, list);
    const target = outline && ownerOfOutline(outline, setting);
    if (!outline || !target || (typeof target === 'object' && !isDocument(target.path))) return;
    const shape = shapeOf(target);
    if (!shape)
      doubts.push({
        message: 'It is not clear which file these sections belong to, so they bind none.',
        line: sentence.line,
      });
    else if (outline.unclear)
      doubts.push({
        message: 'These sections are described rather than named, so no heading is required.',
        line: sentence.line,
      });
    if (!shape) return;
    const seen = named.get(shape) ?? new Set();
    named.set(shape, seen);
    for (const section of outline.sections) {
      if (!seen.has(section.name.toLowerCase())) shape.sections.push(section);
      seen.add(section.name.toLowerCase());
    }
    // "Add two sections" does not say how many there are in all.
    if (outline.sectionCount && !has(outline.frame, 'add')) shape.sectionCount ??= outline.sectionCount;
  });
  return { reply, doubts };
}
