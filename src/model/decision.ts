import type { Assessment, Decision } from './report.js';

/** A person's decision, with the attempt and the findings that it was made on. */
export interface StoredDecision extends Decision {
  attempt: number;
  codes: string[];
}

/** A decision applies until a new attempt or a new finding code. An `ack` also ends with the last finding that it covered. */
export function stillApplies(decision: StoredDecision, { attempt, findings }: Assessment): boolean {
  const hasNothingNew = attempt === decision.attempt && findings.every(({ code }) => decision.codes.includes(code));
  return hasNothingNew && (decision.kind === 'override' || findings.length > 0);
}

export function withDecision(assessment: Assessment, decision: StoredDecision | undefined): Assessment {
  if (!decision || !stillApplies(decision, assessment)) return assessment;
  const { kind, verdict, reason, at } = decision;
  return {
    ...assessment,
    ...(verdict && { state: 'judged', verdict }),
    findings: assessment.findings.map((finding) => ({ ...finding, acknowledged: true })),
    decision: { kind, verdict, reason, at },
  };
}
