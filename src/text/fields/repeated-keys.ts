// A lenient parse keeps the last value of a key that is given twice. The key is noted here, for whoever needs it.
import { isMapping } from '../../util/schema.js';
import { foldKey } from '../../util/words.js';
import { shorten } from '../parsed.js';

/** A key that one mapping gives twice, with different values. `line` is that of the second. */
export interface RepeatedKey {
  key: string;
  line: () => number;
}

const repeats = new WeakMap<object, RepeatedKey[]>();

export function noteRepeats(mapping: object, keys: RepeatedKey[]): void {
  if (keys.length > 0) repeats.set(mapping, keys);
}

/** The first step of a key such as `result.status` that is repeated. */
export function repeatAt(fields: unknown, key: string): RepeatedKey | undefined {
  if (!isMapping(fields)) return undefined;
  const [step = '', ...rest] = key.split('.');
  const isStep = (name: string): boolean => foldKey(name) === foldKey(step);
  const here = repeats.get(fields)?.find((repeat) => isStep(repeat.key));
  if (here ?? rest.length === 0) return here;
  return repeatAt(Object.entries(fields).find(([name]) => isStep(name))?.[1], rest.join('.'));
}

/** The repeated keys of a mapping, or of the mappings in a list. */
export const repeatsIn = (value: unknown): RepeatedKey[] =>
  [value].flat().flatMap((item) => (isMapping(item) ? (repeats.get(item) ?? []) : []));

export const givenTwice = (key: string): string => `the key "${shorten(key, 60)}" is given twice with different values`;

/** Completes "FILE cannot be read: ...". */
export const describeRepeat = ({ key, line }: RepeatedKey): string => `${givenTwice(key)} (line ${line()})`;
