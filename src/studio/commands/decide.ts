import { print } from '../../cli/output.js';
import { Refusal } from '../../util/errors.js';
import { truncate } from '../../util/words.js';
import { auditRecordOf, awaitsVerdict, dropAuditRecord } from '../board/audit-record.js';
import { isOpen, type BoardItem } from '../board/item.js';
import type { CouncilStep } from '../council/council.js';
import { isAtGate, outcomeOf } from '../council/steps.js';
import type { Studio } from '../studio.js';
import { page } from '../files.js';
import { isGated } from '../settings.js';
import { openStudio, runAndReport, type StepOptions } from './council.js';

interface Options extends StepOptions {
  reason?: string;
}

/** Approves the item, or rejects it if a reason is given. */
function decideItem(studio: Studio, item: BoardItem, reason?: string): string {
  const { board, launches, settings } = studio;
  const undecided = isOpen(item) || item.status === 'failure';
  if (item.saw !== undefined && undecided) {
    if (launches.activeFor({ kind: 'board', unit: item.id }))
      throw new Refusal(`${item.id} is being reviewed. Wait for that.`);
    board.edit(item, { status: 'done', shortfall: reason, needs: undefined, reason: undefined });
    return `${item.reviews.join(', ')} ${reason === undefined ? 'is accepted' : 'will come back as a new task'}.`;
  }
  if (reason !== undefined) {
    if (!undecided) throw new Refusal(`${item.id} is ${item.word}, so there is nothing to reject.`);
    board.edit(item, { status: 'cancelled', reason, needs: undefined });
    return `${item.id} is cancelled.`;
  }
  const isRefused =
    item.status === 'failure' &&
    item.reason !== undefined &&
    item.reason === auditRecordOf(studio, item.id)?.blockedFor;
  if (isRefused || awaitsVerdict(studio, item)) {
    if (launches.activeFor({ kind: 'board', unit: item.id }))
      throw new Refusal(`${item.id} is running. Wait for that.`);
    if (isRefused) board.edit(item, { status: 'done', needs: undefined, reason: undefined });
    dropAuditRecord(studio, item.id);
    return `${item.id} goes on without the auditor's verdict.`;
  }
  const work = { kind: 'board', unit: item.id, brief: item.doc.path } as const;
  if (item.status === 'failure' && launches.recent.count(work) >= settings.launches) {
    launches.recent.clear(work);
    board.edit(item, { status: 'to do', needs: undefined, reason: undefined });
    return `${item.id} will be launched again.`;
  }
  if (item.status !== 'notStarted' || !isGated(settings, item.risk)) throw new Refusal(`${item.id} waits at no gate.`);
  board.edit(item, { approved: 'true' });
  return `${item.id} is approved.`;
}

function decideStep(studio: Studio, step: CouncilStep, reason?: string): void {
  const { council } = studio;
  if (reason === undefined) {
    if (isAtGate(studio, step)) council.respond(step, 'approval', 'Approved.\n');
    else if (!step.isApproved) throw new Refusal(`${step.id} waits at no gate.`);
    return;
  }
  const outcome = step.reply && outcomeOf(studio, step.reply);
  if (outcome === 'answered') throw new Refusal(`${step.id} has its ${step.replyType}, so there is nothing to reject.`);
  if (outcome !== 'withdrawn')
    council.respond(step, step.replyType, page({ status: 'cancelled', reason }, 'Rejected.'));
}

export async function decide(options: Options, name: string): Promise<number> {
  const studio = openStudio(options);
  const reason = options.reason === undefined ? undefined : truncate(options.reason, 1000);
  if (reason === '') throw new Refusal('--reason is empty. Say why.');
  const decided = studio.locked(() => {
    const [item, step] = [studio.board.get(name), studio.council.get(name)];
    if (item) return { item, message: decideItem(studio, item, reason) };
    if (!step) throw new Refusal(`There is no item or step ${name}. \`a7sus4-studio status\` lists them.`);
    decideStep(studio, step, reason);
    return { step };
  });
  if (decided.step) return runAndReport(studio, options, [decided.step.id]);
  print([{ paragraph: decided.message }]);
  return 0;
}
