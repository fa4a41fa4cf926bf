import { type LengthRule, type Remark, type Shape, noShape } from '../../../model/requirements.js';
import type { ProseBlock } from '../blocks.js';
import type { AskedFiles } from '../deliverables.js';
import type { Clause } from '../grammar/clause.js';
import { type Token, has, spell } from '../token.js';
import type { Passage } from '../walk.js';
import { type LengthContext, ownerOfLength } from './length-owner.js';
import { lengthsIn } from './lengths.js';
import { ownerOfSections } from './sections-owner.js';
import { type SectionList, sectionListOf } from './sections.js';
import { type ShapeTarget, ShapeTargets } from './targets.js';

const UNOWNED_SECTIONS = 'It is not clear which file these sections belong to, so they bind none.';
const UNNAMED_SECTIONS = 'These sections are described rather than named, so no heading is required.';

/** Each clause's words, after those of a label that leads to it: "Intro: 100 words". */
function withLabels(clauses: Clause[]): { clause: Clause; tokens: Token[] }[] {
  let label: Token[] = [];
  let owner: Clause | undefined;
  return clauses.map((clause) => {
    const words = clause.tokens.filter(({ kind }) => kind !== 'slot');
    const tokens = [...label, ...words];
    // "docs/a.md: 500 words" goes on from the file.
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

function lengthsOf(context: LengthContext): { rule: LengthRule; target: ShapeTarget; text: string }[] {
  return withLabels(context.passage.clauses).flatMap(({ clause, tokens }) => {
    context.targets.pass(context.passage.block, clause);
    if (clause.hedge && (clause.hedge !== 'negated' || clause.mentions.length > 0 || context.passage.hedge)) return [];
    const flat = tokens.flatMap((token) => token.inner ?? token);
    return lengthsIn(flat).map((length) => {
      const aside = tokens.findIndex((token) => token.inner?.includes(flat[length.start] as Token));
      const host = tokens[aside - 1];
      const target = ownerOfLength(clause, flat, length, context);
      const own = host?.kind === 'path' ? context.deliverables.named(host) : undefined;
      return {
        rule: length.rule,
        target: host?.kind === 'path' ? target && own : target,
        text: spell(flat.slice(length.start, length.end)),
      };
    });
  });
}

/** Adds one sentence's sections to those that a file already has. `seen` holds the names of those. */
function addSections(shape: Shape, { sections, sectionCount, frame }: SectionList, seen: Set<string>): void {
  const before = shape.sections.length;
  for (const section of sections) {
    if (!seen.has(section.name.toLowerCase())) shape.sections.push(section);
    seen.add(section.name.toLowerCase());
  }
  // A count is compared only with its own list: "Also add a Risks section" does not contradict it.
  const added = shape.sections.length - before;
  if (added === 1 || (added > 0 && before > 0)) delete shape.sectionCount;
  if (sectionCount && before === 0 && !has(frame, 'add')) shape.sectionCount ??= sectionCount;
}

/** Assigns each length and list of sections to its file, and returns those that apply to the reply. */
export function bindShapes(passages: Passage[], deliverables: AskedFiles): { reply: Shape; doubts: Remark[] } {
  const reply = noShape();
  const doubts: Remark[] = [];
  const targets = new ShapeTargets(deliverables, passages);
  const openings = new Map<ProseBlock, Token[]>();
  for (const { block, sentence } of passages) if (!openings.has(block)) openings.set(block, sentence.tokens);
  const closings = new Map(passages.map(({ block, sentence }) => [block, sentence.tokens]));
  const named = new Map<Shape, Set<string>>();
  const shapeOf = (target: ShapeTarget): Shape | undefined =>
    target === 'reply' ? reply : typeof target === 'object' ? target.shape : undefined;

  /** Under "Intro" or "For each entry:", a length is that of the part. */
  const underPart = ({ parent }: ProseBlock): boolean => {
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
    const context: LengthContext = {
      deliverables,
      targets,
      passage,
      previous: before?.block === block ? before : undefined,
    };

    const asks = passage.clauses.some((clause) => targets.filesOf(clause).length > 0);
    if (!asks && underPart(block) && !has(sentence.tokens, 'whole', 'reply')) return;

    for (const { rule, target, text } of lengthsOf(context)) {
      shapeOf(target)?.lengths.push(rule);
      if (target === 'unclear')
        doubts.push({ message: `It is not clear which file "${text}" is said of, so it binds none.`, line: rule.line });
    }

    const list = last ? block.items.map((item) => openings.get(item) ?? []) : [];
    const sectionList = sectionListOf(sentence.tokens, list);
    const target = sectionList && ownerOfSections(sectionList, context);
    if (!sectionList || !target) return;
    const shape = shapeOf(target);
    if (!shape || sectionList.unclear)
      doubts.push({ message: shape ? UNNAMED_SECTIONS : UNOWNED_SECTIONS, line: sentence.line });
    if (!shape) return;
    const seen = named.get(shape) ?? new Set();
    named.set(shape, seen);
    addSections(shape, sectionList, seen);
  });
  return { reply, doubts };
}
