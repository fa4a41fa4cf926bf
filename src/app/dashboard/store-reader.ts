import type { Place } from '../../config/places.js';
import { stampAt } from '../../util/file-stamp.js';
import { SECOND } from '../../util/time.js';
import { Store, storePath } from '../../store/store.js';

/** A commit becomes visible a moment after its bytes are written, and only an open connection can tell when. */
const HOLD_FOR = 5 * SECOND;

/** Never opens the file: closing any descriptor of it would drop the locks of a monitor in this process. */
const stampOf = (file: string): string => stampAt(file, { emptyIsMissing: true });

const dataVersion = ({ db }: Store): unknown => db.get<{ data_version: number }>('PRAGMA data_version')?.data_version;

/** Follows a store that another process writes. A quiet store is let go of, so that it can be restored or removed. */
export class Follower {
  #changes = 0;
  #stamp = '';
  #held?: { store: Store; dataVersion: unknown; until: number };

  constructor(private readonly place: Place) {}

  /** A number that grows whenever the store may have changed. It costs two `stat` calls while nothing does. */
  changes(): number {
    const file = storePath(this.place);
    const stamp = `${stampOf(file)} ${stampOf(`${file}-wal`)}`;
    const held = this.#held;
    try {
      if (stamp !== this.#stamp) {
        // It may be another file altogether.
        this.#stamp = stamp;
        this.#changes++;
        this.release();
        this.#hold();
      } else if (held && dataVersion(held.store) !== held.dataVersion) {
        held.dataVersion = dataVersion(held.store);
        this.#changes++;
      } else if (held && performance.now() > held.until) this.release();
    } catch {
      // Whoever reads next meets the same error, and reports it.
      this.release();
    }
    return this.#changes;
  }

  /** Runs `work` on one unchanging view of the store. */
  read<Result>(work: (store: Store) => Result): Result {
    try {
      const store = this.#held?.store ?? this.#hold();
      return store.db.view(() => work(store));
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    this.#held?.store.close();
    this.#held = undefined;
  }

  #hold(): Store {
    const store = Store.read(this.place);
    this.#held = { store, dataVersion: undefined, until: performance.now() + HOLD_FOR };
    this.#held.dataVersion = dataVersion(store);
    return store;
  }
}
