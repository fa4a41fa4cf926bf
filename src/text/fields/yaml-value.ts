import { isWindowsPath } from './windows-path.js';

export interface ValueContext {
  /** The nearest key at or above the value. */
  key: string;
  anchors: Set<string>;
  titleMayBeList: boolean;
}

const FREE_TEXT_KEY = /^(?:title|subject|summary|description|reason)$/i;
const RESERVED_START = /^(?:[@`%*&|>,\]}]|!(?!!)|[-?](?:\s|$)|\{\{)/;
const INDENTED_KEY_OR_ITEM = /\n *(?:[\w-]+:|-)(?: |\n|$)/;
const UNKNOWN_ESCAPE = /\\(?:[0abtnvfre "/\\N_LP\t\n]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(\\)/g;

/** Quotes a value, given with its continuation lines, if YAML would refuse or misread it. */
export function repairValue(value: string, context: ValueContext): string {
  if (value.startsWith('{{')) return quoteText(value);
  const isFlow = /^[[{]/.test(value);
  if (!isFlow && !/^["']/.test(value)) return needsQuotes(withoutComment(value), context) ? quoteText(value) : value;

  const isFreeText = FREE_TEXT_KEY.test(context.key) && !value.includes('\n');
  if (!context.titleMayBeList && /^title$/i.test(context.key) && /^\[[^\]]/.test(value)) return quoteText(value);
  const read = isFlow ? readFlow(value, context) : readQuoted(value, 0, context);
  // Elsewhere an unclosed bracket or quote is a file cut short, and `"a", "b"` is a list gone wrong: both stay errors.
  if (!read) return isFreeText ? quoteText(value) : value;
  const rest = value.slice(read.end);
  if (/^\s*$|^\s+#|^\s*\n/.test(rest)) return read.text + rest;
  return isFreeText || !/^\s*[,\]}:]/.test(rest) ? quoteText(value, read.end) : value;
}

function needsQuotes(text: string, { anchors }: ValueContext): boolean {
  if (text.startsWith('*') && anchors.has(text.slice(1))) return false;
  return RESERVED_START.test(text) || /:(?:\s|$)/.test(text);
}

function withoutComment(value: string, from = 0): string {
  const comment = value.slice(from).search(/\s#/);
  return (comment < 0 ? value : value.slice(0, from + comment)).trimEnd();
}

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function quoteText(value: string, commentsFrom = 0): string {
  const text = withoutComment(value, commentsFrom);
  // A key that is indented by mistake must not vanish into the text above it.
  return INDENTED_KEY_OR_ITEM.test(text) ? value : quote(text) + value.slice(text.length);
}

interface Read {
  text: string;
  end: number;
}

function readQuoted(value: string, start: number, { key }: ValueContext): Read | undefined {
  const mark = value.charAt(start);
  const next = value.indexOf(mark, start + 1);
  if (next < 0) return undefined;
  const inner = value.slice(start + 1, next);
  if (mark === '"' && isWindowsPath(inner, key) && /^ *(?:[,\]}#\n]|$)/.test(value.slice(next + 1, next + 80))) {
    return { text: quote(inner), end: next + 1 };
  }
  for (let at = start + 1; at < value.length; at++) {
    if (mark === '"' ? value[at] === '\\' : value.startsWith("''", at)) at++;
    else if (value[at] === mark) {
      const text = value.slice(start, at + 1);
      return { text: mark === '"' ? keepUnknownEscapes(text) : text, end: at + 1 };
    }
  }
  return undefined;
}

const keepUnknownEscapes = (text: string): string =>
  text.replace(UNKNOWN_ESCAPE, (escape, unknown) => (unknown ? '\\\\' : escape));

/** Reads `[...]` or `{...}` up to its closing bracket, repairing each item. */
function readFlow(value: string, outer: ValueContext): Read | undefined {
  const context = { ...outer };
  let [text, depth] = ['', 0];
  for (let at = 0; at < value.length;) {
    const char = value.charAt(at);
    let read: Read | undefined = { text: char, end: at + 1 };
    if (char === '[' || (char === '{' && value[at + 1] !== '{')) depth++;
    else if (char === ']' || char === '}') depth--;
    else if (char === '"' || char === "'") read = readQuoted(value, at, context);
    else if (char === '#' || char === '&') read = readMatch(char === '#' ? /[^\n]+/y : /[^\s,\]}]+/y, value, at);
    else if (!isSeparator(value, at)) read = readPlain(value, at, context);
    if (!read) return undefined;
    if (char === '&') context.anchors.add(read.text.slice(1));
    text += read.text;
    at = read.end;
    if (depth === 0) return { text, end: at };
  }
  return undefined;
}

/** A colon separates a key from its value only before a space or bracket, or straight after a quoted key. */
const isSeparator = (value: string, at: number): boolean =>
  /^(?:[\s,]|:[\s,[\]{}])/.test(value.slice(at, at + 2)) || /^["']:/.test(value.slice(at - 1, at + 1));

function readMatch(pattern: RegExp, value: string, start: number): Read {
  pattern.lastIndex = start;
  const text = pattern.exec(value)?.[0] ?? value.charAt(start);
  return { text, end: start + text.length };
}

/** An unquoted item, which may hold brackets of its own: `app/[id]/page.tsx`, `src/*.{js,ts}`. */
function readPlain(value: string, start: number, context: ValueContext): Read {
  let [end, depth] = [start, 0];
  for (; end < value.length; end++) {
    const char = value.charAt(end);
    if (char === '[' || char === '{') depth++;
    else if (depth > 0) depth -= char === ']' || char === '}' ? 1 : 0;
    else if (',]}'.includes(char) || /^(?::[\s,\]}[{]|\s#)/.test(value.slice(end, end + 2))) break;
  }
  const text = value.slice(start, end).trimEnd();
  if (value[end] === ':') context.key = text;
  const unsafe = needsQuotes(text, context) || /[[{]/.test(text);
  return { text: unsafe ? quote(text) : text, end: start + Math.max(text.length, 1) };
}
