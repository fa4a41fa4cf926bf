const MOST_REMEMBERED = 2000;
const LONGEST_REMEMBERED = 200;

/** Caches a pure function of short strings that recur, such as keys and headings. */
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

/** Caches a pure function of an immutable object. */
export function memoizeByObject<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = work(key)));
    return value;
  };
}

/** Copies a string. A slice would keep the whole file that it came from in memory. */
const copyString = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

const NONE: never[] = [];
Object.freeze(NONE);

/** Copies a list without its spare capacity. V8 gives a grown or filtered array 17 slots or more. */
export const compact = <Item>(list: Item[]): Item[] => (list.length === 0 ? NONE : list.slice());
