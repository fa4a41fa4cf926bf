import { distance } from 'fastest-levenshtein';
import type { Fields } from '../text/fields.js';
import { flag } from '../util/schema.js';
import { foldKey } from '../util/words.js';
import { briefSchema } from './file-schemas.js';
import type { FileRule } from './layout.js';

/** A key in a brief that the auditor does not read, and the one that it resembles. */
export interface MisspeltKey {
  key: string;
  meant: string;
}

/** One letter away from a shorter key there is often another word, as `links` is from `lines`. */
const SHORTEST_FOR_AN_EDIT = 6;
/** These ask for no check, and other words lie close to them. */
const DESCRIPTIVE = ['id', 'title', 'from', 'status', 'reason', 'body'];

const lettersOf = (word: string): string => Array.from(word).sort().join('');

function resembles(written: string, known: string): boolean {
  if (written[0] !== known[0]) return false;
  if (known.length > 4 && lettersOf(written) === lettersOf(known)) return distance(written, known) <= 2;
  // Another last letter makes another word, as in `dispatcher`.
  const isOtherEnding = written.slice(0, -1) === known.slice(0, -1);
  const slips = Math.min(distance(written, known), known.endsWith('s') ? distance(`${written}s`, known) : Infinity);
  return known.length >= SHORTEST_FOR_AN_EDIT && !isOtherEnding && slips <= 1;
}

/** The keys of a brief that are probably a slip for one that its rule reads. A team's own keys are left alone. */
export function misspeltKeys(rule: FileRule, fields: Fields): MisspeltKey[] {
  const sourcesOf = (key: string): string[] => rule.fields?.[key] ?? [key];
  const ours = Object.keys(briefSchema.shape);
  const read = new Set([...ours.flatMap(sourcesOf), ...Object.keys(rule.where ?? {})].map(foldKey));
  const given = new Set(Object.keys(fields).map(foldKey));
  const missing = ours
    .filter((key) => !DESCRIPTIVE.includes(key))
    .map(sourcesOf)
    .filter((sources) => !sources.some((source) => given.has(foldKey(source))))
    .flat();
  return Object.entries(fields).flatMap(([key, value]) => {
    // None of the auditor's keys takes true or false.
    if (read.has(foldKey(key)) || flag.safeParse(value).success) return [];
    const meant = missing.find((known) => resembles(foldKey(key), foldKey(known)));
    return meant === undefined ? [] : [{ key, meant }];
  });
}
