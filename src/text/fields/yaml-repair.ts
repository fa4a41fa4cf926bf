import { repairValue, type ValueContext } from './yaml-value.js';

const DASHES = /^ *(?:-[ \t]+){0,20}/;
const KEY =
  /^("(?:[^"\\]|\\.){0,200}"|'(?:[^']|''){0,200}'|[^\s"'[\]{}#&*!|>%@`,?:](?:[^:#]|:(?=\S)|(?<=\S)#){0,200}?) ?:(?:[ \t]+|$)/;
const CRAMPED_KEY = /^([A-Za-z_][\w-]+)(?:：[ \t]*|:(?![/\\\s]|$))/;
const BLOCK_HEADER = /^(?:[&!]\S+ +){0,2}[|>][+-]?\d?[+-]?(?:[ \t]+#.*|[ \t]*)$/;
const ANCHOR = /^&([\w.-]+)(?:[ \t]+|$)/;

/**
 * Rewrites what people write for YAML into YAML that means the same, line for line. It runs before every parse, since
 * some slips (`{{name}}`, `"docs\new.md"`) are valid YAML with another meaning.
 */
export function repairYaml(text: string, titleMayBeList = false): string {
  const lines = text.split('\n');
  const repaired: string[] = [];
  const context: ValueContext = { key: '', anchors: new Set(), titleMayBeList };
  for (let at = 0; at < lines.length;) {
    const { head, value, column } = splitLine(untab(lines[at++] ?? ''), context);
    if (!value || value.startsWith('#')) {
      repaired.push(head + value);
      continue;
    }
    const end = endOfValue(lines, at, column, /^[[{]/.test(value));
    const more = lines.slice(at, end);
    at = end;
    // `>5` with nothing under it is a bound, not the header of a block.
    if (BLOCK_HEADER.test(value) && (more.length > 0 || !/\d/.test(value))) {
      repaired.push([head + value, ...more.map((line) => (line.startsWith('\t') ? untab(line) : line))].join('\n'));
    } else {
      repaired.push(head + repairValue([value, ...more.map(untab)].join('\n'), context));
    }
  }
  return repaired.join('\n');
}

const untab = (line: string): string =>
  line.replace(/^[ \t\u00A0\u3000]+/, (indent) => indent.replace(/[\t\u3000]/g, '  ').replaceAll('\u00A0', ' '));

/** Splits a line into its value and what precedes it. Lines indented beyond `column` continue the value. */
function splitLine(line: string, context: ValueContext): { head: string; value: string; column: number } {
  if (line === '') return { head: '', value: '', column: 0 };
  const dashes = DASHES.exec(line)?.[0] ?? '';
  let head = dashes.replaceAll('\t', ' ');
  let value = line.slice(dashes.length);
  let column = head.lastIndexOf('-');
  const cramped = head === '' ? CRAMPED_KEY.exec(value) : null;
  const spaced = KEY.exec(value);
  const key = cramped && (!spaced || cramped[0].includes('：')) ? cramped : spaced;
  if (key) {
    column = head.length;
    context.key = key[1] ?? '';
    head += key === cramped ? `${context.key}: ` : key[0];
    value = value.slice(key[0].length);
  } else if (column < 0) {
    // A value on a line of its own: only a list or a quotation is unmistakably one.
    if (!/^["[{]/.test(value)) return { head: line, value: '', column };
    column = head.length - 1;
  }
  const anchor = ANCHOR.exec(value);
  if (!anchor) return { head, value, column };
  context.anchors.add(anchor[1] ?? '');
  return key
    ? { head: head + anchor[0], value: value.slice(anchor[0].length), column }
    : { head: line, value: '', column };
}

function endOfValue(lines: string[], from: number, column: number, isFlow: boolean): number {
  let end = from;
  for (let at = from; at < lines.length; at++) {
    const line = untab(lines[at] ?? '');
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    if (indent <= column && !(isFlow && /[\]}]/.test(line.charAt(indent)))) break;
    end = at + 1;
  }
  return end;
}
