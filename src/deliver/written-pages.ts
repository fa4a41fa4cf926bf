import { dirname, relative, resolve } from 'node:path';
import type { KeyValueTable } from '../store/key-value-table.js';
import { PAGE_KINDS, type PageKind, type PendingPage } from '../store/pending.js';
import type { Store } from '../store/store.js';
import { stampAt } from '../util/file-stamp.js';

type Page = Pick<PendingPage, 'kind' | 'name'>;

/** A page's file, and its stamp just after it was written. */
export interface WrittenPage extends Page {
  file: string;
  stamp: string;
}

/** Remembers how each page was left, to find those that something else, such as git, has since replaced or removed. */
export class WrittenPages {
  readonly #table: KeyValueTable<WrittenPage>;
  /** For each kind of page, the stamp of each of its folders from when its pages were last checked. */
  readonly #folders = new Map<PageKind, Map<string, string | undefined>>();

  constructor(
    private readonly home: string,
    store: Store,
  ) {
    this.#table = store.table('pages');
  }

  get hasIndex(): boolean {
    return this.#table.get('index ') !== undefined;
  }

  clear(): void {
    this.#table.clear();
  }

  save({ kind, name, file, stamp }: WrittenPage): void {
    this.#table.set(`${kind} ${name}`, { kind, name, file: relative(this.home, file), stamp });
    this.#folders.get(kind)?.set(dirname(file), undefined);
  }

  changed(): Page[] {
    return PAGE_KINDS.flatMap((kind) => this.#changedOf(kind));
  }

  /** Replacing or removing a file changes its folder, so after the first call only such folders are looked into. */
  #changedOf(kind: PageKind): Page[] {
    const before = this.#folders.get(kind);
    if (before && [...before].every(([folder, stamp]) => stampAt(folder) === stamp)) return [];
    const folders = new Map<string, string>();
    this.#folders.set(kind, folders);
    return this.#table.values(`${kind} `).filter(({ file, stamp }) => {
      const path = resolve(this.home, file);
      const folder = dirname(path);
      if (!folders.has(folder)) folders.set(folder, stampAt(folder));
      return folders.get(folder) !== before?.get(folder) && stampAt(path) !== stamp;
    });
  }
}
