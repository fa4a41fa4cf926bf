import type { Block } from '../report/blocks.js';
import { adviceOn } from '../features/advice/stored.js';
import type { Store } from '../store/store.js';
import type { Details } from '../report/dashboard/types.js';

export const latestReview = (store: Store): Block[] | undefined => store.table<Block[]>('reviews').get('latest');

export const detailsOf = (store: Store, key: string | undefined): Details =>
  key === undefined ? { revisions: [] } : { revisions: store.units.revisions(key), advice: adviceOn(store, key) };
