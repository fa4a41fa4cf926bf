import fs from 'node:fs';
import { relative } from 'node:path';
import * as z from 'zod';
import { replaceFile } from '../../util/files.js';
import { parseFields } from '../../evidence/transcripts/json-values.js';
import { assessmentSchema } from '../../model/report.js';
import { MIB } from '../../util/file-contents.js';
import { runSubprocess, type SubprocessResult } from '../../util/subprocess.js';
import { MINUTE, SECOND } from '../../util/time.js';
import { FAIL } from '../../model/verdict.js';
import { truncate, fold } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { namesIn, slugOf } from '../files.js';
import { needsPerson, ready, waiting, type WorkStage } from '../work-status.js';
import { sendBack } from './new-items.js';
import type { BoardItem } from './item.js';

const TIMEOUT = 5 * MINUTE;
const ASK_AGAIN_AFTER = 30 * SECOND;
const FAULTS = ['artifact-missing', 'artifact-hollow', 'artifact-stale'];

const unitSchema = assessmentSchema.pick({ brief: true, state: true, verdict: true, nextCheckAt: true }).extend({
  findings: z.array(z.object({ code: z.string(), message: z.string(), acknowledged: z.boolean().optional() })),
});
const reportSchema = z.object({ units: z.array(unitSchema) });

/** The audit result for one version of a task. */
type AuditAnswer = { at: number } & ({ unit: z.infer<typeof unitSchema> | undefined } | { problem: string });

/** Kept in memory only: after a crash the audit is run again. */
const answers = new WeakMap<BoardItem, AuditAnswer>();

const markerOf = (studio: Studio, { id }: BoardItem): string => studio.statePath('unaudited', slugOf(fold(id)));

const isAwaited = (studio: Studio, task: BoardItem): boolean =>
  studio.settings.audit !== undefined && task.status === 'finished' && fs.existsSync(markerOf(studio, task));

export function awaitAudit(studio: Studio, task: BoardItem): void {
  if (studio.settings.audit && task.saw === undefined)
    replaceFile(markerOf(studio, task), `${task.doc.path} waits for the auditor.\n`);
}

function askAgainAt(answer: AuditAnswer): number | undefined {
  if ('problem' in answer) return answer.at + ASK_AGAIN_AFTER;
  if (answer.unit?.state !== 'open') return undefined;
  return Math.max(Date.parse(answer.unit.nextCheckAt ?? '') || answer.at + ASK_AGAIN_AFTER, answer.at + SECOND / 2);
}

/** Undefined unless the task waits for a verdict. */
export function auditState(studio: Studio, task: BoardItem): WorkStage | undefined {
  if (!isAwaited(studio, task)) return undefined;
  const answer = answers.get(task);
  const fix = `To go on without, delete ${relative(studio.root, markerOf(studio, task))}.`;
  if (!answer) return waiting(`It waits for the auditor's verdict. ${fix}`, Date.now() + SECOND);
  const dueAt = askAgainAt(answer);
  if ('problem' in answer)
    return needsPerson(`The audit command gave no report: ${answer.problem.replace(/\.?$/, '.')} ${fix}`);
  if (dueAt !== undefined)
    return waiting("It is within the auditor's grace.", dueAt > Date.now() ? dueAt : Date.now() + SECOND);
  const faults = answer.unit?.findings.filter(({ code, acknowledged }) => FAULTS.includes(code) && !acknowledged) ?? [];
  return ready('The auditor has answered.', () => {
    if (answer.unit?.verdict === FAIL && faults.length > 0)
      sendBack(studio, task, `the audit failed it. ${faults.map(({ message }) => message).join(' ')}`);
    fs.rmSync(markerOf(studio, task));
  });
}

function whyNoReport(result: SubprocessResult): string {
  if (result.ended === 'not-started') return `it could not be started (${result.cause})`;
  if (result.ended !== 'exited') return `it was stopped (${result.ended})`;
  return result.code === 0 ? 'it printed no JSON; add --json' : `it exited with ${result.code}`;
}

/** Runs the audit command if any task needs it. Resolves to whether it ran. */
export async function askAuditor(studio: Studio, signal: AbortSignal): Promise<boolean> {
  const command = studio.settings.audit;
  if (!command || namesIn(studio.statePath('unaudited')).length === 0) return false;
  const tasks = studio.board.items.filter((task) => {
    const answer = answers.get(task);
    return isAwaited(studio, task) && (!answer || (askAgainAt(answer) ?? Infinity) <= Date.now());
  });
  if (tasks.length === 0) return false;
  const result = await runSubprocess(command, { cwd: studio.root, timeout: TIMEOUT, maxOutput: 256 * MIB, signal });
  // The command exits 1 when it has found something, so only its output tells whether it worked.
  const units = reportSchema.safeParse(parseFields(result.stdout.toString())).data?.units;
  for (const task of tasks) {
    const outcome = units
      ? { unit: units.find(({ brief }) => brief === task.doc.path) }
      : { problem: truncate(result.stderr.toString().trim() || whyNoReport(result)) };
    answers.set(task, { at: Date.now(), ...outcome });
  }
  return true;
}
