import { readSync } from 'node:fs';
import { yieldIfBusy } from '../../util/yield.js';

const CHUNK = 1 << 18;
const LONGEST_LINE = 16 << 20;
const NEWLINE = 0x0a;

/**
 * Gives `visit` each whole line between two offsets, or nothing for one over the limit, until it returns false.
 * Returns the offset after the last of them, and the text that follows it with no line end.
 */
export async function readLines(
  file: number,
  { from, to, onChunk }: { from: number; to: number; onChunk: (bytes: number) => void },
  visit: (line: string | undefined) => boolean,
): Promise<{ offset: number; rest?: string }> {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK, Math.max(to - from, 0)));
  let carried: Buffer[] = [];
  let [offset, position] = [from, from];

  while (position < to) {
    // An async read would cost as much as parsing the chunk.
    const bytesRead = readSync(file, buffer, 0, Math.min(buffer.length, to - position), position);
    if (bytesRead === 0) return { offset };
    const chunk = buffer.subarray(0, bytesRead);
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line =
        position + end - offset > LONGEST_LINE
          ? undefined
          : carried.length === 0
            ? chunk.toString('utf8', start, end)
            : Buffer.concat([...carried, chunk.subarray(start, end)]).toString();
      if (carried.length > 0) carried = [];
      start = end + 1;
      offset = position + start;
      if (!visit(line)) return { offset };
    }
    position += bytesRead;
    if (position - offset > LONGEST_LINE) carried = [];
    else if (start < bytesRead) carried.push(Buffer.from(chunk.subarray(start)));
    onChunk(bytesRead);
    await yieldIfBusy();
  }
  return { offset, rest: Buffer.concat(carried).toString() };
}
