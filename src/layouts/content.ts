import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { groupBy } from '../util/collections.js';
import { explain, isMapping } from '../util/schema.js';
import { foldKey } from '../util/words.js';
import { describeRepeat, parseJson, parseYaml, repeatAt, repeatsIn, type Fields, type Parsed } from '../text/fields.js';
import { splitFrontMatter } from '../text/front-matter.js';
import { replySchema } from './file-schemas.js';
import type { Match, FileRule } from './layout.js';
import { readLabel } from '../text/labels.js';
import { lineAt } from '../text/parsed.js';
import { memoize, memoizeByObject } from '../util/memoize.js';
import { capturesIn, expressionIn, type Captures } from './pattern.js';

/** A file's fields and its text, whatever its format. */
export interface Content {
  fields: Fields;
  body?: string;
  bodyLine: number;
}

/** The value at a key such as `result.summary`, in any letter case. */
export function valueAt(fields: unknown, key: string): unknown {
  return key.split('.').reduce((value, step) => {
    if (!isMapping(value)) return undefined;
    const wanted = foldKey(step);
    return Object.entries(value).find(([name]) => foldKey(name) === wanted)?.[1];
  }, fields);
}

const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && value.trim() === '');

/** The keys that decide what a file is, and those that `nativeFields` does not refuse a file over. */
const decidingKeys = memoizeByObject((rule: FileRule) => [
  ...Object.keys(rule.where ?? {}),
  ...(rule.role === 'record' ? ['success', 'ok', 'state'] : []),
  ...(rule.role === 'reply'
    ? sourcesOf(replySchema)(rule).flatMap(({ sources }) => sources.map(({ name }) => name))
    : []),
]);

/** Why a mapping cannot be read, if it gives one of these keys twice. */
export function repeatAmong(fields: unknown, keys: readonly string[] = []): string | undefined {
  const repeat = keys.map((key) => repeatAt(fields, key)).find(Boolean);
  return repeat && describeRepeat(repeat);
}

export const decidingRepeat = (rule: FileRule, fields: unknown): string | undefined =>
  repeatAmong(fields, decidingKeys(rule));

/** Every text and number in a value, at any depth. */
export const leaves = (value: unknown): string[] => {
  if (Array.isArray(value) || isMapping(value)) return Object.values(value).flatMap(leaves);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
};

export function formatOf({ format }: FileRule, path: string): NonNullable<FileRule['format']> {
  if (format !== undefined) return format;
  if (/\.(jsonl|ndjson)$/i.test(path)) return 'jsonl';
  return /\.json$/i.test(path) ? 'json' : /\.ya?ml$/i.test(path) ? 'yaml' : 'markdown';
}

interface Found {
  value: unknown;
  captures: Captures;
  /** The mappings that hold it, the nearest first. */
  outer: Fields[];
  /** Its key or its place from 1, if it is one row of many. */
  key?: string;
  /** Its key is captured. */
  isNamed?: boolean;
}

const itemsOf = (found: Found): Found[] =>
  Array.isArray(found.value)
    ? found.value.map((value: unknown, index) => {
        const n = String(index + 1);
        return { value, captures: { ...found.captures, n }, outer: found.outer, key: n };
      })
    : [found];

function stepInto(found: Found, step: string): Found[] {
  const { value, captures } = found;
  if (step === '[]') return Array.isArray(value) ? itemsOf(found) : [];
  if (!isMapping(value)) return [];
  const outer = [value, ...found.outer];
  const [name] = capturesIn(step);
  if (name === undefined && step !== '*') return itemsOf({ ...found, value: valueAt(value, step), outer });
  return Object.entries(value).flatMap(([key, inner]) =>
    itemsOf({
      value: inner,
      captures: name === undefined ? captures : { ...captures, [name]: key },
      outer,
      key,
      isNamed: name !== undefined,
    }),
  );
}

/** What lies at each of a rule's `under` paths. A list stands for its items, and `*` or `<name>` for every key. */
export const findUnder = (value: unknown, paths: readonly string[] = []): Found[] =>
  paths.flatMap((path) =>
    path
      .split('.')
      .reduce((all: Found[], step) => all.flatMap((one) => stepInto(one, step)), [{ value, captures: {}, outer: [] }]),
  );

const labelsOf = memoizeByObject(({ fields = {}, where = {} }: FileRule) =>
  [...Object.values(fields).flat(), ...Object.keys(where)].flatMap((key) => /^body\.(.+)/.exec(key)?.[1] ?? []),
);

/** Adds the labels in a text that the rule uses, as keys such as `body.Status`. */
export function withLabels(rule: FileRule, fields: Fields, body: string): Fields {
  const labels = labelsOf(rule);
  if (labels.length === 0 || isMapping(fields.body)) return fields;
  // Not a copy, since repeated keys are noted by the mapping that holds them.
  return Object.assign(fields, { body: Object.fromEntries(labels.map((label) => [label, readLabel(body, label)])) });
}

export function parseWhole({ rule }: Match, path: string, text: string): Parsed<Content> {
  const format = formatOf(rule, path);
  const parsed = format.startsWith('json')
    ? parseJson(text)
    : (format === 'yaml' ? parseYaml : splitFrontMatter)(text, { lenient: true });
  if (!parsed.ok) return parsed;
  const { body, bodyLine = 1 }: Partial<Content> = parsed;
  return {
    ok: true,
    fields: body === undefined ? parsed.fields : withLabels(rule, parsed.fields, body),
    body,
    bodyLine,
  };
}

