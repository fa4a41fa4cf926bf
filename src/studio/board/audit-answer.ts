// Runs the auditor, and reads what it says of a task. Anything but a clear answer holds the task.
import { resolve } from 'node:path';
import * as z from 'zod';
import { parseFields } from '../../evidence/transcripts/json-values.js';
import { assessmentSchema, type Assessment } from '../../model/report.js';
import { FAIL } from '../../model/verdict.js';
import { refusalText } from '../../report/gate.js';
import { RULES } from '../../rules/registry.js';
import { MIB } from '../../util/file-contents.js';
import { packagePath } from '../../util/package.js';
import { runSubprocess, type SubprocessResult } from '../../util/subprocess.js';
import { HOUR, MINUTE, SECOND } from '../../util/time.js';
import { truncate } from '../../util/words.js';
import type { Studio } from '../studio.js';
import type { BoardItem } from './item.js';

/** The gate runs the team's checks, each of which has a time-out of its own. */
const TIMEOUTS = { gate: 6 * HOUR, audit: 5 * MINUTE };
const ASK_AGAIN_AFTER = 30 * SECOND;
const LAYOUT_HINT = 'To know the task, the auditor needs `board` among its layouts.';

export type AuditAnswer =
  | { kind: 'accepted'; isVerified: boolean }
  /** By the gate. `told` is the longer form, for the agent. */
  | { kind: 'refused'; why: string; told: string }
  /** By a plain audit. */
  | { kind: 'failed'; why: string }
  | { kind: 'open'; askAgainAt: number }
  /** A person must look. Without `askAgainAt`, the next change to the item or start of the studio asks again. */
  | { kind: 'problem'; why: string; askAgainAt?: number };

const reportSchema = z.object({ units: z.array(z.looseObject({ brief: z.string() })) });

/** A command of the team's own need print no more than this of each unit. */
const auditedSchema = assessmentSchema.pick({ state: true, verdict: true, nextCheckAt: true }).extend({
  findings: z.array(z.object({ code: z.string(), message: z.string(), acknowledged: z.boolean().optional() })),
});

const effects = new Map<string, string>(RULES.map(({ code, effect }) => [code, effect]));

const sentence = (text: string): string => truncate(text, 600).replace(/(?<![.…])$/, '.');

const problem = (why: string): AuditAnswer => ({ kind: 'problem', why, askAgainAt: Date.now() + ASK_AGAIN_AFTER });

function gateAnswer(unit: Assessment): AuditAnswer {
  const { gate, findings, verifiedBy = [] } = unit;
  if (!gate) return problem("The gate's report has no decision on it.");
  if (!gate.refused) return { kind: 'accepted', isVerified: verifiedBy.length > 0 };
  const why = sentence(gate.reasons.join(' '));
  const fixable = findings.filter(
    ({ message, cause }) => gate.reasons.includes(message) && (cause === 'execution' || cause === 'boundary'),
  );
  if (fixable.length > 0) return { kind: 'refused', why, told: refusalText([{ unit, findings: fixable }]) };
  return { kind: 'problem', why: `The gate refused it, for nothing that its agent can fix: ${why}` };
}

function plainAnswer({ state, verdict, nextCheckAt, findings }: z.infer<typeof auditedSchema>): AuditAnswer {
  const now = Date.now();
  if (state === 'open')
    return {
      kind: 'open',
      askAgainAt: Math.max(Date.parse(nextCheckAt ?? '') || now + ASK_AGAIN_AFTER, now + SECOND / 2),
    };
  const messagesWith = (effect: string): string =>
    findings.flatMap((one) => (effects.get(one.code) === effect && !one.acknowledged ? one.message : [])).join(' ');
  const [faults, doubts] = [messagesWith('fail'), messagesWith('state')];
  if (verdict === FAIL && faults) return { kind: 'failed', why: faults };
  if (verdict === null && doubts) return problem(`The auditor gave it no verdict: ${sentence(doubts)}`);
  return { kind: 'accepted', isVerified: verdict !== null };
}

function whyNoReport(result: SubprocessResult): string {
  if (result.ended === 'not-started') return `it could not be started (${result.cause})`;
  if (result.ended !== 'exited') return `it was stopped (${result.ended})`;
  return result.code === 0 ? 'it printed no JSON; add --json' : `it exited with ${result.code}`;
}

/** The home is the one that a checkout's Procfile gives the monitor. */
function ownGate(root: string): string[] {
  const home = process.env.A7_HOME ? ['--home', resolve(process.env.A7_HOME)] : [];
  return [process.execPath, packagePath('dist/bin/a7sus4.cjs'), 'gate', '--json', '--record', '--root', root, ...home];
}

/** Runs the command once. A plain audit answers for all the tasks, and the gate for the first. */
export async function answersFor(
  { root, settings }: Studio,
  all: readonly BoardItem[],
  signal: AbortSignal,
): Promise<[BoardItem, AuditAnswer][]> {
  const command = Array.isArray(settings.audit) ? settings.audit : ownGate(root);
  const isGate = command.includes('gate');
  const tasks = isGate ? all.slice(0, 1) : all;
  const result = await runSubprocess(isGate ? [...command, '--', ...tasks.map(({ id }) => id)] : command, {
    ...{ cwd: root, timeout: isGate ? TIMEOUTS.gate : TIMEOUTS.audit, maxOutput: 256 * MIB, signal },
  });
  if (result.ended === 'aborted') return [];
  // The command exits 1 when it has found something, so only its output tells whether it worked.
  const units = reportSchema.safeParse(parseFields(result.stdout.toString())).data?.units;
  const answerFor = ({ doc }: BoardItem): AuditAnswer => {
    if (!units) {
      const cause = sentence(result.stderr.toString().trim() || whyNoReport(result));
      return problem(`The audit command gave no report: ${cause}${isGate ? ` ${LAYOUT_HINT}` : ''}`);
    }
    const found = units.find(({ brief }) => brief === doc.path);
    if (!found) return problem(`The auditor's report leaves it out. ${LAYOUT_HINT}`);
    const [gated, audited] = isGate
      ? [assessmentSchema.safeParse(found).data]
      : [undefined, auditedSchema.safeParse(found).data];
    return gated
      ? gateAnswer(gated)
      : audited
        ? plainAnswer(audited)
        : problem("The auditor's report on it cannot be read.");
  };
  return tasks.map((task) => [task, answerFor(task)]);
}
