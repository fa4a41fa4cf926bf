import fs from 'node:fs';
import { stringify } from 'yaml';
import type * as z from 'zod';
import { lstatIfThere, readIfThere, replaceFile } from '../util/files.js';
import { digest } from '../util/digest.js';
import { Refusal } from '../util/errors.js';
import { explain, tryParseJson } from '../util/schema.js';
import { compare } from '../util/words.js';
import { parseJson, type Fields } from '../text/fields.js';

/** Writes a file atomically. Refuses to overwrite one. */
export function createFile(file: string, content: string): void {
  replaceFile(file, content, {
    beforeRename() {
      if (lstatIfThere(file)) throw new Refusal(`${file} already exists. Rename it.`);
    },
  });
}

/** Writes YAML without quoting numbers or booleans, since the auditor reads every scalar as text. */
export const toYaml = (value: unknown): string =>
  stringify(value, (_, one: unknown) => (typeof one === 'number' || typeof one === 'boolean' ? String(one) : one), {
    ...{ schema: 'failsafe', customTags: ['null'], lineWidth: 0, aliasDuplicateObjects: false },
  });

export const page = (keys: Fields, body: string): string => `---\n${toYaml(keys)}---\n${body.trim()}\n`;

export const writeJson = (file: string, value: unknown): void =>
  replaceFile(file, `${JSON.stringify(value, undefined, 2)}\n`);

/** Reads and checks a studio record, which a person may have edited. Undefined if it is missing. */
export function readJson<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  const text = readIfThere(file);
  if (text === undefined) return undefined;
  const value = tryParseJson(text.trim());
  const checked = schema.safeParse(value);
  if (checked.success) return checked.data;
  const lenient = parseJson(text);
  const cause = value !== undefined ? explain(checked.error) : lenient.ok ? 'it is not valid JSON' : lenient.cause;
  throw new Refusal(`${file} cannot be read: ${cause}. Fix it or delete it.`);
}

/** Sorted names in a folder, without hidden and temporary files. Empty if the folder is missing. */
export const namesIn = (folder: string): string[] =>
  fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort(compare)
    : [];

/** A safe file name for any id. An id that is already safe is unchanged. */
export function slugOf(id: string): string {
  const slug = id
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .replace(/^[.-]+/, '')
    .replace(/(?<=^.{50}).*/u, '');
  return slug === id ? id : `${slug}-${digest(id).slice(0, 8)}`.replace(/^-/, '');
}

/** For file names: 20260302T090000Z. */
export const compactTime = (at: number): string => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
