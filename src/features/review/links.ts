import fs from 'node:fs';
import { relative, sep } from 'node:path';
import type { Channels } from '../../deliver/channels.js';
import type { Assessment } from '../../model/report.js';
import { keyOf } from '../../report/dashboard/names.js';
import { REVIEWS } from '../../store/reviews.js';
import type { Store } from '../../store/store.js';
import type { Recorded } from '../../store/units.js';
import type { UnitLink } from './page/facts.js';

const identity = ({ layout, id, brief }: Assessment): string => JSON.stringify([layout, id, brief]);

/** Links from a review to the auditor's other pages. A page that is not there gets none. */
export class Links {
  readonly #recorded: Map<string, Recorded>;
  readonly #keys: Map<string, string>;

  constructor(
    private readonly channels: Channels,
    store: Store,
  ) {
    const all = store.units.all();
    this.#recorded = new Map(all.map((one) => [identity(one.judgment.assessment), one]));
    this.#keys = new Map(all.map(({ page, key }) => [page, key]));
  }

  recorded(unit: Assessment): Recorded | undefined {
    return this.#recorded.get(identity(unit));
  }

  history(page: string | undefined): string | undefined {
    return page === undefined ? undefined : this.#to(this.channels.path('history', page));
  }

  key(unit: Assessment): string {
    return keyOf({ key: this.recorded(unit)?.key, layout: unit.layout, id: unit.id });
  }

  unit(unit: Assessment): UnitLink {
    return { link: this.history(this.recorded(unit)?.page), key: this.key(unit) };
  }

  unitAt(page: string | undefined): UnitLink {
    return { link: this.history(page), key: this.#keys.get(page ?? '') };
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
