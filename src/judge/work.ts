// What the evidence on a claim adds to a judgment.
import type { Claim } from '../model/attempt.js';
import type { Assessment, Finding, StatementReport } from '../model/report.js';
import { FAIL, VERIFIERS, type Verifier } from '../model/verdict.js';
import type { GitEvidence } from '../model/work.js';
import { runRules } from '../rules/run.js';
import {
  explainsState,
  isAboutDeliverable,
  isAboutWork,
  isFaultInClaim,
  raisedOn,
  sourceOf,
  strength,
} from '../rules/traits.js';
import { checkFindingStands, haveChecksPassed, testsStatement } from './checks.js';
import type { UnitProgress } from './progress.js';
import type { Snapshot } from './snapshot.js';

/** What git shows now. Nothing, if it has lost sight of work that is on record, as when a branch is deleted. */
function gitEvidence({ evidence, attempt }: Snapshot): GitEvidence | undefined {
  const git = evidence.work?.git;
  return attempt.frozenVerdict?.work && !git?.tied ? undefined : git;
}

/** A verdict on record can only get better. A fault that is being fixed may give way to another that is no worse. */
function mayRaise(finding: Finding, frozen?: Assessment): boolean {
  if (!frozen || !isFaultInClaim(finding) || frozen.findings.some(({ code }) => code === finding.code)) return true;
  if (frozen.verdict === FAIL) return true;
  return !explainsState(finding) && strength([finding]) <= strength(frozen.findings.filter(isFaultInClaim));
}

/** The findings on the claim and on its diff. Those on record stand while there is no evidence to clear them. */
export function claimFindings(snapshot: Snapshot, claim: Claim, isFailing: boolean): Finding[] {
  const {
    unit,
    attempt: { frozenVerdict: frozen },
  } = snapshot;
  const git = gitEvidence(snapshot);
  const { work } = snapshot.evidence;
  const evidence = { ...snapshot.evidence, work: work && { ...work, git } };
  const raised = [
    ...runRules('claim', { unit, claim, isFailing, evidence }),
    ...(git?.diff ? runRules('diff', { ...git.diff, unit }) : []),
  ];
  const isOnDeliverable = (finding: Finding): boolean =>
    isAboutDeliverable(finding) && Boolean(frozen?.deliverables.some(({ path }) => path === finding.subject));
  const needsGit = (finding: Finding): boolean => isAboutWork(finding) || isAboutDeliverable(finding);
  const isRaised = ({ code, subject }: Finding): boolean =>
    raised.some((one) => one.code === code && one.subject === subject);
  const stands = (finding: Finding): boolean => {
    const source = sourceOf(finding);
    if (source === 'checks') return checkFindingStands(finding, snapshot.evidence.checks) && !isRaised(finding);
    if (source) return snapshot.evidence[source] === undefined;
    return git
      ? !git.diff && raisedOn('diff')(finding)
      : isFaultInClaim(finding) && needsGit(finding) && !isOnDeliverable(finding);
  };
  return [...raised.filter((finding) => mayRaise(finding, frozen)), ...(frozen?.findings.filter(stands) ?? [])];
}

/** The checks of a recorded pass are not looked at again, so what they showed stands. */
function statementsOf(snapshot: Snapshot, git: GitEvidence): StatementReport[] {
  const recorded = snapshot.attempt.frozenVerdict?.statements?.filter(({ kind }) => kind === 'tests');
  return [...git.statements, ...(recorded && !snapshot.evidence.checks ? recorded : testsStatement(snapshot, git))];
}

/** The work and the statements to show, and what a verdict would rest on. */
export function basisOf(
  snapshot: Snapshot,
  progress: UnitProgress,
  isJudged: boolean,
): Pick<Assessment, 'work' | 'statements'> & { verifiedBy: Verifier[] } {
  const {
    unit,
    evidence,
    attempt: { frozenVerdict: frozen },
  } = snapshot;
  const git = gitEvidence(snapshot);
  const { work, statements } = git ? { work: git.tied, statements: statementsOf(snapshot, git) } : (frozen ?? {});
  const isAnswerAll = unit.deliverables.length === 1 && evidence.work?.asksForAnswer === true;
  const found: Partial<Record<Verifier, boolean>> = {
    deliverables: progress.checked.some((source) => source !== 'reply' || isAnswerAll),
    changes: work !== undefined,
    checks: haveChecksPassed(snapshot),
  };
  return {
    verifiedBy: isJudged ? VERIFIERS.filter((name) => found[name] === true || frozen?.verifiedBy?.includes(name)) : [],
    work,
    statements: statements?.length ? statements : undefined,
  };
}
