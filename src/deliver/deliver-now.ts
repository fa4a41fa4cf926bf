import { setTimeout as sleep } from 'node:timers/promises';
import type { Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../util/errors.js';
import { setAsideText } from '../store/sends.js';
import type { Store } from '../store/store.js';
import { Channels } from './channels.js';
import { Notifier, targetsOf } from './notifier.js';
import { Publisher } from './publisher.js';

/** Delivers everything pending, for a one-off command that holds the lock. Returns a line for each failed target. */
export async function deliverNow(place: Place, config: Config, store: Store, checkedAt: number): Promise<string[]> {
  const publisher = new Publisher(new Channels(place, config.channels), store);
  publisher.catchUp();
  const { error } = await publisher.publish(checkedAt);

  const notifier = new Notifier(place, config.notify, store, Date.now);
  const began = Date.now();
  for (;;) {
    notifier.pump({ flush: true });
    await notifier.idle();
    if (!notifier.hasDue) break;
    await sleep(50);
  }
  if (error)
    throw new Refusal(
      `Everything is on record, but a report could not be written: ${messageOf(error)}. Fix that and run it again.`,
    );
  return targetsOf(config.notify).flatMap((target) => {
    const cause = store.sends.head(target)?.cause;
    return [
      ...store.sends.setAsideSince(target, began).map(setAsideText),
      ...(cause ? [`The notify ${target} failed: ${cause}. It will be tried again on the next run.`] : []),
    ];
  });
}
