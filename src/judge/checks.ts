// What the team's own checks add to a judgment.
import { isUndecided, type CheckEvidence } from '../model/checks.js';
import type { Finding } from '../model/report.js';
import { FAIL } from '../model/verdict.js';
import type { Snapshot } from './snapshot.js';

/** A finding on record stands until every check has a new result. One that blamed nobody ends when later work passes. */
export function checkFindingStands({ cause }: Finding, evidence: CheckEvidence | undefined): boolean {
  if (evidence?.havePassedSince) return cause === 'execution';
  return evidence === undefined || evidence.checks.some(isUndecided);
}

export function haveChecksPassed({ evidence }: Snapshot): boolean {
  const checks = evidence.checks?.checks ?? [];
  return checks.length > 0 && checks.every(({ result }) => result === 'passed');
}

/** The check that the verdict waits for, if any. A recorded pass waits for none. */
export function awaitedCheck({ evidence, attempt: { frozenVerdict } }: Snapshot): string | undefined {
  const running = evidence.checks?.checks.find(({ result }) => result === 'running');
  return !frozenVerdict || frozenVerdict.verdict === FAIL ? running?.name : undefined;
}

/** Says which checks the verdict does not rest on, where no finding does. */
export function checkNotes({ evidence }: Snapshot): string[] {
  return (evidence.checks?.checks ?? []).flatMap(({ name, result }) => {
    if (result === 'unknown') return `The check "${name}" has not been run on this work.`;
    return result === 'failing-as-asked' ? `The check "${name}" fails, and the brief asks for a failing test.` : [];
  });
}
