import fs from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { CONFIG_NAMES, type Place } from './places.js';
import { configSchema, type Config } from './schema.js';
import { Refusal } from '../util/errors.js';
import { readSmallText } from '../util/file-contents.js';
import { explain } from '../util/schema.js';
import { parseYaml } from '../text/fields.js';

function refuse(name: string, why: string): never {
  throw new Refusal(`${name}: ${why.replace(/\.$/, '')}. Correct the file and try again.`);
}

/** Checks the text of a YAML settings file. */
export function parseSettings<Value>(name: string, text: string, schema: z.ZodType<Value>): Value {
  const parsed = parseYaml(text, { titleMayBeList: true });
  if (!parsed.ok) return refuse(name, parsed.cause);
  const checked = schema.safeParse(parsed.fields);
  return checked.success ? checked.data : refuse(name, explain(checked.error));
}

/** Reads and checks one of the user's YAML settings files. It may be a link to anywhere. */
export function readSettings<Value>(file: string, schema: z.ZodType<Value>): Value {
  if (!fs.existsSync(file)) throw new Refusal(`There is no file ${file}. Correct the path that names it.`);
  const contents = readSmallText(file);
  return contents.cause === undefined ? parseSettings(file, contents.text, schema) : refuse(file, contents.cause);
}

/** Where the configuration may be, in order of precedence. */
export const configPlaces = ({ root, home }: Place): string[] =>
  [...new Set([root, home])].flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name)));

export const findConfig = (place: Place): string | undefined => configPlaces(place).find((file) => fs.existsSync(file));

export function loadConfig(place: Place): Config {
  const file = findConfig(place);
  return file === undefined ? configSchema.parse({}) : readSettings(file, configSchema);
}
