import { foldKey } from '../util/words.js';

const wordsOf = (text: string): string[] => text.split(/[\s,、:=[\]{}()"'`]+/).filter(Boolean);

/** Finds the line on which `text` gives a value of one of `keys`. A value that is spelt otherwise there gets its key's. */
export function lineFinder(text: string, keys: readonly string[]): (value: string) => number | undefined {
  const names = new Set(keys.map((key) => foldKey(key.slice(key.lastIndexOf('.') + 1))));
  const lines = text.split('\n');
  const start = lines.findIndex((line) => names.has(foldKey(wordsOf(line)[0] ?? '')));
  const firstLines = new Map<string, number>();
  for (let at = lines.length - 1; at >= Math.max(start, 0); at--)
    for (const word of wordsOf(lines[at] ?? '')) firstLines.set(word, at + 1);
  return (value) => firstLines.get(wordsOf(value).at(-1) ?? '') ?? (start < 0 ? undefined : start + 1);
}
