import fs from 'node:fs';
import { statePath } from '../config/places.js';
import { adviceOn } from '../store/advice.js';
import { outcomeOf } from '../model/verdict.js';
import { indexPage, LATEST_UNITS, lessonPage } from '../report/pages.js';
import { pageBlocks, unitPage } from '../report/unit-page.js';
import type { PendingPage } from '../store/pending.js';
import type { Store } from '../store/store.js';
import { shown } from '../store/units.js';
import { codeOf } from '../util/errors.js';
import { replaceFile } from '../util/files.js';
import { forEachYielding } from '../util/yield.js';
import type { Channels } from './channels.js';
import { noteOf } from './page-note.js';
import { writeWorkLog } from './work-log.js';

const LESSON_CASES = 200;

/** Writes what the store holds as pending. Every page is made from the store alone, so writing it twice is harmless. */
export class Publisher {
  readonly #failed = new Set<number>();

  constructor(
    private readonly channels: Channels,
    private readonly store: Store,
  ) {}

  /** Queues every page again if the channels have moved, or the history has been deleted. */
  catchUp(): void {
    const { channels, store } = this;
    const paths = JSON.stringify(channels.paths);
    store.db.transaction(() => {
      if (store.meta.get('channels') !== paths || !fs.existsSync(channels.path('history', 'index.md')))
        store.pending.addEveryPage();
      store.pending.addPage('status');
      store.meta.set('channels', paths);
    });
    const ignore = statePath(channels.place, '.gitignore');
    if (!fs.existsSync(ignore)) replaceFile(ignore, '*\n');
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
    const order = ['status', 'unit', 'lesson', 'index'];
    const pages = store.pending
      .pages()
      .filter(({ id, kind }) => (index || kind !== 'index') && !(skipFailed && this.#failed.has(id)))
      .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
    if (!skipFailed) this.#failed.clear();
    const written: PendingPage[] = [];
    await forEachYielding(
      pages,
      (page) => {
        if (succeeds(() => this.#write(page, checkedAt))) written.push(page);
        else this.#failed.add(page.id);
      },
      onProgress,
    );
    if (written.length > 0) store.db.transaction(() => written.forEach((page) => store.pending.donePage(page)));
    succeeds(() => {
      this.channels.assertHome();
      writeWorkLog(store, this.channels.path('workLog'), checkedAt);
    });
    return { wroteIndex: written.some(({ kind }) => kind === 'index'), error: errors[0] };
  }

  #write({ kind, name }: PendingPage, checkedAt: number): void {
    const { channels, store } = this;
    switch (kind) {
      case 'status': {
        channels.writeStatus(
          store.alerts.openIn('team-status'),
          checkedAt,
          store.units.latest(LATEST_UNITS).map(shown),
        );
        return;
      }
      case 'lesson': {
        channels.write('wiki', `${name}.md`, (link) =>
          lessonPage(name, store.alerts.latestOf(name, LESSON_CASES), link),
        );
        return;
      }
      case 'unit': {
        const recorded = store.units.get(name);
        if (!recorded) return;
        const details = { revisions: store.units.revisions(name), advice: adviceOn(store, name) };
        const blocks = pageBlocks(unitPage(shown(recorded), details));
        channels.write('history', recorded.page, () => blocks, noteOf(recorded));
        return;
      }
      case 'index': {
        const counts = new Map(store.units.tally().map((row) => [outcomeOf(row), row.units]));
        const latest = store.units.latest(LATEST_UNITS).map((recorded) => ({ ...recorded, unit: shown(recorded) }));
        channels.write('history', 'index.md', () =>
          indexPage(
            counts,
            store.alerts.openIn('team-status').filter(({ page }) => page),
            latest,
            store.table<string>('reviews').get('latestPage'),
          ),
        );
        return;
      }
    }
  }
}
