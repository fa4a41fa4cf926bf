import * as z from 'zod';
import { foldKey } from './words.js';

// YAML reaches these schemas with every scalar as a string, so that `id: 007` keeps its spelling.

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Renames keys to their spelling in `known`, ignoring case, and drops known keys with no value. */
export function respelling(known: readonly string[]): (value: unknown) => unknown {
  const spelling = new Map(known.map((key) => [foldKey(key), key]));
  return (value) =>
    isMapping(value)
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([key, entry]) => entry !== null || !spelling.has(foldKey(key)))
            .map(([key, entry]) => [spelling.get(foldKey(key)) ?? key, entry]),
        )
      : value;
}

/** A mapping that refuses unknown keys, and suggests the known ones. */
export function settings<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys'
      ? `unknown key ${issue.keys.map((key) => `"${key}"`).join(', ')}; the keys here are ${known.join(', ')}`
      : 'expected keys with values';
  return z.preprocess(respelling(known), z.strictObject(shape, { error }));
}

export const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (z.stringbool().safeParse(value).data ?? value) : value),
  z.boolean('expected true or false'),
);

export const whole = (least: number): z.ZodType<number> =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.int('expected a whole number').min(least, `expected ${least} or more`),
  );

export const oneOf = <const Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word> =>
  z.preprocess(
    (value) => words.find((word) => typeof value === 'string' && foldKey(word) === foldKey(value)) ?? value,
    z.enum(words, `expected one of ${words.join(', ')}`),
  );

/** A list, or a single item standing for a list of one. */
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.union([z.array(item), item.transform((one) => [one])]);

/** The first error, as "where: what". For a union, it is the error of the alternative that fits the value's type. */
export function explain(error: Pick<z.ZodError, 'issues'>, under: readonly PropertyKey[] = []): string {
  const [issue] = error.issues;
  if (!issue) return 'not valid';
  const path = [...under, ...issue.path];
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const issues = issue.errors.find((branch) => !isWrongKind(branch)) ?? issue.errors.at(-1) ?? [];
    return explain({ issues }, path);
  }
  const where = path.map((step) => (typeof step === 'number' ? `[${step + 1}]` : `.${String(step)}`)).join('');
  return where ? `${where.replace(/^\./, '')}: ${issue.message}` : issue.message;
}

const isWrongKind = (issues: readonly z.core.$ZodIssue[]): boolean =>
  issues.every(
    (issue) =>
      issue.path.length === 0 &&
      (issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.every(isWrongKind))),
  );
