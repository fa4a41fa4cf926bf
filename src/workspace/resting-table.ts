// A monitor lets go of the units that have ended. Their files are not read again, even after a restart, until one of
// them changes or another unit comes to bear on them.
import fs from 'node:fs';
import type { Rested } from './resting.js';
import { digest } from '../util/digest.js';
import { MTIME_SLACK } from '../util/time.js';
import { packagePath } from '../util/package.js';
import type { Dependencies } from '../evidence/files/locator.js';
import type { Workspace } from './workspace.js';
import type { KeyValueTable } from '../store/key-value-table.js';
import type { Store } from '../store/store.js';
import type { Result } from '../engine/assessor.js';

/** With a trail, its verdict could still be mended by a change at one of those paths. */
type Kept = Rested & { trail?: Dependencies };

/** Under other settings, or in another version, every unit is judged again. */
const requirementsHashOf = ({ place, config, chosen }: Workspace): string =>
  digest(
    JSON.stringify([
      fs.readFileSync(packagePath('package.json'), 'utf8'),
      place.root,
      config,
      chosen.layouts.map(({ spec, filled }) => [spec, filled]),
    ]),
  );

/** Keeps the team's resting units in step with the store's list of them. */
export class Rest {
  readonly #shelf: KeyValueTable<Kept>;
  /** Units whose files were too fresh to be trusted by their stamps, and when to judge each once more. */
  readonly #later = new Map<string, number>();

  /** Unless `isOn`, no unit rests, and what the store lists is only kept from going out of date. */
  constructor(
    private readonly workspace: Workspace,
    store: Store,
    private readonly isOn: boolean,
  ) {
    this.#shelf = store.table('resting');
    if (!isOn) return;
    const basis = requirementsHashOf(workspace);
    store.db.transaction(() => {
      if (store.meta.get('restingBasis') !== basis) this.#shelf.clear();
      store.meta.set('restingBasis', basis);
    });
    for (const unit of this.#shelf.values()) {
      workspace.units.resting.add(unit);
      if (unit.trail) workspace.dependencies.set(unit.key, unit.trail);
    }
  }

  takeDue(now: number): string[] {
    const due = [...this.#later].filter(([, at]) => at <= now).map(([key]) => key);
    for (const key of due) this.#later.delete(key);
    return due;
  }

  /** Call it in the transaction that records the result. */
  after({ key, judgment, recorded, recheckAt }: Result, trail: Dependencies | undefined, now: number): void {
    const state = judgment?.assessment.state;
    const hasEnded = (state === 'judged' || state === 'withdrawn') && recheckAt === undefined;
    const rested = this.isOn && hasEnded ? this.workspace.rest(key, trail) : undefined;
    if (rested === 'too fresh') this.#later.set(key, now + MTIME_SLACK);
    if (typeof rested === 'object') this.#shelf.set(key, trail ? { ...rested, trail } : rested);
    else if (recorded) this.#shelf.delete(key);
  }
}
