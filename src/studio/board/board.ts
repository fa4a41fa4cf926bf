import { posix } from 'node:path';
import { Refusal } from '../../util/errors.js';
import { groupBy } from '../../util/collections.js';
import type { Unreadable } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import type { Fields } from '../../text/fields.js';
import { page, slugOf } from '../files.js';
import type { Sheet, KeyValueTable } from '../shelf.js';
import { withKeys, type Changes } from './edit.js';
import { readItem, type Item } from './item.js';

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The items under `board/`, as of the last look. */
export class Board {
  items: Item[] = [];
  problems: Unreadable[] = [];
  #byId = new Map<string, Item>();
  #corrections = new Map<string, Item[]>();
  #reviews = new Map<string, Item[]>();
  #stems = new Set<string>();
  readonly #read = new WeakMap<Sheet, Item | Unreadable | undefined>();

  constructor(readonly shelf: KeyValueTable) {}

  look(): void {
    const { shelf } = this;
    if (!shelf.look()) return;
    const all = shelf.files.flatMap((file) => {
      const sheet = shelf.read(file);
      if ('cause' in sheet) return sheet;
      if (!this.#read.has(sheet)) this.#read.set(sheet, readItem(sheet));
      return this.#read.get(sheet) ?? [];
    });
    const items = all.filter((one) => 'sheet' in one).sort((a, b) => inOrder(a.sheet.path, b.sheet.path));
    const twins = groupBy(items, ({ id }) => fold(id));
    const rivalOf = (item: Item): Item | undefined => twins.get(fold(item.id))?.find((other) => other !== item);
    const clashes = items.flatMap((item) => {
      const rival = rivalOf(item);
      return rival ? { path: item.sheet.path, cause: `${rival.sheet.path} has the same id, ${item.id}` } : [];
    });
    this.items = items.filter((item) => !rivalOf(item));
    this.problems = [...shelf.problems, ...all.filter((one) => 'cause' in one), ...clashes];
    this.#byId = new Map(this.items.map((item) => [fold(item.id), item]));
    this.#corrections = groupBy(this.items, ({ corrects: [id = ''] }) => fold(id));
    this.#reviews = groupBy(this.items, ({ reviews: [id = ''], saw }) => (saw === undefined ? '' : fold(id)));
    this.#stems = new Set(shelf.files.map(({ path }) => fold(posix.parse(path).name)));
  }

  get(id: string | undefined): Item | undefined {
    return this.#byId.get(fold(id ?? ''));
  }

  isSettled({ sheet }: Item): boolean {
    return this.shelf.isSettled(sheet.path);
  }

  /** Also true if the file that would have this id cannot be read. */
  isTaken(id: string): boolean {
    return this.#byId.has(fold(id)) || this.#stems.has(fold(slugOf(id)));
  }

  /** The last of the tasks as which this one has come back, or itself. */
  latest(item: Item): Item {
    const chain = new Set([item]);
    for (const one of chain) {
      const next = this.#corrections.get(fold(one.id))?.at(-1);
      if (next) chain.add(next);
    }
    return [...chain].at(-1) ?? item;
  }

  /** The review items that the studio has filed on a task, oldest first. */
  reviewsOf({ id }: Item): Item[] {
    return (this.#reviews.get(fold(id)) ?? []).toSorted((a, b) => inOrder(a.id, b.id));
  }

  edit({ sheet }: Item, changes: Changes): void {
    this.shelf.replace(sheet, withKeys(sheet.raw, changes));
  }

  /** Files a new item in the folder of another. */
  file(beside: Item, id: string, keys: Fields, body: string): void {
    if (this.isTaken(id))
      throw new Refusal(`${id} cannot be filed, as the board has a file of that name. Mend or rename it.`);
    const fields = { id: slugOf(id) === id ? undefined : id, ...keys };
    const path = posix.join(posix.dirname(beside.sheet.path), `${slugOf(id)}.md`);
    this.shelf.create(path, page(fields, body));
  }
}
