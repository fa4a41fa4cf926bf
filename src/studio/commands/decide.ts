import { print } from '../../cli/output.js';
import { Refusal } from '../../util/errors.js';
import { truncate } from '../../util/words.js';
import { isOpen, type Item } from '../board/item.js';
import type { Step } from '../council/council.js';
import { isAtGate, outcomeOf } from '../council/steps.js';
import type { Desk } from '../desk.js';
import { page } from '../files.js';
import { isGated } from '../settings.js';
import { deskOf, seeThrough, type StepOptions } from './council.js';

interface Options extends StepOptions {
  reason?: string;
}

/** Given a reason, it is a rejection. */
function decideItem({ board, launches, settings }: Desk, item: Item, reason?: string): string {
  const undecided = isOpen(item) || item.status === 'failure';
  if (item.saw !== undefined && undecided) {
    if (launches.on({ kind: 'board', unit: item.id }))
      throw new Refusal(`${item.id} is being reviewed. Wait for that.`);
    board.edit(item, { status: 'done', shortfall: reason, needs: undefined, reason: undefined });
    return `${item.reviews.join(', ')} ${reason === undefined ? 'is accepted' : 'will come back as a new task'}.`;
  }
  if (reason !== undefined) {
    if (!undecided) throw new Refusal(`${item.id} is ${item.word}, so there is nothing to reject.`);
    board.edit(item, { status: 'cancelled', reason, needs: undefined });
    return `${item.id} is cancelled.`;
  }
  if (item.status !== 'notStarted' || !isGated(settings, item.risk)) throw new Refusal(`${item.id} waits at no gate.`);
  board.edit(item, { approved: 'true' });
  return `${item.id} is approved.`;
}

function decideStep(desk: Desk, step: Step, reason?: string): void {
  const { council } = desk;
  if (reason === undefined) {
    if (isAtGate(desk, step)) council.respond(step, 'approval', 'Approved.\n');
    else if (!step.isApproved) throw new Refusal(`${step.id} waits at no gate.`);
    return;
  }
  const outcome = step.reply && outcomeOf(desk, step.reply);
  if (outcome === 'answered') throw new Refusal(`${step.id} has its ${step.replyType}, so there is nothing to reject.`);
  if (outcome !== 'withdrawn')
    council.respond(step, step.replyType, page({ status: 'cancelled', reason }, 'Rejected.'));
}

export async function decide(options: Options, name: string): Promise<number> {
  const desk = deskOf(options);
  const reason = options.reason === undefined ? undefined : truncate(options.reason, 1000);
  if (reason === '') throw new Refusal('--reason is empty. Say why.');
  const decided = desk.locked(() => {
    const [item, step] = [desk.board.get(name), desk.council.get(name)];
    if (item) return { item, said: decideItem(desk, item, reason) };
    if (!step) throw new Refusal(`There is no item or step ${name}. \`a7sus4-studio status\` lists them.`);
    decideStep(desk, step, reason);
    return { step };
  });
  if (decided.step) return seeThrough(desk, options, [decided.step.id]);
  print([{ paragraph: decided.said }]);
  return 0;
}
