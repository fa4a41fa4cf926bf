import { loadConfig } from '../config/load.js';
import type { Place } from '../config/places.js';
import { Engine } from '../engine/engine.js';
import { Refusal } from '../util/errors.js';
import { isDamage } from '../store/database.js';
import { Store, storePath } from '../store/store.js';
import type { AppContext } from './context.js';

export const engineOf = ({ place, layout }: AppContext): Engine => new Engine(place, loadConfig(place), layout);

/** Runs `work` with the store open, and turns damage into a message that names the fix. */
export async function withStore<Result>(
  place: Place,
  mode: 'read' | 'open',
  work: (store: Store) => Result | Promise<Result>,
): Promise<Result> {
  let store: Store | undefined;
  try {
    store = Store[mode](place);
    return await work(store);
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new Refusal(
      `${storePath(place)} is damaged. Restore a backup, or run \`a7sus4 watch\`, which sets it aside and starts a new one.`,
    );
  } finally {
    store?.close();
  }
}
