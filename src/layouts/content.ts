import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { groupBy } from '../model/multimap.js';
import { explain, isMapping } from '../model/schema-parts.js';
import { foldKey } from '../model/words.js';
import { parseJson, parseYaml, type Fields, type Parsed } from '../text/fields.js';
import { splitFrontMatter } from '../text/front-matter.js';
import type { Match } from './layout.js';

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

export function parseContent({ rule }: Match, path: string, text: string): Parsed<Content> {
  const format = rule.format ?? (/\.json$/i.test(path) ? 'json' : /\.ya?ml$/i.test(path) ? 'yaml' : 'markdown');
  const parsed = format === 'markdown' ? splitFrontMatter(text) : format === 'json' ? parseJson(text) : parseYaml(text);
  if (!parsed.ok) return parsed;
  const inner = rule.under === undefined ? parsed.fields : valueAt(parsed.fields, rule.under);
  return { bodyLine: 1, ...parsed, fields: isMapping(inner) ? inner : {} };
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

/** The team's fields under the auditor's names, checked. The path's captures fill the gaps. */
export function nativeFields<Schema extends z.ZodObject>(
  schema: Schema,
  { rule, captures }: Match,
  fields: Fields,
): Parsed<{ fields: z.output<Schema> }> {
  const spellings = groupBy(Object.keys(fields), foldKey);
  const native: Fields = {};
  for (const key of Object.keys(schema.shape)) {
    // An `id` in a file may be a message's or a ticket's, so it names the unit only where the layout says so.
    const sources = rule.fields?.[key] ?? (key === 'id' ? [] : [key]);
    const values: unknown[] = [];
    for (const source of sources) {
      const [first, ...others] = spellings.get(foldKey(source)) ?? [];
      const value = first === undefined ? (source.includes('.') ? valueAt(fields, source) : undefined) : fields[first];
      const rival = others.find((other) => !isDeepStrictEqual(fields[other], value));
      if (rival !== undefined)
        return { ok: false, cause: `"${first ?? ''}" and "${rival}" are one key with two values` };
      values.push(value);
    }
    const value = values.find((candidate) => !isBlank(candidate)) ?? (key === 'id' ? undefined : captures[key]);
    if (value !== undefined) native[key] = typeof value === 'string' ? value.trim() : value;
  }
  if (rule.status !== undefined) native.status = rule.status;
  const checked = schema.safeParse(native);
  return checked.success ? { ok: true, fields: checked.data } : { ok: false, cause: explain(checked.error) };
}
