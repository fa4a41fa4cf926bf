// What the team's own checks add to a judgment.
import { isUndecided, type CheckEvidence } from '../model/checks.js';
import type { Finding, StatementReport } from '../model/report.js';
import { FAIL } from '../model/verdict.js';
import type { GitEvidence } from '../model/work.js';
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

/** The claim's word that the tests pass, beside what the checks that run them say. */
export function testsStatement({ evidence }: Snapshot, { testsPass }: GitEvidence): StatementReport[] {
  if (!testsPass) return [];
  const { checks = [], saidToPass } = evidence.checks ?? {};
  const ofTests = checks.filter(({ name }) => saidToPass?.names.includes(name));
  const failing = ofTests.find((check) => 'exit' in check);
  const stated = { kind: 'tests', text: testsPass.text, path: testsPass.path, line: testsPass.line } as const;
  if (failing) return [{ ...stated, result: 'not-found', observed: `the check "${failing.name}" fails` }];
  return ofTests.length > 0 && ofTests.every(({ result }) => result === 'passed')
    ? [{ ...stated, result: 'found', observed: 'the checks that run them pass' }]
    : [{ ...stated, result: 'not-checked', observed: 'no check has run them' }];
}
