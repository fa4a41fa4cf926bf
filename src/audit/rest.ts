// A monitor lets go of the units that have ended. Their files are not read again, even after a restart, until one of
// them changes or another unit comes to bear on them.
import fs from 'node:fs';
import type { Rested } from '../judge/resting.js';
import { digest } from '../model/digest.js';
import { MTIME_SLACK } from '../model/time.js';
import { shipped } from '../observe/package.js';
import type { Trail } from '../observe/sighting.js';
import type { Team } from '../observe/team.js';
import type { Shelf } from '../store/shelf.js';
import type { Store } from '../store/store.js';
import type { Result } from './assessor.js';

/** With a trail, its verdict could still be mended by a change at one of those paths. */
type Kept = Rested & { trail?: Trail };

/** Under other settings, or in another version, every unit is judged again. */
const basisOf = ({ place, config, chosen }: Team): string =>
  digest(
    JSON.stringify([
      fs.readFileSync(shipped('package.json'), 'utf8'),
      place.root,
      config,
      chosen.layouts.map(({ spec, filled }) => [spec, filled]),
    ]),
  );

/** Keeps the team's resting units in step with the store's list of them. */
export class Rest {
  readonly #shelf: Shelf<Kept>;
  /** Units whose files were too fresh to be trusted by their stamps, and when to judge each once more. */
  readonly #later = new Map<string, number>();

  /** Unless `isOn`, no unit rests, and what the store lists is only kept from going out of date. */
  constructor(
    private readonly team: Team,
    store: Store,
    private readonly isOn: boolean,
  ) {
    this.#shelf = store.shelf('resting');
    if (!isOn) return;
    const basis = basisOf(team);
    store.db.transaction(() => {
      if (store.meta.get('restingBasis') !== basis) this.#shelf.clear();
      store.meta.set('restingBasis', basis);
    });
    for (const unit of this.#shelf.values()) {
      team.roster.resting.add(unit);
      if (unit.trail) team.interests.set(unit.key, unit.trail);
    }
  }

  takeDue(now: number): string[] {
    const due = [...this.#later].filter(([, at]) => at <= now).map(([key]) => key);
    for (const key of due) this.#later.delete(key);
    return due;
  }

  /** Call it in the transaction that records the result. */
  after({ key, judgment, recorded, recheckAt }: Result, trail: Trail | undefined, now: number): void {
    const state = judgment?.assessment.state;
    const hasEnded = (state === 'judged' || state === 'withdrawn') && recheckAt === undefined;
    const rested = this.isOn && hasEnded ? this.team.rest(key, trail) : undefined;
    if (rested === 'too fresh') this.#later.set(key, now + MTIME_SLACK);
    if (typeof rested === 'object') this.#shelf.set(key, trail ? { ...rested, trail } : rested);
    else if (recorded) this.#shelf.delete(key);
  }
}
