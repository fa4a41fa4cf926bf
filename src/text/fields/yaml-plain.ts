const KEY = /^([A-Za-z_][\w-]{0,100}):(?: |$)/;
const PLAIN = /^ *(?:"([^"\\]*)"|'([^']*)'|([A-Za-z\d][^#:]*(?::[^\s#:][^#:]*){0,3}))$/;
const LONGEST_LINE = 500;

/**
 * Sets aside the `key: value` lines that can mean only one thing, which are most of most front matter and which the
 * parser is slow over. `entries` has every top-level key in order; a key with no value there is left in `rest`.
 * Gives nothing unless the text is an ordinary block of distinct keys.
 */
export function setAsidePlainLines(
  text: string,
): { entries: Map<string, string | undefined>; rest: string } | undefined {
  const entries = new Map<string, string | undefined>();
  const lines = text.split('\n');
  let rest = '';
  for (const [at, line] of lines.entries()) {
    const [head, key] = KEY.exec(line) ?? [];
    const isLast = at === lines.length - 1;
    let value: string | undefined;
    if (head && key) {
      if (entries.has(key)) return undefined;
      const next = lines[at + 1] ?? '';
      const isWhole = KEY.test(next) || (next === '' && at + 2 >= lines.length);
      if (isWhole && line.length <= LONGEST_LINE) value = plainValue(line.slice(head.length));
      entries.set(key, value);
    } else if (entries.size === 0 || !/^(?: |- |$)/.test(line)) return undefined;
    if (value === undefined) rest += isLast ? line : `${line}\n`;
  }
  return { entries, rest };
}

function plainValue(text: string): string | undefined {
  const [, double, single, bare] = PLAIN.exec(text) ?? [];
  return bare === undefined || /^null$|\s$/i.test(bare) ? (double ?? single) : bare;
}
