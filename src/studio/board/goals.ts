import { truncate, fold, foldKey } from '../../util/words.js';
import type { Desk } from '../desk.js';
import { noSuchRole, roleOf } from '../settings.js';
import { BEING_WRITTEN, needsPerson, ready, skipped, waiting, type Position } from '../standing.js';
import { fresh } from './filing.js';
import { afterTheEnd, heldBack } from './follow.js';
import { isGoal, type Item } from './item.js';
import { planOf, type Step } from './plan.js';

/** Keys of a step that would contradict what the studio writes into its task. */
const RESERVED = ['id', 'goal', 'step', 'dispatched', 'plan', 'assignee', 'body'];

function fileStep({ board, say }: Desk, goal: Item, step: Step, number: number, of: number): void {
  const id = `${goal.id}-${number}`;
  const asked = Object.entries(step).filter(([key]) => !RESERVED.includes(foldKey(key)));
  const keys = { ...Object.fromEntries(asked), ...fresh(), goal: goal.id, step: number };
  const context = `This is step ${number} of ${of} of the goal that \`${goal.sheet.path}\` describes.`;
  board.file(goal, id, keys, [`# ${truncate(step.title)}`, step.body?.trim(), context].filter(Boolean).join('\n\n'));
  say.info(`Filed ${id} for ${step.to}: ${truncate(step.title, 100)}`);
}

function inProgress({ board, launches }: Desk): string | undefined {
  const launched = launches.all.find(({ kind }) => kind === 'board')?.unit;
  return launched ?? board.items.find((item) => item.status === 'started' && !isGoal(item))?.id;
}

/** The next move of a goal that is open. */
export function goalPosition(desk: Desk, goal: Item): Position {
  const { board, settings, say } = desk;
  const plan = planOf(goal);
  if (!plan.ok) return skipped(`${plan.cause}.`);
  const { steps } = plan;
  const stranger = steps.slice(goal.stepsDone).find(({ to }) => !roleOf(settings, to));
  if (stranger) return skipped(`Step ${steps.indexOf(stranger) + 1}: ${noSuchRole(settings, stranger.to)}`);
  const hold = goal.status === 'notStarted' ? heldBack(desk, goal) : undefined;
  if (hold) return hold;

  const number = goal.stepsDone + 1;
  const step = steps[goal.stepsDone];
  if (!step) {
    return ready('Every step is done.', () => {
      board.edit(goal, { status: 'done' });
      say.info(`The goal ${goal.id} is done.`);
    });
  }
  const label = `Step ${number} of ${steps.length}`;
  const first = board.items.find((item) => item.step === number && fold(item.goal ?? '') === fold(goal.id));
  const other = first ? undefined : inProgress(desk);
  if (other !== undefined) return waiting(`${label} is filed once nothing is in progress, as ${other} is.`);
  // A file that is half written may be a task of this goal.
  if (board.shelf.settlesAt < Infinity) return { ...BEING_WRITTEN, why: `${label} waits for a file being written.` };
  if (goal.status === 'notStarted') return ready('It is to begin.', () => board.edit(goal, { status: 'in progress' }));
  if (!first) {
    if (board.isTaken(`${goal.id}-${number}`))
      return needsPerson(`${label} cannot be filed: ${goal.id}-${number} is there, and is no readable task of it.`);
    return ready(`${label} is to be filed.`, () => fileStep(desk, goal, step, number, steps.length));
  }

  const task = board.latest(first);
  if (task.status === 'withdrawn')
    return needsPerson(`${label}, ${task.id}, is ${task.word}. Reopen it, or skip it with "stepsDone: ${number}".`);
  if (task.status !== 'finished' || afterTheEnd(desk, task).state !== 'ended')
    return waiting(`${label} is ${task.id}.`);
  return ready(`${label} is to be marked done.`, () => {
    board.edit(goal, { stepsDone: String(number) });
    say.info(`${label} of ${goal.id} is done.`);
  });
}
