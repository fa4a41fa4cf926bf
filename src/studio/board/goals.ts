import { truncate, fold, foldKey } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { noSuchRole, roleOf } from '../settings.js';
import { BEING_WRITTEN, needsPerson, ready, skipped, waiting, type WorkStage } from '../work-status.js';
import { dropAuditRecord, requireAudit } from './audit-record.js';
import { branchesOfGoal } from './branches.js';
import { newItemKeys } from './new-items.js';
import { followUpState, blockedState } from './follow-up.js';
import { isGoal, type BoardItem } from './item.js';
import { planOf, type PlanStep } from './plan.js';

/** Keys of a step that would contradict what the studio writes into its task. */
const RESERVED = ['id', 'goal', 'step', 'dispatched', 'plan', 'assignee', 'body'];

function fileStep(studio: Studio, goal: BoardItem, step: PlanStep, number: number, of: number): void {
  const { board, log } = studio;
  const id = `${goal.id}-${number}`;
  const asked = Object.entries(step).filter(([key]) => !RESERVED.includes(foldKey(key)));
  const keys = { ...Object.fromEntries(asked), ...newItemKeys(), goal: goal.id, step: number };
  const context = `This is step ${number} of ${of} of the goal that \`${goal.doc.path}\` describes.`;
  requireAudit(studio, id, step.to);
  board.addItem(goal, id, keys, [`# ${truncate(step.title)}`, step.body?.trim(), context].filter(Boolean).join('\n\n'));
  log.info(`Filed ${id} for ${step.to}: ${truncate(step.title, 100)}`);
}

function inProgress({ board, launches }: Studio): string | undefined {
  const launched = launches.all.find(({ kind }) => kind === 'board')?.unit;
  return launched ?? board.items.find((item) => item.status === 'started' && !isGoal(item))?.id;
}

/** The state and next action of an open goal. */
export function goalState(studio: Studio, goal: BoardItem): WorkStage {
  const { board, settings, log } = studio;
  const plan = planOf(goal);
  if (!plan.ok) return skipped(`${plan.cause}.`);
  const { steps } = plan;
  const misaddressed = steps.slice(goal.stepsDone).find(({ to }) => !roleOf(settings, to));
  if (misaddressed) return skipped(`Step ${steps.indexOf(misaddressed) + 1}: ${noSuchRole(settings, misaddressed.to)}`);
  const hold = goal.status === 'notStarted' ? blockedState(studio, goal) : undefined;
  if (hold) return hold;

  const number = goal.stepsDone + 1;
  const step = steps[goal.stepsDone];
  if (!step) {
    return ready('Every step is done.', () => {
      board.edit(goal, { status: 'done' });
      dropAuditRecord(studio, goal.id);
      const branches = branchesOfGoal(board, goal).join(' and ');
      log.info(`The goal ${goal.id} is done.${branches && ` Its work is on ${branches}, for you to merge.`}`);
    });
  }
  const label = `Step ${number} of ${steps.length}`;
  const first = board.items.find((item) => item.step === number && fold(item.goal ?? '') === fold(goal.id));
  const other = first ? undefined : inProgress(studio);
  if (other !== undefined) return waiting(`${label} is filed once nothing is in progress, as ${other} is.`);
  // A file that is half written may be a task of this goal.
  if (board.folder.settlesAt < Infinity) return { ...BEING_WRITTEN, why: `${label} waits for a file being written.` };
  if (goal.status === 'notStarted') return ready('It is to begin.', () => board.edit(goal, { status: 'in progress' }));
  if (!first) {
    if (board.isTaken(`${goal.id}-${number}`))
      return needsPerson(
        `${label} cannot be filed: ${goal.id}-${number} exists, and is not a readable task of this goal.`,
      );
    return ready(`${label} is to be filed.`, () => fileStep(studio, goal, step, number, steps.length));
  }

  const task = board.latest(first);
  if (task.status === 'withdrawn')
    return needsPerson(`${label}, ${task.id}, is ${task.word}. Reopen it, or skip it with "stepsDone: ${number}".`);
  if (task.status !== 'finished' || followUpState(studio, task).state !== 'ended')
    return waiting(`${label} is ${task.id}.`);
  return ready(`${label} is to be marked done.`, () => {
    board.edit(goal, { stepsDone: String(number) });
    log.info(`${label} of ${goal.id} is done.`);
  });
}
