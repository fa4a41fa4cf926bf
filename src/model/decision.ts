import { digest } from '../util/digest.js';
import type { Assessment, Decision, Finding } from './report.js';
import { FAIL } from './verdict.js';

/** A person's decision, with the attempt and the findings that it was made on. */
export interface StoredDecision extends Decision {
  attempt: number;
  /** From `coverOf`. */
  covers: string[];
}

const marksOf = ({ code, subject }: Finding, details: readonly string[] = ['']): string[] =>
  details.map((detail) => digest(JSON.stringify([code, subject, detail])));

/** What a person who decides on these findings has seen: each one's code, subject and details. */
export const coverOf = (findings: readonly Finding[]): string[] => [
  ...new Set(findings.flatMap((finding) => marksOf(finding, finding.details))),
];

/** A test for the findings that hold nothing new. One that was recorded with no details covers any. */
export function coveredBy(covers: readonly string[]): (finding: Finding) => boolean {
  const seen = new Set(covers);
  return (finding) =>
    [marksOf(finding), marksOf(finding, finding.details)].some((marks) => marks.every((mark) => seen.has(mark)));
}

/**
 * A decision applies until a new attempt or a finding that it does not cover, and a plain `ack` ends with its last
 * finding. A person's FAIL lasts for the attempt, since a further fault cannot make the work pass.
 */
export function stillApplies({ attempt, verdict, covers }: StoredDecision, unit: Assessment): boolean {
  if (attempt !== unit.attempt) return false;
  if (verdict === FAIL) return true;
  return unit.findings.every(coveredBy(covers)) && (verdict !== undefined || unit.findings.length > 0);
}

export function withDecision(assessment: Assessment, decision: StoredDecision | undefined): Assessment {
  if (!decision || !stillApplies(decision, assessment)) return assessment;
  const { kind, verdict, reason, at } = decision;
  const isCovered = coveredBy(decision.covers);
  return {
    ...assessment,
    ...(verdict && { state: 'judged', verdict }),
    findings: assessment.findings.map((one) => (isCovered(one) ? { ...one, acknowledged: true } : one)),
    decision: { kind, verdict, reason, at },
  };
}
