import { scanLines } from './lines.js';

/** Every `#`, underlined and HTML heading outside code and comments. */
export function readHeadings(body: string, firstLine: number): { level: number; text: string; line: number }[] {
  const headings = [];
  for (const { kind, level, text, number } of scanLines(body, firstLine)) {
    if (kind === 'heading') headings.push({ level, text, line: number });
  }
  return headings;
}
