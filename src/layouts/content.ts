import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { groupBy } from '../util/collections.js';
import { memoizeByObject } from '../util/memoize.js';
import { explain, isMapping } from '../util/schema.js';
import { foldKey } from '../util/words.js';
import { describeRepeat, parseJson, parseYaml, repeatAt, repeatsIn, type Fields, type Parsed } from '../text/fields.js';
import { splitFrontMatter } from '../text/front-matter.js';
import { replySchema } from './file-schemas.js';
import type { Match, FileRule } from './layout.js';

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

export function parseContent({ rule }: Match, path: string, text: string): Parsed<Content> {
  const format = rule.format ?? (/\.json$/i.test(path) ? 'json' : /\.ya?ml$/i.test(path) ? 'yaml' : 'markdown');
  const parsed =
    format === 'json' ? parseJson(text) : (format === 'yaml' ? parseYaml : splitFrontMatter)(text, { lenient: true });
  if (!parsed.ok) return parsed;
  const inner = rule.under === undefined ? parsed.fields : valueAt(parsed.fields, rule.under);
  const repeat =
    (rule.under === undefined ? undefined : repeatAt(parsed.fields, rule.under)) ??
    decidingKeys(rule)
      .map((key) => repeatAt(inner, key))
      .find(Boolean);
  if (repeat) return { ok: false, cause: describeRepeat(repeat) };
  const { body, bodyLine = 1 }: Partial<Content> = parsed;
  return { ok: true, fields: isMapping(inner) ? inner : {}, body, bodyLine };
}

/** Whether the file meets its rule's `where`. */
export function qualifies({ rule, captures }: Match, fields: Fields): boolean {
  return Object.entries(rule.where ?? {}).every(([key, allowed]) => {
    const value = valueAt(fields, key) ?? captures[key];
    return (
      !isBlank(value) &&
      allowed.some(
        (word) => word === '*' || foldKey(word) === foldKey(typeof value === 'string' ? value : JSON.stringify(value)),
      )
    );
  });
}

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

const compiled = memoizeByObject((schema: z.ZodObject) => z.compile(schema));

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
      if (!isBlank(given)) value ??= given;
    }
    value ??= key === 'id' ? undefined : captures[key];
    if (value !== undefined) native[key] = typeof value === 'string' ? value.trim() : value;
  }
  if (rule.status !== undefined) native.status = rule.status;
  const checked = (compiled(schema) as Schema).safeParse(native);
  if (!checked.success) return { ok: false, cause: explain(checked.error) };
  for (const [key, value] of Object.entries(native)) {
    const cause = typeof value === 'object' && repeatWithin(value, checked.data[key]);
    if (cause) return { ok: false, cause };
  }
  return { ok: true, fields: checked.data };
}
