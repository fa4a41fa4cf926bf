import { isMapping } from '../../util/schema.js';
import { shorten, lineAt, refuse, type Fields, type Parsed } from '../parsed.js';
import { isWindowsPath } from './windows-path.js';

const DEEPEST = 100;
/** A fast path: a few keys with plain values, as in most done records, need no repair. */
const FLAT = /^\s*\{(?:\s*"\w{1,40}":\s*(?:"[^"\\\n]{0,500}"|\d{1,9})(?:,(?=\s*")|\s*(?=\}))){0,12}\}\s*$/;

const hasRepeats = (flat: string): boolean =>
  (flat.match(/"\w+":/g) ?? []).some((key, nth, keys) => keys.indexOf(key) < nth);

/** Reads a JSON object, forgiving comments, trailing commas and the backslashes of Windows paths. */
export function parseJson(text: string): Parsed<{ fields: Fields }> {
  if (!text.trim()) return { ok: true, fields: {} };
  const repaired = FLAT.test(text) && !hasRepeats(text) ? { ok: true as const, json: text, repeats: [] } : repair(text);
  if (!repaired.ok) return repaired;
  let value: unknown;
  try {
    value = JSON.parse(repaired.json);
  } catch (error) {
    return refuse(describe(error, repaired.json));
  }
  if (!isMapping(value)) return refuse('it is not a JSON object of keys and values');
  const clash = repaired.repeats.find(({ first, second }) => !sameJson(repaired.json, first, second));
  if (!clash) return { ok: true, fields: value };
  const line = lineAt(repaired.json, clash.second.start);
  return refuse(`the key "${shorten(clash.key, 60)}" is given twice with different values (line ${line})`);
}

interface Span {
  start: number;
  end: number;
}
interface Repeat {
  key: string;
  first: Span;
  second: Span;
}
interface Container {
  values: Map<string, Span>;
  open?: Span;
}

/** Repairs JSON in one pass, keeping every line break. Also lists repeated keys, which JSON.parse would drop. */
function repair(text: string): Parsed<{ json: string; repeats: Repeat[] }> {
  const token = /"[^"\n]*"?|\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|[{}[\]:,]|[^\s"{}[\]:,/]+|\s+|\//y;
  const parts: string[] = [];
  const repeats: Repeat[] = [];
  const containers: Container[] = [];
  let [length, lastString, key, danglingComma] = [0, '', '', -1];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    let part = match[0];
    const container = containers.at(-1);
    if (part.startsWith('"')) {
      const literal = part.length > 1 && part.endsWith('"') && isLiteralPath(part, key, text, token.lastIndex);
      if (!literal && part.includes('\\')) {
        token.lastIndex = endOfString(text, match.index);
        part = text.slice(match.index, token.lastIndex);
      }
      lastString = part.slice(1, -1);
      if (literal) part = JSON.stringify(lastString);
    } else if (/^\/[/*]/.test(part)) {
      part = part.replace(/[^\n]+/g, ' ');
    } else if (part === '{' || part === '[') {
      if (containers.push({ values: new Map() }) > DEEPEST) return refuse(`it is nested over ${DEEPEST} levels deep`);
    } else if (part === ':' && container) {
      key = lastString;
      container.open = { start: length + 1, end: length + 1 };
      const first = container.values.get(key);
      if (first) repeats.push({ key, first, second: container.open });
      container.values.set(key, container.open);
    } else if (part === ',' || part === '}' || part === ']') {
      if (container?.open) container.open.end = length;
      if (part !== ',') containers.pop();
      if (part !== ',' && danglingComma >= 0) parts[danglingComma] = ' ';
    }
    if (part.trim()) danglingComma = part === ',' ? parts.length : -1;
    parts.push(part);
    length += part.length;
  }
  return { ok: true, json: parts.join(''), repeats };
}

/** A path may end in a backslash, so the quote after it closes the string if punctuation follows. */
function isLiteralPath(quoted: string, key: string, text: string, end: number): boolean {
  return isWindowsPath(quoted.slice(1, -1), key) && /^\s*[,\]}]/.test(text.slice(end, end + 80));
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '"') return at + 1;
    if (text[at] === '\\') at++;
  }
  return text.length;
}

function sameJson(json: string, ...spans: Span[]): boolean {
  const [first, second] = spans.map(({ start, end }) => JSON.stringify(JSON.parse(json.slice(start, end))));
  return first === second;
}

function describe(error: unknown, json: string): string {
  const message = error instanceof Error ? error.message : '';
  const position = /at position (\d+)/.exec(message)?.[1];
  if (message.includes('end of JSON') || Number(position) >= json.trimEnd().length) {
    return `its JSON breaks off before the end (line ${lineAt(json, json.trimEnd().length)})`;
  }
  return position ? `it is not valid JSON (line ${lineAt(json, Number(position))})` : 'it is not valid JSON';
}
