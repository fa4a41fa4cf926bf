const MOST_REMEMBERED = 2000;
const LONGEST_REMEMBERED = 200;

/** A pure function of short texts that recur, such as keys and headings, worked out once for each. */
export function memoize<Value>(work: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return work(text);
    let value = known.get(text);
    if (value !== undefined) return value;
    if (known.size >= MOST_REMEMBERED) known.clear();
    const own = copyString(text);
    known.set(own, (value = work(own)));
    return value;
  };
}

/** A pure function of an object that never changes, worked out once for each. */
export function memoizeByObject<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = work(key)));
    return value;
  };
}

/** A copy of a text. A mere slice would keep the whole file that it was cut from in memory. */
export const copyString = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

const NONE: never[] = [];
Object.freeze(NONE);

/** A finished list, in no more room than it needs. One that was grown or filtered has room for 17 items or more. */
export const compact = <Item>(list: Item[]): Item[] => (list.length === 0 ? NONE : list.slice());
