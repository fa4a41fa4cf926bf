import { posix } from 'node:path';
import { Refusal } from '../../util/errors.js';
import { groupBy } from '../../util/collections.js';
import type { Unreadable } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import type { Fields } from '../../text/fields.js';
import { page, slugOf } from '../files.js';
import type { MarkdownDoc, MarkdownFolder } from '../markdown-folder.js';
import { withKeys, type KeyChanges } from './edit-front-matter.js';
import { readItem, type BoardItem } from './item.js';

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The items under `board/`, as of the last refresh. */
export class Board {
  items: BoardItem[] = [];
  problems: Unreadable[] = [];
  #byId = new Map<string, BoardItem>();
  #corrections = new Map<string, BoardItem[]>();
  #reviews = new Map<string, BoardItem[]>();
  #stems = new Set<string>();
  readonly #read = new WeakMap<MarkdownDoc, BoardItem | Unreadable | undefined>();

  constructor(readonly folder: MarkdownFolder) {}

  refresh(): void {
    const { folder } = this;
    if (!folder.refresh()) return;
    const all = folder.files.flatMap((addItem) => {
      const doc = folder.read(addItem);
      if ('cause' in doc) return doc;
      if (!this.#read.has(doc)) this.#read.set(doc, readItem(doc));
      return this.#read.get(doc) ?? [];
    });
    const items = all.filter((one) => 'doc' in one).sort((a, b) => inOrder(a.doc.path, b.doc.path));
    const byId = groupBy(items, ({ id }) => fold(id));
    const duplicateOf = (item: BoardItem): BoardItem | undefined =>
      byId.get(fold(item.id))?.find((other) => other !== item);
    const clashes = items.flatMap((item) => {
      const duplicate = duplicateOf(item);
      return duplicate ? { path: item.doc.path, cause: `${duplicate.doc.path} has the same id, ${item.id}` } : [];
    });
    this.items = items.filter((item) => !duplicateOf(item));
    this.problems = [...folder.problems, ...all.filter((one) => 'cause' in one), ...clashes];
    this.#byId = new Map(this.items.map((item) => [fold(item.id), item]));
    this.#corrections = groupBy(this.items, ({ corrects: [id = ''] }) => fold(id));
    this.#reviews = groupBy(this.items, ({ reviews: [id = ''], saw }) => (saw === undefined ? '' : fold(id)));
    this.#stems = new Set(folder.files.map(({ path }) => fold(posix.parse(path).name)));
  }

  get(id: string | undefined): BoardItem | undefined {
    return this.#byId.get(fold(id ?? ''));
  }

  isSettled({ doc }: BoardItem): boolean {
    return this.folder.isSettled(doc.path);
  }

  /** Whether the id is in use, even by a file that cannot be read. */
  isTaken(id: string): boolean {
    return this.#byId.has(fold(id)) || this.#stems.has(fold(slugOf(id)));
  }

  /** The latest task in this item's chain of corrections, or the item itself. */
  latest(item: BoardItem): BoardItem {
    const chain = new Set([item]);
    for (const one of chain) {
      const next = this.#corrections.get(fold(one.id))?.at(-1);
      if (next) chain.add(next);
    }
    return [...chain].at(-1) ?? item;
  }

  /** The review items that the studio has filed on a task, oldest first. */
  reviewsOf({ id }: BoardItem): BoardItem[] {
    return (this.#reviews.get(fold(id)) ?? []).toSorted((a, b) => inOrder(a.id, b.id));
  }

  edit({ doc }: BoardItem, changes: KeyChanges): void {
    this.folder.replace(doc, withKeys(doc.raw, changes));
  }

  /** Files a new item in the folder of another. */
  addItem(beside: BoardItem, id: string, keys: Fields, body: string): void {
    if (this.isTaken(id))
      throw new Refusal(`${id} cannot be filed, as the board has a file of that name. Fix or rename it.`);
    const fields = { id: slugOf(id) === id ? undefined : id, ...keys };
    const path = posix.join(posix.dirname(beside.doc.path), `${slugOf(id)}.md`);
    this.folder.create(path, page(fields, body));
  }
}
