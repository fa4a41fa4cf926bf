import { truncate } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { whileRunning } from '../launch/start.js';
import { isGated, roleOf } from '../settings.js';
import { BEING_WRITTEN, ended, needsPerson, ready, waiting, type WorkStage } from '../work-status.js';
import { auditState } from './audit.js';
import { fileReview, returnIdOf, sendBack } from './new-items.js';
import { fingerprintOf, isGoal, isOpen, type BoardItem } from './item.js';
import { isGuarded } from './orchestrator-guard.js';

export const launchOn = (studio: Studio, { id }: BoardItem): ReturnType<Studio['launches']['activeFor']> =>
  studio.launches.activeFor({ kind: 'board', unit: id });

/** Why the task needs the orchestrator's review, if it does. */
function reviewReason({ board, settings }: Studio, task: BoardItem): string | undefined {
  const role = roleOf(settings, task.to[0]);
  if (task.saw !== undefined || isGoal(task)) return undefined;
  const goal = board.get(task.goal);
  if (goal && (!isOpen(goal) || (task.step ?? Infinity) <= goal.stepsDone)) return undefined;
  const hasReviewer = settings.orchestrator !== undefined && role !== undefined && !role.isOrchestrator;
  if (task.status === 'failure')
    return hasReviewer ? `It is ${task.word}: ${truncate(task.reason ?? 'no reason is given')}` : undefined;
  if (task.review && !role?.isOrchestrator) return 'It is marked for review.';
  const isLast = Array.isArray(goal?.plan) && task.step === goal.plan.length;
  return isLast && hasReviewer ? `It is the last step of ${task.goal ?? ''}.` : undefined;
}

/** The state of a finished or failed item: audit, review or return. A finished one that is `ended` is accepted. */
export function followUpState(studio: Studio, task: BoardItem): WorkStage {
  const { board } = studio;
  const launch = launchOn(studio, task);
  if (launch) return whileRunning(studio, launch);
  if (!board.isSettled(task)) return BEING_WRITTEN;
  const hasFailed = task.status === 'failure';
  const latest = board.latest(task);
  if (latest !== task) {
    const why = `It came back as ${latest.id}.`;
    return hasFailed ? ready(why, () => board.edit(task, { status: 'superseded', needs: undefined })) : ended(why);
  }
  if (board.isTaken(returnIdOf(task)))
    return needsPerson(
      `${returnIdOf(task)} is there, and cannot be read as the task that corrects it. Fix or rename it.`,
    );
  const failed = needsPerson(`It is ${task.word}: ${truncate(task.reason ?? 'no reason is given.', 1000)}`);
  if (hasFailed && task.needsPerson) return failed;
  if (isGuarded(studio, task)) return waiting('It has changed during an orchestrator pass, and waits for its end.');
  const audit = auditState(studio, task);
  if (audit) return audit;

  const review = board.reviewsOf(task).at(-1);
  const underReview = waiting(`It is under review in ${review?.id ?? ''}.`);
  if (review && (launchOn(studio, review) || !board.isSettled(review))) return underReview;
  const { shortfall } = review && !isOpen(review) && review.status !== 'withdrawn' ? review : { shortfall: undefined };
  if (shortfall !== undefined) return ready('It is to be sent back.', () => sendBack(studio, task, shortfall));
  const occasion = reviewReason(studio, task);
  if (occasion !== undefined) {
    if (review && review.status !== 'finished' && review.status !== 'withdrawn') return underReview;
    if (review?.saw !== fingerprintOf(task))
      return ready('It is to be reviewed.', () => fileReview(studio, task, occasion));
  }
  if (hasFailed) return failed;
  return ended(`It is ${task.word}${task.branch === undefined ? '' : `, on the branch ${task.branch}`}.`);
}

/** Why an item cannot start yet, if so: unfinished `after` items, or a risk that needs approval. */
export function blockedState(studio: Studio, item: BoardItem): WorkStage | undefined {
  const { board, settings } = studio;
  for (const id of item.after) {
    const named = board.get(id);
    if (!named) return needsPerson(`It comes after ${id}, which is not on the board.`);
    const other = board.latest(named);
    if (other === item) continue;
    if (other.status === 'withdrawn') return needsPerson(`It comes after ${other.id}, which is ${other.word}.`);
    if (other.status !== 'finished' || followUpState(studio, other).state !== 'ended')
      return waiting(`It comes after ${other.id}.`);
  }
  return isGated(settings, item.risk) && !item.approved
    ? needsPerson(`Its risk is ${item.risk ?? 'low'}, so it waits for \`approve\` or \`reject\`.`)
    : undefined;
}
