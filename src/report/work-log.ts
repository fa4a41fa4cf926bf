import type { Problem } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import { formatTime, iso } from '../util/time.js';
import { outcomeOf } from '../model/verdict.js';
import { inlines, outcomeText, type Text } from './blocks.js';
import { sharedLine } from './entries.js';
import { markdownLine } from './markdown.js';
import { basisText } from './pass-basis.js';
import { decisionText } from './unit-page.js';

export const logLine = (text: Text, at: number): string =>
  `- ${markdownLine([`${formatTime(at).slice(11)} `, ...inlines(text)])}`;

export function verdictLine(unit: Assessment, at: number): string {
  const { id, agent, attempt, decision, verdict, reason } = unit;
  const why = decision ? decisionText(decision) : verdict === 'PASS' || verdict === 'PASS-with-deviation' ? '' : reason;
  const basis = basisText(unit);
  return logLine(
    [
      { code: id },
      ` (${agent === null ? '' : `${agent}, `}attempt ${attempt}) `,
      outcomeText(outcomeOf(unit)),
      basis === undefined ? '' : ` (${basis})`,
      why && ` ${why}`,
    ],
    at,
  );
}

export const findingLine = ({ subject, code, findings }: Problem, at: number): string =>
  logLine([{ code: subject }, ` ${code}: ${findings.map(({ message }) => message).join(' ')}`], at);

export const acknowledgedLine = ({ subject, code }: Problem, reason: string, at: number): string =>
  logLine([{ code: subject }, ` ${code}: ${decisionText({ kind: 'ack', reason, at: iso(at) })}`], at);

export const sharedFindingLine = (problems: [Problem, ...Problem[]], at: number): string =>
  logLine(`${problems[0].code}: ${sharedLine(problems)}`, at);
