import { readHeadings } from './lines.js';

/**
 * The latest section of a log whose heading names this id. Ids start again with each run, so the search goes back
 * only until one repeats.
 */
export function logEntryFor(log: string, id: string): { body: string; line: number } | undefined {
  const shape = id.replace(/[^\p{L}\p{N}]/gu, '.').replace(/\d+/g, '\\d+');
  const anyId = new RegExp(`(?<![\\p{L}\\p{N}-])${shape}(?![\\p{L}\\p{N}]|-\\d)`, 'giu');
  const headings = readHeadings(log, 1);
  const seen = new Set<string>();
  let latest: string[] = [];
  for (const [nth, { text, level, line }] of [...headings.entries()].reverse()) {
    const ids = text.toLowerCase().match(anyId);
    if (!ids) continue;
    if (ids.some((one) => seen.has(one) && !latest.includes(one))) return undefined;
    if (ids.includes(id.toLowerCase())) {
      const next = headings.find((other, at) => at > nth && other.level <= level);
      return {
        body: log
          .split('\n')
          .slice(line, next && next.line - 1)
          .join('\n'),
        line: line + 1,
      };
    }
    for (const one of ids) seen.add(one);
    latest = ids;
  }
  return undefined;
}
