import type { Outcome } from '../model/verdict.js';
import { formatTime } from '../util/time.js';
import { outcomeText, type Block, type Inline, type Item, type Tone } from './blocks.js';

// What a unit's page is made of. `partBlocks` renders a part for the terminal and Markdown; the dashboard has its own markup.

/** A piece of a line. The dashboard makes a link of an agent or a unit, a badge of an outcome, and a mark of `seen`. */
export type Span =
  | Inline
  | { agent: string }
  | { unit: string }
  | { outcome: Outcome }
  | { time: string }
  | { seen: boolean; text: string };

export type Line = Span | Span[];

/** A name and its values. With no values it is left out. */
export type Fact = [name: string, ...values: Line[]];

export interface FindingPart {
  code: string;
  urgency: { text: string; tone: Tone };
  message: string;
  facts: Fact[];
}

export interface TimelineEvent {
  at: string;
  what: Line;
  details?: string[];
}

export type Part =
  | { paragraphs: Line[] }
  | { list: Line[] }
  | { facts: Fact[] }
  | { preformatted: string[] }
  | { findings: FindingPart[] }
  | { timeline: TimelineEvent[] }
  | { table: Line[][]; columns: string[] }
  /** A table with several lines to a cell, which is too wide for a terminal and is a list there. */
  | { wideTable: Line[][][]; columns: string[] };

export const spansOf = (line: Line): Span[] => (Array.isArray(line) ? line : [line]);

function inlineOf(span: Span): Inline {
  if (typeof span === 'string') return span;
  if ('agent' in span) return span.agent;
  if ('unit' in span) return span.unit;
  if ('outcome' in span) return outcomeText(span.outcome);
  if ('time' in span) return formatTime(span.time);
  return 'seen' in span ? span.text : span;
}

export const lineText = (line: Line): Inline[] => spansOf(line).map(inlineOf);

const cellText = (lines: Line[], between: string): Inline[] =>
  lines.flatMap((line, index) => [index > 0 ? between : '', ...lineText(line)]);

const factTexts = (facts: Fact[]): Inline[][] =>
  facts.flatMap(([name, ...values]) => values.map((value) => [`${name}: `, ...lineText(value)]));

export const findingItem = ({ code, urgency, message, facts }: FindingPart): Item => ({
  text: [{ text: code, tone: urgency.tone }, ` (${urgency.text}) ${message}`],
  details: factTexts(facts),
});

export function partBlocks(part: Part): Block[] {
  const list = (items: Item[]): Block[] => [{ list: items }];
  if ('paragraphs' in part) return part.paragraphs.map((line) => ({ paragraph: lineText(line) }));
  if ('list' in part) return list(part.list.map((line) => ({ text: lineText(line) })));
  if ('facts' in part) return list(factTexts(part.facts).map((text) => ({ text })));
  if ('preformatted' in part) return [part];
  if ('findings' in part) return list(part.findings.map(findingItem));
  if ('table' in part) return [{ columns: part.columns, rows: part.table.map((row) => row.map(lineText)) }];
  if ('timeline' in part)
    return list(
      part.timeline.map(({ at, what, details }) => ({ text: [`${formatTime(at)}: `, ...lineText(what)], details })),
    );
  return list(
    part.wideTable.map(([first = [], ...rest]) => ({
      text: cellText(first, ', '),
      details: rest.map((cell, index) => [`${part.columns[index + 1] ?? ''}: `, ...cellText(cell, '; ')]),
    })),
  );
}