/** The content of a file that describes one unit. */
export function parseContent(match: Match, path: string, text: string): Parsed<Content> {
  const parsed = parseWhole(match, path, text);
  if (!parsed.ok) return parsed;
  const { rule } = match;
  const inner = findUnder(parsed.fields, rule.under).map(({ value }) => value);
  const fields = rule.under === undefined ? parsed.fields : (inner.find(isMapping) ?? {});
  const cause = repeatAmong(parsed.fields, rule.under) ?? decidingRepeat(rule, fields);
  return cause === undefined ? { ...parsed, fields } : { ok: false, cause };
}

/** A brief's text: that of a Markdown file, or else the value of its `body` key, looked up in the `raw` file for its line. */
export function bodyOf({ rule }: Match, content: Content, raw: string): { body: string; bodyLine: number } {
  if (content.body !== undefined) return { body: content.body, bodyLine: content.bodyLine };
  const given = (rule.fields?.body ?? ['body']).map((key) => valueAt(content.fields, key)).find((one) => !isBlank(one));
  const body = typeof given === 'string' || typeof given === 'number' ? String(given).trim() : '';
  return { body, bodyLine: lineAt(raw, raw.indexOf(body.split('\n', 1)[0] ?? '')) };
}

const testOf = memoize((word): ((value: string) => boolean) => {
  const source = expressionIn(word);
  if (source === undefined) return (value) => word === '*' || foldKey(word) === foldKey(value);
  const expression = new RegExp(source, 'iu');
  return (value) => expression.test(value);
});

/** Whether each key of a condition has one of its values. */
export function meets(condition: Record<string, string[]>, fields: Fields, captures: Captures): boolean {
  return Object.entries(condition).every(([key, allowed]) => {
    const value = valueAt(fields, key) ?? captures[key];
    return (
      !isBlank(value) && allowed.some((word) => testOf(word)(typeof value === 'string' ? value : JSON.stringify(value)))
    );
  });
}

/** Whether the file meets its rule's `where`. */
export const qualifies = ({ rule, captures }: Match, fields: Fields): boolean =>
  meets(rule.where ?? {}, fields, captures);

/** For each of a schema's keys, the keys of a rule's files that may give its value. */
const sourcesOf = memoizeByObject((schema: z.ZodObject) =>
  memoizeByObject((rule: FileRule) =>
    Object.keys(schema.shape).map((key) => ({
      key,
      // An `id` in a file may be a message's or a ticket's, so it names the unit only where the layout says so.
      sources: (rule.fields?.[key] ?? (key === 'id' ? [] : [key])).map((source) => ({
        name: source,
        folded: foldKey(source),
        nested: source.includes('.') ? source : undefined,
      })),
    })),
  ),
);

/** Compiling a schema takes about as long as this many checks save. */
const COMPILE_AFTER = 1000;
const compiled = memoizeByObject((schema: z.ZodObject) => z.compile(schema));
let checksMade = 0;

/** These only describe a unit, and no verdict rests on them, so either of two values will do. */
const LABELS = ['title', 'from', 'wave'];

/** A repeated key in the mappings of `given` that the schema has kept in `checked`, such as an artifact's `path`. */
function repeatWithin(given: unknown, checked: unknown): string | undefined {
  const kept = (): string[] => [checked].flat().flatMap((item) => (isMapping(item) ? Object.keys(item) : []));
  const repeat = repeatsIn(given).find(({ key }) => kept().some((name) => foldKey(name) === foldKey(key)));
  return repeat && describeRepeat(repeat);
}

/** The team's fields under the auditor's names, checked. The path's captures fill the gaps. */
export function nativeFields<Schema extends z.ZodObject>(
  schema: Schema,
  { rule, captures }: Match,
  fields: Fields,
): Parsed<{ fields: z.output<Schema> }> {
  const spellings = groupBy(Object.keys(fields), foldKey);
  const native: Fields = {};
  for (const { key, sources } of sourcesOf(schema)(rule)) {
    let value: unknown;
    for (const { name, folded, nested } of sources) {
      const written = spellings.get(folded);
      const given = written ? fields[written[0]] : nested && valueAt(fields, nested);
      const rival = written?.find((other, nth) => nth > 0 && !isDeepStrictEqual(fields[other], given));
      if (written && rival !== undefined)
        return { ok: false, cause: `"${written[0]}" and "${rival}" are one key with two values` };
      const repeat = (written ?? nested) && !LABELS.includes(key) && repeatAt(fields, name);
      if (repeat) return { ok: false, cause: describeRepeat(repeat) };
      // Of `passes: false` and a status beside it, the status says more.
      if (!isBlank(given) && (value === undefined || (key === 'status' && value === false))) value = given;
    }
    if (key === 'status' && typeof value === 'boolean' && rule.fields?.status) value = String(value);
    value ??= key === 'id' ? undefined : captures[key];
    if (value !== undefined) native[key] = typeof value === 'string' ? value.trim() : value;
  }
  if (rule.status !== undefined) native.status = rule.status;
  const checked = (++checksMade > COMPILE_AFTER ? (compiled(schema) as Schema) : schema).safeParse(native);
  if (!checked.success) return { ok: false, cause: explain(checked.error) };
  for (const [key, value] of Object.entries(native)) {
    const cause = typeof value === 'object' && repeatWithin(value, checked.data[key]);
    if (cause) return { ok: false, cause };
  }
  return { ok: true, fields: checked.data };
}
