import fs from 'node:fs';
import { outcomeOf } from '../model/verdict.js';
import type { Block } from '../report/blocks.js';
import { indexPage, LATEST_UNITS, lessonPage } from '../report/pages.js';
import { pageBlocks, unitPage } from '../report/unit-page.js';
import { PAGE_KINDS, type PageKind, type PendingPage } from '../store/pending.js';
import type { Store } from '../store/store.js';
import { detailsOf } from '../store/unit-details.js';
import { shown } from '../store/units.js';
import { codeOf } from '../util/errors.js';
import { stampAt } from '../util/file-stamp.js';
import { forEachYielding } from '../util/yield.js';
import type { Channel, Channels } from './channels.js';
import { Checkout } from './checkout.js';
import { noteOf } from './page-note.js';
import { writeWorkLog } from './work-log.js';
import { WrittenPages, type WrittenPage } from './written-pages.js';

const LESSON_CASES = 200;
const CHANNEL_OF: Record<PageKind, Channel> = {
  status: 'teamStatus',
  unit: 'history',
  index: 'history',
  lesson: 'wiki',
};

/** Writes what the store holds as pending. Every page is made from the store alone, so writing it twice is harmless. */
export class Publisher {
  readonly #failed = new Set<number>();
  readonly #checkout: Checkout;
  readonly #written: WrittenPages;

  constructor(
    private readonly channels: Channels,
    private readonly store: Store,
  ) {
    this.#checkout = new Checkout(channels);
    this.#written = new WrittenPages(channels.place.home, store);
  }

  /** Queues the pages that are not as they were left, or every page if the channels have moved. */
  catchUp(): void {
    const { channels, store } = this;
    const paths = JSON.stringify(channels.paths);
    store.db.transaction(() => {
      if (store.meta.get('channels') !== paths || !this.#written.hasIndex) {
        this.#written.clear();
        store.pending.addEveryPage();
      }
      store.pending.addPage('status');
      store.meta.set('channels', paths);
    });
    this.queueChanged();
  }

  /** Queues the pages that something else has replaced or removed. */
  queueChanged(): void {
    const { db, pending } = this.store;
    const changed = this.#written.changed();
    if (changed.length > 0) db.transaction(() => changed.forEach(({ kind, name }) => pending.addPage(kind, name)));
  }

  /** Writes the pending pages. One that fails stays pending and does not block others. Returns the first error. */
  async publish(
    checkedAt: number,
    { index = true, skipFailed = false, onProgress = (): void => undefined } = {},
  ): Promise<{ wroteIndex: boolean; error?: unknown }> {
    const { store } = this;
    const errors: unknown[] = [];
    const succeeds = (work: () => void): boolean => {
      try {
        work();
        return true;
      } catch (error) {
        if (codeOf(error)?.startsWith('SQLITE_')) throw error;
        errors.push(error);
        return false;
      }
    };
    // The status page counts the passes, so it is written whenever the index is.
    if (index && store.pending.pages().some(({ kind }) => kind === 'index')) store.pending.addPage('status');
    const pages = store.pending
      .pages()
      .filter(({ id, kind }) => (index || kind !== 'index') && !(skipFailed && this.#failed.has(id)))
      .sort((a, b) => PAGE_KINDS.indexOf(a.kind) - PAGE_KINDS.indexOf(b.kind));
    if (!skipFailed) this.#failed.clear();
    const channels = new Set(pages.flatMap(({ kind }): Channel[] => [CHANNEL_OF[kind], 'workLog']));
    for (const channel of channels)
      await this.#checkout.ignore(channel, checkedAt).catch((error: unknown) => errors.push(error));
    const tracked = channels.has('teamStatus') ? await this.#checkout.trackedStatusFiles(checkedAt) : [];

    const written: PendingPage[] = [];
    const files: WrittenPage[] = [];
    const write = (page: PendingPage): void => {
      const file = this.#write(page, checkedAt, tracked);
      if (file !== undefined) files.push({ ...page, file, stamp: stampAt(file) });
    };
    await forEachYielding(
      pages,
      (page) => {
        if (succeeds(() => write(page))) written.push(page);
        else this.#failed.add(page.id);
      },
      onProgress,
    );
    if (written.length > 0) {
      store.db.transaction(() => {
        for (const page of written) store.pending.donePage(page);
        for (const file of files) this.#written.save(file);
      });
    }
    succeeds(() => {
      this.channels.assertHome();
      writeWorkLog(store, this.channels.path('workLog'), checkedAt);
    });
    return { wroteIndex: written.some(({ kind }) => kind === 'index'), error: errors[0] };
  }

  /** Returns the page's path, if there is such a page. */
  #write({ kind, name }: PendingPage, checkedAt: number, tracked: readonly string[]): string | undefined {
    const { channels, store } = this;
    switch (kind) {
      case 'status': {
        const latest = store.units.latest(LATEST_UNITS).map(shown);
        return channels.writeStatus(store.alerts.openIn('team-status'), checkedAt, { latest, tracked });
      }
      case 'lesson': {
        return channels.write('wiki', `${name}.md`, (link) =>
          lessonPage(name, store.alerts.latestOf(name, LESSON_CASES), link),
        );
      }
      case 'unit': {
        const recorded = store.units.get(name);
        if (!recorded) return undefined;
        const blocks = pageBlocks(unitPage(shown(recorded), detailsOf(store, name)));
        return channels.write('history', recorded.page, () => blocks, noteOf(recorded));
      }
      case 'index': {
        const counts = new Map(store.units.tally().map((row) => [outcomeOf(row), row.units]));
        const latest = store.units.latest(LATEST_UNITS).map((recorded) => ({ ...recorded, unit: shown(recorded) }));
        this.#restoreReview();
        return channels.write('history', 'index.md', () =>
          indexPage(
            counts,
            store.alerts.openIn('team-status').filter(({ page }) => page),
            latest,
            store.table<string>('reviews').get('latestPage'),
          ),
        );
      }
    }
  }

  /** The index links to the latest review, which is the only one that the store keeps. */
  #restoreReview(): void {
    const { channels, store } = this;
    const page = store.table<string>('reviews').get('latestPage');
    if (page === undefined || fs.existsSync(channels.path('history', page))) return;
    const blocks = store.table<Block[]>('reviews').get('latest');
    if (blocks) channels.write('history', page, () => blocks);
  }
}
