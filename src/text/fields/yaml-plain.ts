const KEY = /^([A-Za-z_][\w-]{0,100}):(?: |$)/;
const PLAIN = /^ *(?:"([^"\\]*)"|'([^']*)'|([A-Za-z\d][^#:]*(?::[^\s#:][^#:]*){0,3}|@[\w-]+))$/;
const FLOW_ITEM = /^ ?(?:"[\w @./-]*"|'[\w @./-]*'|[A-Za-z\d][\w ./-]*)$/;
const ITEM = /^ *- (?! )/;
const LONGEST_LINE = 500;

/**
 * Sets aside the keys whose values can mean only one thing, which are most of most front matter and which the parser
 * is slow over: plain text, and lists of it or of flat mappings. `entries` has every top-level key in order; a key with
 * no value there is left in `rest`. Gives nothing unless the text is an ordinary block of distinct keys.
 */
export function setAsidePlainLines(text: string): { entries: Map<string, unknown>; rest: string } | undefined {
  const entries = new Map<string, unknown>();
  const lines = text.split('\n');
  let rest = '';
  for (let at = 0, end = 1; at < lines.length; at = end++) {
    const line = lines[at] ?? '';
    const [head, key] = KEY.exec(line) ?? [];
    if (!head || !key || entries.has(key)) return undefined;
    while (end < lines.length && /^(?: |- |$)/.test(lines[end] ?? '')) end++;
    const below = lines.slice(at + 1, end === lines.length && lines[end - 1] === '' ? -1 : end);
    const written = line.slice(head.length);
    const value = below.length === 0 ? inline(key, written) : written === '' ? list(below) : undefined;
    entries.set(key, value);
    if (value === undefined) rest += lines.slice(at, end).join('\n') + (end < lines.length ? '\n' : '');
  }
  return { entries, rest };
}

function scalar(text: string): string | undefined {
  const [, double, single, bare] = (text.length <= LONGEST_LINE && PLAIN.exec(text)) || [];
  return bare === undefined || /^null$|\s$/i.test(bare) ? (double ?? single) : bare;
}

function inline(key: string, text: string): unknown {
  if (!text.startsWith('[')) return scalar(text);
  if (text === '[]') return [];
  // A title that opens with a bracket is text.
  if (!text.endsWith(']') || text.length > LONGEST_LINE || key.toLowerCase() === 'title') return undefined;
  const items = text
    .slice(1, -1)
    .split(',')
    .map((item) => (FLOW_ITEM.test(item) ? scalar(item) : undefined));
  return items.includes(undefined) ? undefined : items;
}

function list(lines: string[]): unknown[] | undefined {
  const dash = ITEM.exec(lines[0] ?? '')?.[0];
  if (dash === undefined) return undefined;
  const indent = ' '.repeat(dash.length);
  const items: unknown[] = [];
  let mapping: Record<string, unknown> | undefined;
  for (const line of lines) {
    const [opens, text] = [line.startsWith(dash), line.slice(dash.length)];
    const [head = '', key] = KEY.exec(text) ?? [];
    if (!opens && !(mapping && key && line.startsWith(indent))) return undefined;
    const value = key === undefined ? scalar(text) : inline(key, text.slice(head.length));
    if (opens) mapping = key === undefined ? undefined : {};
    if (value === undefined || (mapping && key && key in mapping)) return undefined;
    if (opens) items.push(mapping ?? value);
    if (mapping && key) mapping[key] = value;
  }
  return items;
}
