import fs from 'node:fs';
import { relative, sep } from 'node:path';
import type { Channels } from '../../deliver/channels.js';
import type { Assessment } from '../../model/report.js';
import type { Store } from '../../store/store.js';
import type { Recorded } from '../../store/units.js';

export const REVIEWS = 'reviews';

const identity = ({ layout, id, brief }: Assessment): string => JSON.stringify([layout, id, brief]);

/** Links from a review to the auditor's other pages. A page that is not there gets none. */
export class Links {
  readonly #recorded: Map<string, Recorded>;

  constructor(
    private readonly channels: Channels,
    store: Store,
  ) {
    this.#recorded = new Map(store.units.all().map((one) => [identity(one.judgment.assessment), one]));
  }

  recorded(unit: Assessment): Recorded | undefined {
    return this.#recorded.get(identity(unit));
  }

  history(page: string | undefined): string | undefined {
    return page === undefined ? undefined : this.#to(this.channels.path('history', page));
  }

  unit(unit: Assessment): string | undefined {
    return this.history(this.recorded(unit)?.page);
  }

  lesson(code: string): string | undefined {
    return this.#to(this.channels.path('wiki', `${code}.md`));
  }

  reviewBefore(day: string): string | undefined {
    const folder = this.channels.path('history', REVIEWS);
    const names = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];
    return names.sort().findLast((name) => /^\d{4}-\d\d-\d\d\.md$/.test(name) && name < day);
  }

  #to(file: string): string | undefined {
    if (!fs.existsSync(file)) return undefined;
    return relative(this.channels.path('history', REVIEWS), file).split(sep).join('/');
  }
}
