import { LENGTH_UNITS, noShape, type Remark, type Shape } from '../model/requirements.js';
import { SIGNALS, type Deliverable, type Signal } from '../model/unit.js';
import { truncate, foldKey } from '../util/words.js';
import { parseBounds } from '../text/bounds.js';
import type { ArtifactFields } from './file-schemas.js';

const NO_FILE = /^(|none|n\/a|-|無|无|なし)$/i;
const PLACEHOLDER = /\{\{[^{}]*\}\}|<[^<>]+>|^(tbd|todo)$/i;

const quoted = (value: unknown): string => truncate(JSON.stringify(value), 80);

export const meaningless = (key: string, value: unknown, expected: string): Remark => ({
  message: `The brief gives ${key} as ${quoted(value)}, which means nothing: ${expected}.`,
});

const LINK = /^\[\[([^\]|]+)(?:\|[^\]]*)?\]\]$|^\[[^\]]*\]\(([^()]+)\)$/;
const REMARKED = /^(\S+\.\w+)`?(?:#[\w-]+|::\w.*| ?[(（]([^()]*)[)）]| \(([^()]*)|(?::| [-–—]) (?!.*\.\w+$)(.*))$/;
const NOT_OWED = /^(?:deleted|removed|optional|已?[刪删]除|削除)/i;

/** A path without the link, code marks or remark around it. Nothing, if the remark says that it need not exist. */
function bare(written: string): string[] {
  const [, wiki, target] = LINK.exec(written) ?? [];
  const text = (wiki ?? target ?? written).replace(/^`(.*)`$|^`/, '$1');
  // YAML takes a `#` in a remark for a comment, which leaves its bracket open.
  const [, path = text, aside, unclosed, trailing] = REMARKED.exec(text) ?? [];
  return NOT_OWED.test(aside ?? unclosed ?? trailing ?? '') ? [] : [path];
}

/** An address or a description, such as `PR #12`, which no file could answer to. */
export const isNoPath = (text: string): boolean => /^(?!file:)[a-z][a-z\d+]+:\/\/|^[^\s/\\.*]+\s[^/\\.*]*$/i.test(text);

const LONGEST_NAME = 200;
/** A comma or the like, with what it must not be within: a remark, a link or a glob's alternatives. */
const SEPARATOR = /[(（[{][^()（）[\]{}]{0,200}[)）\]}]|(?<separator>[,;，；、] ?(?:and )?| (?:and|&) )/g;
/** Nothing more of a name can follow these: an extension, a folder's slash, a remark, `Makefile` or `LICENSE`. */
const WHOLE_NAME = /(?:\.[A-Za-z]\w*(?:`? ?[(（][^()]*[)）]|\)|\]\])?|[/*`]|(?:^|\/)(?:[A-Z][a-z]+file|[A-Z_]{5,20}))$/;
/** Nor can these go on with the name before them. */
const NEW_NAME = /^(?:[^\s,]*\/|\.|[A-Z][a-z]+file\b|[A-Z_]{5})/;
/** After a name: a word such as `updated`, a name in the code such as `dueDate`, or several words. */
const REMARK = /^[a-z]+(?:ed|[A-Z]\w*)$|^[^/\\.]* [^/\\.]*$/;

/** `a.md, Makefile` is two names, and `docs/Smith, John.md` is one. */
function namesIn(value: string): string[] {
  const names: string[] = [];
  let from = 0;
  for (const { 0: text, index, groups } of value.matchAll(SEPARATOR)) {
    if (groups?.separator === undefined) continue;
    const name = value.slice(Math.max(from, index - LONGEST_NAME), index).trim();
    const next = index + text.length;
    const isListed =
      /^[,;] $/.test(text) &&
      /^\S+$/.test(name) &&
      (names.length > 0 || NEW_NAME.test(value.slice(next, next + LONGEST_NAME)));
    if (!isListed && !WHOLE_NAME.test(name)) continue;
    names.push(value.slice(from, index).trim());
    from = next;
  }
  return [...names, value.slice(from).trim()];
}

/** The paths in one typed value: usually itself, but `a.md, b.md` is two and `none` is none. */
export function pathsIn(value: string): string[] {
  return namesIn(value)
    .flatMap(bare)
    .filter((path, nth) => !NO_FILE.test(path) && (nth === 0 || !REMARK.test(path)));
}

export function wholeNumber(key: string, value: string | undefined, invalidValues: Remark[]): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d{1,9}$/.test(value) && Number(value) > 0) return Number(value);
  invalidValues.push(meaningless(key, value, 'write a whole number from 1'));
  return undefined;
}

export function declaredShape(fields: Omit<ArtifactFields, 'path' | 'optional'>, invalidValues: Remark[]): Shape {
  const shape = noShape();
  for (const unit of LENGTH_UNITS) {
    if (fields[unit] === undefined) continue;
    const bounds = parseBounds(fields[unit]);
    if (bounds) shape.lengths.push({ unit, ...bounds });
    else invalidValues.push(meaningless(unit, fields[unit], 'write 800-1200, ~2000 or {min, max}'));
  }
  const { sections = [], contains = [] } = fields;
  if (contains.some(Boolean)) shape.contains = contains.filter(Boolean);
  const names = sections.length === 1 ? (sections[0] ?? '').split(/[,，、]/) : sections;
  shape.sections = names.flatMap((name) => (name.trim() ? [{ name: name.trim() }] : []));
  // `sections: 6` is how people write a count.
  const counted =
    shape.sections.length === 1 && /^\d+$/.test(sections[0] ?? '') ? shape.sections.pop()?.name : undefined;
  const count = wholeNumber('sectionCount', fields.sectionCount ?? counted, invalidValues);
  if (count !== undefined) shape.sectionCount = { count };
  return shape;
}

export function declaredArtifacts(entries: ArtifactFields[], invalidValues: Remark[], gaps: Remark[]): Deliverable[] {
  const byPath = new Map<string, Deliverable>();
  for (const entry of entries.filter(({ optional }) => !optional)) {
    for (const path of pathsIn(entry.path)) {
      if (PLACEHOLDER.test(path))
        gaps.push({ message: `The brief's artifacts still hold the placeholder ${quoted(path)}.` });
      else if (isNoPath(path)) invalidValues.push(meaningless('an artifact', path, 'give a path from the root'));
      else byPath.set(path, { path, source: 'declared', intent: 'write', shape: declaredShape(entry, invalidValues) });
    }
  }
  return [...byPath.values()];
}

export function declaredSignals(written: string[], invalidValues: Remark[]): Signal[] {
  return written
    .flatMap((entry) => entry.split(','))
    .flatMap((name) => {
      const signal = SIGNALS.find((known) => known === foldKey(name));
      if (!signal && !NO_FILE.test(name.trim()))
        invalidValues.push(meaningless('a signal', name, 'choose from archive, outbox and done'));
      return signal ? [signal] : [];
    });
}
