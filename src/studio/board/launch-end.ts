import { truncate, fold } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { tryAgain, type LaunchEnd } from '../launch/ending.js';
import type { Order } from '../launch/records.js';
import { bodyDigest, outputOf } from '../launch/start.js';
import { requireAudit } from './audit-record.js';
import { isGoal, isOpen, type BoardItem } from './item.js';

/** What to do after a launch ends. Undefined if the item's own status already decides that. */
function nextStepOf(studio: Studio, order: Order, item: BoardItem, ending: LaunchEnd): LaunchEnd | undefined {
  if (!isOpen(item) || isGoal(item)) return undefined;
  if (item.status === 'started') return ending;
  if (fold(item.to[0] ?? '') !== fold(order.role)) return undefined;
  // Set back to "to do" with a new body, it is launched again. This counts as a retry, so it cannot loop.
  const isChanged = ending.kind === 'clean' && bodyDigest(item.body) !== order.body;
  return isChanged ? tryAgain(studio, order, 'it was changed and set to "to do"', Date.now()) : ending;
}

/** Drops the retries of closed items, so that one a person later takes up is not launched. */
export function dropNeedlessRetries({ board, launches }: Studio): void {
  for (const item of launches.hasRetries('board') ? board.items : []) {
    const work = { kind: 'board', unit: item.id } as const;
    if (!isOpen(item) && board.isSettled(item)) launches.setRetry(work, undefined);
  }
}

/** Handles the end of a launch on a board item. Safe to repeat after a crash. */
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
    if (item.status === 'finished' && item.saw === undefined) requireAudit(studio, item.id, order.role);
    log.info(`${order.role} left ${item.id} ${truncate(item.word, 60)}.`);
    return;
  }
  if (next.kind === 'retry') {
    log.info(`${item.id} will be launched again: ${next.retry.why}.`);
    return;
  }
  const cause =
    next.kind === 'fault' ? next.cause : `${order.role} ended without setting the status.${next.note ?? ''}`;
  const reason = truncate(`${cause} See ${outputOf(studio, order)}.`, 1000);
  board.edit(item, { status: 'blocked', reason, ...(next.kind === 'fault' && { needs: 'person' }) });
}
