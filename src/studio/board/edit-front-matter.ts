import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../util/errors.js';
import { foldKey, normalText } from '../../util/words.js';
import { splitFrontMatter } from '../../text/front-matter.js';
import { findFrontMatter } from '../../text/front-matter-block.js';
import { lineAt, type Fields } from '../../text/parsed.js';
import { toYaml } from '../files.js';

/** Keys to set, or to remove if given no value. */
export type KeyChanges = Record<string, string | undefined>;

const ENTRY = /^(\s*)(["']?)([^\s"':：#][^"':：]*?)\2(\s*[:：][ \t]*)(.*)$/;
/** A value, and the spaces and comment after it. */
const VALUE = /^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(?!#).*?)?((?:^|[ \t]+)#.*|[ \t]*)$/;

const indentOf = (line: string): number => line.search(/\S/);
const isContent = (line: string): boolean => !/^\s*(#|$)/.test(line);

/** The file's lines with their ends, and the indexes of the first line of the front matter and of its closing fence. */
function linesOf(raw: string): { lines: string[]; first: number; fence: number } | undefined {
  const text = normalText(raw);
  const block = findFrontMatter(text);
  if (!block?.close) return undefined;
  const lines = raw.split(/(?<=\n|\r(?!\n))/);
  return { lines, first: lineAt(text, block.start) - 1, fence: lineAt(text, block.close.start) - 1 };
}

/** Splits a file into front matter and body, byte for byte. */
export function splitRaw(raw: string): [head: string, body: string] {
  const { lines = [raw], fence = -1 } = linesOf(raw) ?? {};
  return [lines.slice(0, fence + 1).join(''), lines.slice(fence + 1).join('')];
}

function setKey(block: string[], key: string, value: string | undefined, ending: string): string[] {
  const indent = /^\s*/.exec(block.find(isContent) ?? '')?.[0] ?? '';
  const scalar = value === undefined ? undefined : toYaml(value).trimEnd();
  const result: string[] = [];
  let isFound = false;
  for (let at = 0; at < block.length; at++) {
    const line = block[at] ?? '';
    const bare = line.replace(/[\r\n]+$/, '');
    const [, lead, , name = '', , rest = ''] = ENTRY.exec(bare) ?? [];
    if (lead !== indent || foldKey(name) !== foldKey(key)) {
      result.push(line);
      continue;
    }
    isFound = true;
    // The old value may run on over further lines.
    for (let next = at + 1; next < block.length; next++) {
      const more = block[next] ?? '';
      if (!isContent(more)) continue;
      if (indentOf(more) <= indent.length && !/^\s*- /.test(more)) break;
      at = next;
    }
    if (scalar === undefined) continue;
    const [head, comment = ''] = [bare.slice(0, bare.length - rest.length), VALUE.exec(rest)?.[2]];
    result.push(`${head.replace(/:$/, ': ')}${scalar}${comment.replace(/^#/, ' #')}${line.slice(bare.length)}`);
  }
  return isFound || scalar === undefined ? result : [...result, `${indent}${key}: ${scalar}${ending}`];
}

function fieldsOf(raw: string): Fields | undefined {
  const parsed = splitFrontMatter(normalText(raw), { lenient: true });
  return parsed.ok
    ? Object.fromEntries(Object.entries(parsed.fields).map(([key, value]) => [foldKey(key), value]))
    : undefined;
}

/** The file with some keys of its front matter changed, each to one line of text, and every other byte as it was. */
export function withKeys(raw: string, changes: KeyChanges): string {
  const { lines = [], first = 0, fence = 0 } = linesOf(raw) ?? {};
  const ending = /[\r\n]+$/.exec(lines[first - 1] ?? '')?.[0] ?? '\n';
  const expected = new Map(Object.entries(fieldsOf(raw) ?? {}));
  let block = lines.slice(first, fence);
  for (const [key, value] of Object.entries(changes)) {
    block = setKey(block, key, value, ending);
    if (value === undefined) expected.delete(foldKey(key));
    else expected.set(foldKey(key), value);
  }
  const edited = [...lines.slice(0, first), ...block, ...lines.slice(fence)].join('');
  if (!isDeepStrictEqual(fieldsOf(edited), Object.fromEntries(expected)))
    throw new Refusal('Its front matter cannot be edited in place. Write each key on a line of its own.');
  return edited;
}
