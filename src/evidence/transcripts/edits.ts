import { normalText } from '../../util/words.js';
import type { ToolChange } from '../../model/launch.js';
import { statusReader } from '../../model/status.js';
import { findFrontMatter, withoutFrontMatter } from '../../text/front-matter-block.js';

// Tells a change to an item's fields from a change to its body. An unclear change is never classed as `body`.

type ChangeDetail = Omit<ToolChange, 'path'> | undefined;

const HEAD = 4000;
const STATUS_LINE = /^[\s>*_-]*status[*_]*\s*[:：]/i;
const KEY_LINE = /^\s*(?:- )?[a-z_][\w-]*:(?:\s|$)/;
const LIST_VALUE = /^\s*- (?:\S+|'[^']*'|"[^"]*")$/;
const ADDRESS_LINE = /^(?:to|assignee):(.*(?:\n[ \t]*- .*)*)/im;
const readStatus = statusReader();

export const isItemLike = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

const linesOf = (text: string): string[] =>
  normalText(text)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);

function namesIn(fields: string): string[] | undefined {
  const names = ADDRESS_LINE.exec(fields)?.[1]
    ?.split(/,|\n[ \t]*- /)
    .map((name) => name.replace(/\s#.*|["'@[\]]/g, '').trim())
    .filter((name) => name !== '' && name.length <= 60);
  return names?.slice(0, 10);
}

/** An item's addressees. Undefined if the text does not open with front matter. */
export function addresseesIn(text: string): string[] | undefined {
  const head = normalText(text.slice(0, HEAD));
  const block = findFrontMatter(head);
  return block && (namesIn(head.slice(block.start, block.close?.start)) ?? (block.close && []));
}

function bodyOf(text: string): string {
  return linesOf(withoutFrontMatter(normalText(text)))
    .filter((line) => !STATUS_LINE.test(line))
    .join('\n');
}

/** Classifies a change from the whole text before and after. Undefined if they are the same. */
export function compareFiles(path: string, before: string, after: string): ChangeDetail {
  if (before === after) return undefined;
  if (!isItemLike(path)) return { kind: 'edited' };
  const addressees = addresseesIn(before);
  const readdressed = String(addressees) !== String(addresseesIn(after));
  return { kind: bodyOf(before) === bodyOf(after) ? 'fields' : 'body', addressees, readdressed };
}

/** Classifies a change from the lines around it, before and after. Undefined if they are the same. */
export function compareParts(path: string, before: string, after: string): ChangeDetail {
  if (before === after) return undefined;
  if (!isItemLike(path)) return { kind: 'edited' };
  if ([before, after].every((text) => findFrontMatter(normalText(text))?.close))
    return compareFiles(path, before, after);
  const [old, fresh] = [new Set(linesOf(before)), new Set(linesOf(after))];
  const changed = [...[...old].filter((line) => !fresh.has(line)), ...[...fresh].filter((line) => !old.has(line))];
  const addressees = namesIn(normalText(before));
  const readdressed = String(addressees) !== String(namesIn(normalText(after)));
  const hasKeys = [...old, ...fresh].some((line) => KEY_LINE.test(line));
  const isField = (line: string): boolean =>
    KEY_LINE.test(line) ||
    STATUS_LINE.test(line) ||
    readStatus(line) !== undefined ||
    line === '---' ||
    (hasKeys && (LIST_VALUE.test(line) || /^\s/.test(line)));
  if (changed.length === 0) return { kind: 'edited' };
  if (changed.every(isField)) return { kind: 'fields', addressees, readdressed };
  // A word or two out of one line could be a field's value as well.
  const isFragment = old.size === 1 && fresh.size === 1 && changed.every((line) => line.split(' ').length <= 2);
  return isFragment ? { kind: 'edited', readdressed: true } : { kind: 'body', addressees, readdressed };
}

/** Classifies a change from diff lines, each starting with a space, a minus or a plus. */
export function compareDiff(path: string, lines: readonly string[]): ChangeDetail {
  const side = (sign: string): string =>
    lines
      .filter((line) => line.startsWith(' ') || line.startsWith(sign))
      .map((line) => `${line.slice(1)}\n`)
      .join('');
  return compareParts(path, side('-'), side('+'));
}

/** The changes that an `apply_patch` envelope asks for. */
export function changesInPatch(patch: string): ToolChange[] {
  const sections = normalText(patch).split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m);
  return sections.slice(1).flatMap((section): ToolChange[] => {
    const [header = '', ...lines] = section.split('\n');
    const path = header.slice(header.indexOf(':') + 1).trim();
    if (header.startsWith('Add')) return [{ path, kind: 'created' }];
    if (header.startsWith('Delete')) return [{ path, kind: 'removed' }];
    const detail = compareDiff(path, lines);
    const target = /^\*\*\* Move to: (.+)/.exec(lines[0] ?? '')?.[1]?.trim();
    return [
      ...(target === undefined ? [] : [{ path, kind: 'moved' } as const]),
      ...(detail ? [{ path: target ?? path, ...detail }] : []),
    ];
  });
}
