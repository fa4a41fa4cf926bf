import { iso, SECOND } from '../../util/time.js';
import { count } from '../../util/words.js';
import { namesIn } from '../files.js';
import { roleOf } from '../settings.js';
import type { Studio } from '../studio.js';
import { needsPerson, ready, waiting, type WorkStage } from '../work-status.js';
import { answersFor, type AuditAnswer } from './audit-answer.js';
import { auditRecordOf, awaitsVerdict, dropAuditRecord, UNAUDITED, updateAuditRecord } from './audit-record.js';
import type { BoardItem } from './item.js';
import { sendBack } from './new-items.js';

/** For one version of a task. Kept in memory only: after a crash the auditor is asked again. */
const answers = new WeakMap<BoardItem, AuditAnswer>();

/**
 * Launches the same task again, where a review files a new one. The gate judges a unit's own changes, so on a new
 * task it would take a test that the first had broken for one that was failing already.
 */
function returnToAgent(studio: Studio, task: BoardItem, { why, told }: { why: string; told: string }): void {
  const { board, launches, settings, log } = studio;
  const refusals = (auditRecordOf(studio, task.id)?.refusals ?? 0) + 1;
  const fix = 'Set it to "to do" for one more try, or `approve` it as it is.';
  const isForPerson = refusals > settings.returns || !roleOf(settings, task.to[0])?.command;
  const blockedFor = isForPerson ? `The gate has refused it ${count(refusals, 'time')}: ${why} ${fix}` : undefined;
  updateAuditRecord(studio, task.id, { refusals, told, blockedFor, problem: undefined });
  if (blockedFor !== undefined) {
    board.edit(task, { status: 'blocked', needs: 'person', reason: blockedFor });
    return;
  }
  const retry = { unit: task.id, brief: task.doc.path, why: 'the gate refused it', retries: 0 };
  launches.setRetry({ kind: 'board', unit: task.id }, { ...retry, notBefore: iso(Date.now()) });
  board.edit(task, { status: 'in progress' });
  log.info(`The gate refused ${task.id}: ${why}`);
}

/** Undefined unless the task waits for a verdict. */
export function auditState(studio: Studio, task: BoardItem): WorkStage | undefined {
  if (!awaitsVerdict(studio, task)) return undefined;
  const answer = answers.get(task);
  const soon = Date.now() + SECOND;
  const held = (why: string): WorkStage => needsPerson(`${why} To go on without a verdict, \`approve\` it.`);
  const answered = (act: () => void): WorkStage => ready('The auditor has answered.', act);
  switch (answer?.kind) {
    case undefined: {
      const problem = auditRecordOf(studio, task.id)?.problem;
      return {
        ...(problem === undefined ? waiting("It waits for the auditor's verdict.") : held(problem)),
        dueAt: soon,
      };
    }
    case 'problem':
      return held(answer.why);
    case 'open':
      return waiting("It is within the auditor's grace.", answer.askAgainAt > Date.now() ? answer.askAgainAt : soon);
    case 'refused':
      return answered(() => returnToAgent(studio, task, answer));
    case 'failed':
      return answered(() => {
        sendBack(studio, task, `the audit failed it. ${answer.why}`);
        dropAuditRecord(studio, task.id);
      });
    case 'accepted':
      return answered(() => {
        dropAuditRecord(studio, task.id);
        studio.log.info(`The auditor let ${task.id} through${answer.isVerified ? '' : ', but could not verify it'}.`);
      });
  }
}

function isToAsk(studio: Studio, task: BoardItem): boolean {
  if (!awaitsVerdict(studio, task) || studio.launches.activeFor({ kind: 'board', unit: task.id })) return false;
  const answer = answers.get(task);
  return !answer || ('askAgainAt' in answer && (answer.askAgainAt ?? Infinity) <= Date.now());
}

/** Runs the auditor if any task needs it. Resolves to whether it ran. */
export async function askAuditor(studio: Studio, signal: AbortSignal): Promise<boolean> {
  if (!studio.settings.audit || namesIn(studio.statePath(UNAUDITED)).length === 0) return false;
  const tasks = studio.board.items.filter((task) => isToAsk(studio, task) && studio.board.isSettled(task));
  if (tasks.length === 0) return false;
  // A task that keeps getting no verdict must not keep the others from their turn.
  tasks.sort((a, b) => Number(answers.has(a)) - Number(answers.has(b)));
  const found = await answersFor(studio, tasks, signal);
  studio.locked(() => {
    for (const [task, answer] of found) {
      answers.set(task, answer);
      const problem = answer.kind === 'problem' ? answer.why : undefined;
      if (awaitsVerdict(studio, task)) updateAuditRecord(studio, task.id, { problem });
    }
  });
  return true;
}
