import type { LengthUnit } from '../model/requirements.js';
import { countChars, countWords } from './count.js';
import { isProse } from './file-kind.js';
import { withoutFrontMatter } from './front-matter-block.js';
import { scanLines, type MarkdownLine } from './lines.js';
import { visibleText, withoutMarkers } from './markup.js';

const COUNTERS: Record<LengthUnit, (text: string) => number> = {
  words: countWords,
  chars: countChars,
  lines: countLines,
};

/** The length of a file. In Markdown, front matter, comments, link targets and markup do not count. */
export function measure(text: string, unit: LengthUnit, path: string): number {
  const count = COUNTERS[unit];
  if (!isProse(path)) return count(text);
  let total = 0;
  for (const line of scanLines(withoutFrontMatter(text))) {
    if (unit !== 'lines') total += count(readable(line));
    else if (line.kind !== 'blank' && /\S/.test(line.kind === 'heading' ? line.raw : line.text)) total++;
  }
  return total;
}

function readable({ kind, text }: MarkdownLine): string {
  if (kind === 'code') return text;
  if (kind === 'heading') return visibleText(text);
  return kind === 'text' ? visibleText(withoutMarkers(text)) : '';
}

function countLines(text: string): number {
  const line = /\S[^\n]*/g;
  let lines = 0;
  while (line.test(text)) lines++;
  return lines;
}
