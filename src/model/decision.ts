import type { Assessment, Decision } from './report.js';

/** A person's decision, with the attempt and the findings that it was made on. */
export interface StoredDecision extends Decision {
  attempt: number;
  codes: string[];
}

/** It holds until a new attempt or a new finding code. An `ack` also ends with the last finding that it covered. */
export function holds(ruling: StoredDecision, { attempt, findings }: Assessment): boolean {
  const hasNothingNew = attempt === ruling.attempt && findings.every(({ code }) => ruling.codes.includes(code));
  return hasNothingNew && (ruling.kind === 'override' || findings.length > 0);
}

export function withDecision(assessment: Assessment, ruling: StoredDecision | undefined): Assessment {
  if (!ruling || !holds(ruling, assessment)) return assessment;
  const { kind, verdict, reason, at } = ruling;
  return {
    ...assessment,
    ...(verdict && { state: 'judged', verdict }),
    findings: assessment.findings.map((finding) => ({ ...finding, acknowledged: true })),
    decision: { kind, verdict, reason, at },
  };
}
