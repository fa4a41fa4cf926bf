import type { Fields } from '../../text/parsed.js';
import { isMapping, tryParseJson } from '../../util/schema.js';

// Transcript lines are checked field by field: a schema for each would cost more than parsing it, and one odd field
// must not lose the rest of the line.

const NO_FIELDS: Fields = Object.freeze({});

export const fieldsOf = (value: unknown): Fields => (isMapping(value) ? value : NO_FIELDS);

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const textsOf = (value: unknown): string[] => itemsOf(value).map((item) => textOf(item) ?? '');

export const amountOf = (value: unknown): number =>
  typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : 0;

/** An id, code or model name. Sentences do not match, which keeps conversation text out of the store. */
export const nameOf = (value: unknown): string | undefined =>
  typeof value === 'string' && /^[\p{L}\p{N}_.:@/[\]-]{1,120}$/u.test(value) ? value : undefined;

/** The text of a message, whether it is a string or a list of blocks. */
export const contentOf = (value: unknown): string =>
  textOf(value) ??
  itemsOf(value)
    .flatMap((block) => textOf(fieldsOf(block).text) ?? [])
    .join('\n');

export function parseFields(json: string): Fields | undefined {
  const value = tryParseJson(json);
  return isMapping(value) ? value : undefined;
}
