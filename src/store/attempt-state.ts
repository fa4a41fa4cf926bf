import type { AttemptState } from '../model/attempt.js';
import { parseStored } from './database.js';

/** The keys that format 1 stores under other names. */
const STORED_AS = new Map([
  ['requirementsHash', 'basis'],
  ['answers', 'said'],
  ['earlierAnswers', 'spent'],
  ['earlierUntil', 'spentUntil'],
  ['firstHashes', 'atFirst'],
]);
const READ_AS = new Map(Array.from(STORED_AS, ([key, stored]) => [stored, key]));

const renamed = (value: object, names: ReadonlyMap<string, string>): unknown =>
  Object.fromEntries(Object.entries(value).map(([key, entry]) => [names.get(key) ?? key, entry]));

export const encodeAttemptState = (state: AttemptState): string => JSON.stringify(renamed(state, STORED_AS));

export const decodeAttemptState = (json: string): AttemptState =>
  renamed(parseStored(json) as object, READ_AS) as AttemptState;
