import type { Block } from '../report/blocks.js';
import type { StoredReview } from '../report/dashboard/types.js';
import type { Store } from './store.js';

export const REVIEWS = 'reviews';

/** A review's page, from the history folder. */
export const reviewPageOf = (day: string): string => `${REVIEWS}/${day}.md`;

const dayOf = (page: string): string => page.slice(REVIEWS.length + 1, -'.md'.length);

/** The review of a day, by default the latest. That is kept under `latest`, and each other under its page. */
export function reviewOn(store: Store, day?: string): StoredReview | undefined {
  const latest = store.table<string>(REVIEWS).get('latestPage') ?? '';
  const page = day === undefined ? latest : reviewPageOf(day);
  const blocks = store.table<Block[]>(REVIEWS).get(page === latest ? 'latest' : page);
  return blocks && { day: dayOf(page), blocks };
}

/** A look back at an earlier day does not displace the latest review. Call it inside a transaction. */
export function saveReview(store: Store, { day, blocks }: StoredReview, today: string): void {
  const [table, latest] = [store.table<Block[]>(REVIEWS), reviewOn(store)];
  if (latest && day < latest.day && latest.day <= today) {
    table.set(reviewPageOf(day), blocks);
    return;
  }
  if (latest && latest.day !== day) table.set(reviewPageOf(latest.day), latest.blocks);
  table.set('latest', blocks);
  store.table<string>(REVIEWS).set('latestPage', reviewPageOf(day));
  store.pending.addPage('index');
}
