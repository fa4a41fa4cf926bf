import { compact } from '../util/memoize.js';
import { fold } from '../util/words.js';

export function keysOf(...ids: (string | undefined)[]): string[] {
  const keys = ids.map((id) => fold(id ?? ''));
  return compact(keys.filter((key, nth) => key !== '' && keys.indexOf(key) === nth));
}

/** `TASK-7` for `TASK-7-add-login`: the id cut after each number that a slug follows. */
export const shortIds = (id: string): string[] =>
  Array.from(id.matchAll(/\d(?=[-_ ]+\p{L})/gu), ({ index }) => id.slice(0, index + 1));
