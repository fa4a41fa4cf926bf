const NOTHING: readonly never[] = [];

/** Sets of values by key. Most keys have one value, which is kept as it is: a set takes five times the room. */
export class MultiMap<Key, Value extends object | string> {
  readonly #entries = new Map<Key, Value | Many<Value>>();

  get(key: Key): Iterable<Value> {
    const entry = this.#entries.get(key);
    return entry === undefined ? NOTHING : entry instanceof Many ? entry : [entry];
  }

  count(key: Key): number {
    const entry = this.#entries.get(key);
    return entry instanceof Many ? entry.size : Number(entry !== undefined);
  }

  keys(): IterableIterator<Key> {
    return this.#entries.keys();
  }

  add(key: Key, value: Value): void {
    const entry = this.#entries.get(key);
    if (entry instanceof Many) entry.add(value);
    else if (entry !== value) this.#entries.set(key, entry === undefined ? value : new Many([entry, value]));
  }

  delete(key: Key, value: Value): void {
    const entry = this.#entries.get(key);
    if (entry instanceof Many ? entry.delete(value) && entry.size === 0 : entry === value) this.#entries.delete(key);
  }
}

class Many<Value> extends Set<Value> {}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function countBy<Item, Key extends string>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Partial<Record<Key, number>> {
  const counts: Partial<Record<Key, number>> = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}
