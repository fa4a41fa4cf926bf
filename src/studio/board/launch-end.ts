import { truncate, fold } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { tryAgain, type LaunchEnd } from '../launch/ending.js';
import type { Order } from '../launch/records.js';
import { bodyDigest, outputOf } from '../launch/start.js';
import { awaitAudit } from './audit.js';
import { isGoal, isOpen, type BoardItem } from './item.js';

/** What an ending calls for, given what the agent has made of its item. Nothing, if the item itself says what is next. */
function nextStepOf(studio: Studio, order: Order, item: BoardItem, ending: LaunchEnd): LaunchEnd | undefined {
  if (!isOpen(item) || isGoal(item)) return undefined;
  if (item.status === 'started') return ending;
  if (fold(item.to[0] ?? '') !== fold(order.role)) return undefined;
  // Put back to "to do" with a new body, it is a new change. That is bounded, or an agent could relaunch itself for ever.
  const isChanged = ending.kind === 'clean' && bodyDigest(item.body) !== order.body;
  return isChanged ? tryAgain(studio, order, 'it was changed and set to "to do"', Date.now()) : ending;
}

/** A retry that a person has made needless must not launch the item when they next take it up themselves. */
export function dropNeedlessRetries({ board, launches }: Studio): void {
  for (const item of launches.hasRetries('board') ? board.items : []) {
    const work = { kind: 'board', unit: item.id } as const;
    if (!isOpen(item) && board.isSettled(item)) launches.setRetry(work, undefined);
  }
}

/** Deals with the end of a launch on an item. Repeating it after a crash changes nothing more. */
export function finishItemLaunch(studio: Studio, order: Order, ending: LaunchEnd): void {
  const { board, launches, log } = studio;
  const item = board.get(order.unit);
  const next = item && nextStepOf(studio, order, item, ending);
  launches.setRetry(order, next?.kind === 'retry' ? next.retry : undefined);
  if (!item) {
    log.warn(`${order.role} has ended, and ${order.brief} is gone or cannot be read.`);
    return;
  }
  if (!next) {
    if (item.status === 'finished') awaitAudit(studio, item);
    log.info(`${order.role} left ${item.id} ${truncate(item.word, 60)}.`);
    return;
  }
  if (next.kind === 'retry') {
    log.info(`${item.id} will be launched again: ${next.retry.why}.`);
    return;
  }
  const cause = next.kind === 'fault' ? next.cause : `${order.role} ended without setting the status.`;
  const reason = truncate(`${cause} See ${outputOf(studio, order)}.`, 600);
  board.edit(item, { status: 'blocked', reason, ...(next.kind === 'fault' && { needs: 'person' }) });
}
