import { truncate, fold } from '../../util/words.js';
import type { Desk } from '../desk.js';
import { tryAgain, type Ending } from '../launch/ending.js';
import type { Order } from '../launch/records.js';
import { bodyDigest, outputOf } from '../launch/start.js';
import { awaitAudit } from './audit.js';
import { isGoal, isOpen, type Item } from './item.js';

/** What an ending calls for, given what the agent has made of its item. Nothing, if the item itself says what is next. */
function sequelOf(desk: Desk, order: Order, item: Item, ending: Ending): Ending | undefined {
  if (!isOpen(item) || isGoal(item)) return undefined;
  if (item.status === 'started') return ending;
  if (fold(item.to[0] ?? '') !== fold(order.role)) return undefined;
  // Put back to "to do" with a new body, it is a new change. That is bounded, or an agent could relaunch itself for ever.
  const isChanged = ending.kind === 'clean' && bodyDigest(item.body) !== order.body;
  return isChanged ? tryAgain(desk, order, 'it was changed and set to "to do"', Date.now()) : ending;
}

/** A retry that a person has made needless must not launch the item when they next take it up themselves. */
export function dropNeedlessRetries({ board, launches }: Desk): void {
  for (const item of launches.hasRetries('board') ? board.items : []) {
    const work = { kind: 'board', unit: item.id } as const;
    if (!isOpen(item) && board.isSettled(item)) launches.setRetry(work, undefined);
  }
}

/** Deals with the end of a launch on an item. Repeating it after a crash changes nothing more. */
export function settleItem(desk: Desk, order: Order, ending: Ending): void {
  const { board, launches, say } = desk;
  const item = board.get(order.unit);
  const sequel = item && sequelOf(desk, order, item, ending);
  launches.setRetry(order, sequel?.kind === 'retry' ? sequel.retry : undefined);
  if (!item) {
    say.warn(`${order.role} has ended, and ${order.brief} is gone or cannot be read.`);
    return;
  }
  if (!sequel) {
    if (item.status === 'finished') awaitAudit(desk, item);
    say.info(`${order.role} left ${item.id} ${truncate(item.word, 60)}.`);
    return;
  }
  if (sequel.kind === 'retry') {
    say.info(`${item.id} will be launched again: ${sequel.retry.why}.`);
    return;
  }
  const cause = sequel.kind === 'fault' ? sequel.cause : `${order.role} ended without setting the status.`;
  const reason = truncate(`${cause} See ${outputOf(desk, order)}.`, 600);
  board.edit(item, { status: 'blocked', reason, ...(sequel.kind === 'fault' && { needs: 'person' }) });
}
