import type { Place } from '../../config/places.js';
import { stampAt } from '../../util/file-stamp.js';
import { SECOND } from '../../util/time.js';
import { Store, storePath } from '../../store/store.js';

/** A commit becomes visible a moment after its bytes are written, and only an open connection can tell when. */
const KEEP_OPEN_FOR = 5 * SECOND;

/** Never opens the file: closing any descriptor of it would drop the locks of a monitor in this process. */
const stampOf = (file: string): string => stampAt(file, { emptyIsMissing: true });

/** Reads a store that another process writes. An idle connection is closed, so that the store can be restored or removed. */
export class StoreReader {
  #changes = 0;
  #stamp = '';
  #connection?: { store: Store; dataVersion?: number; until: number };

  constructor(private readonly place: Place) {}

  /** A number that grows whenever the store may have changed. It costs two `stat` calls while nothing does. */
  changes(): number {
    const file = storePath(this.place);
    const stamp = `${stampOf(file)} ${stampOf(`${file}-wal`)}`;
    const connection = this.#connection;
    try {
      if (stamp !== this.#stamp) {
        // It may be another file altogether.
        this.#stamp = stamp;
        this.#changes++;
        this.release();
        this.#open();
      } else if (connection && connection.store.dataVersion() !== connection.dataVersion) {
        connection.dataVersion = connection.store.dataVersion();
        this.#changes++;
      } else if (connection && performance.now() > connection.until) this.release();
    } catch {
      // Whoever reads next meets the same error, and reports it.
      this.release();
    }
    return this.#changes;
  }

  /** Runs `work` on one unchanging view of the store. */
  read<Result>(work: (store: Store) => Result): Result {
    try {
      const store = this.#connection?.store ?? this.#open();
      return store.db.view(() => work(store));
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    this.#connection?.store.close();
    this.#connection = undefined;
  }

  #open(): Store {
    const store = Store.read(this.place);
    this.#connection = { store, until: performance.now() + KEEP_OPEN_FOR };
    this.#connection.dataVersion = store.dataVersion();
    return store;
  }
}
