import type { Remark } from '../../model/requirements.js';
import { type ProseBlock, blocksOf } from './blocks.js';
import type { Passage } from './walk.js';

/** In characters. Code blocks and comments do not count, and real briefs stay far below both. */
const LONGEST_BLOCK = 20_000;
const MOST_PROSE = 100_000;
const MOST_LINES = 20_000;
const TOO_LONG = 'The brief is too long to read from here on.';

const sizeOf = ({ text, cells = [] }: ProseBlock): number =>
  cells.reduce((size, cell) => size + cell.text.length, text.length + 1);

/** Cuts the text down to what is read, which bounds the work that any brief can cause. */
export function withinLimits(body: string, firstLine: number): { blocks: ProseBlock[]; doubts: Remark[] } {
  const lines = body.split('\n', MOST_LINES + 1);
  const all = blocksOf(lines.slice(0, MOST_LINES).join('\n'), firstLine);
  const doubts: Remark[] = [];
  let size = 0;
  for (const [index, block] of all.entries()) {
    if (size > MOST_PROSE) {
      doubts.push({ message: TOO_LONG, line: block.line });
      return { blocks: all.slice(0, index), doubts };
    }
    if (block.text.length > LONGEST_BLOCK) {
      doubts.push({ message: 'This paragraph is too long to read to its end.', line: block.line });
      // A sentence that is cut may lose its "if", so it is dropped whole.
      const kept = block.text.slice(0, LONGEST_BLOCK);
      block.text = kept.slice(0, Math.max(...['. ', '.\n', '。'].map((stop) => kept.lastIndexOf(stop))) + 1);
    }
    size += sizeOf(block);
  }
  if (lines.length > MOST_LINES) doubts.push({ message: TOO_LONG, line: firstLine + MOST_LINES });
  return { blocks: all, doubts };
}

export const unreadSentences = (passages: Passage[]): Remark[] =>
  passages.flatMap(({ sentence: { unread } }) =>
    unread
      ? [{ message: `${unread.text} is in a sentence too long to read, so it is not required.`, line: unread.line }]
      : [],
  );
