import completionsThinning from './team/completions-thinning.js';
import correctionsRising from './team/corrections-rising.js';
import failedClaimsRising from './team/failed-claims-rising.js';
import foreignWrite from './team/foreign-write.js';
import noUnitsFound from './team/no-units-found.js';
import orphanSignal from './team/orphan-signal.js';
import promptGrowth from './team/prompt-growth.js';
import relaunchLoop from './team/relaunch-loop.js';
import reopenedWithoutReason from './team/reopened-without-reason.js';
import retriesRising from './team/retries-rising.js';
import scaffoldIncomplete from './team/scaffold-incomplete.js';
import selfAlert from './team/self-alert.js';
import skillContract from './team/skill-contract.js';
import skillDrift from './team/skill-drift.js';
import staleLock from './team/stale-lock.js';
import staleScratch from './team/stale-scratch.js';
import statusUnknown from './team/status-unknown.js';
import streak from './team/streak.js';
import streakBroken from './team/streak-broken.js';
import teamIdle from './team/team-idle.js';
import trackerLeftOut from './team/tracker-left-out.js';
import wikiInconsistent from './team/wiki-inconsistent.js';
import agentError from './unit/agent-error.js';
import artifactHollow from './unit/artifact-hollow.js';
import artifactMissing from './unit/artifact-missing.js';
import artifactReplaced from './unit/artifact-replaced.js';
import artifactStale from './unit/artifact-stale.js';
import boundaryUnclear from './unit/boundary-unclear.js';
import chainBreak from './unit/chain-break.js';
import checkAlreadyFailing from './unit/check-already-failing.js';
import checkFailed from './unit/check-failed.js';
import checkNotRun from './unit/check-not-run.js';
import claimUnsupported from './unit/claim-unsupported.js';
import criteriaUnchecked from './unit/criteria-unchecked.js';
import declaredNoOp from './unit/declared-no-op.js';
import duplicateId from './unit/duplicate-id.js';
import hookNotFired from './unit/hook-not-fired.js';
import lengthOver from './unit/length-over.js';
import lengthUnder from './unit/length-under.js';
import noWorkFound from './unit/no-work-found.js';
import outOfScope from './unit/out-of-scope.js';
import reportedFailure from './unit/reported-failure.js';
import sectionMissing from './unit/section-missing.js';
import contentMissing from './unit/content-missing.js';
import selfValidation from './unit/self-validation.js';
import signalFloor from './unit/signal-floor.js';
import signalMissing from './unit/signal-missing.js';
import specIncomplete from './unit/spec-incomplete.js';
import specInconsistent from './unit/spec-inconsistent.js';
import stalled from './unit/stalled.js';
import stubAdded from './unit/stub-added.js';
import testsWeakened from './unit/tests-weakened.js';
import unknownRecipient from './unit/unknown-recipient.js';
import unreadable from './unit/unreadable.js';
import workMissing from './unit/work-missing.js';
import workUncommitted from './unit/work-uncommitted.js';
import workUnmerged from './unit/work-unmerged.js';
import wrongRole from './unit/wrong-role.js';

// Reports list findings in this order, the most serious first.
export const UNIT_RULES = [
  artifactMissing,
  artifactHollow,
  artifactStale,
  workMissing,
  checkFailed,
  specInconsistent,
  specIncomplete,
  declaredNoOp,
  boundaryUnclear,
  selfValidation,
  testsWeakened,
  outOfScope,
  workUncommitted,
  claimUnsupported,
  stubAdded,
  lengthUnder,
  lengthOver,
  sectionMissing,
  contentMissing,
  artifactReplaced,
  signalMissing,
  criteriaUnchecked,
  hookNotFired,
  stalled,
  reportedFailure,
  agentError,
  unreadable,
  noWorkFound,
  checkNotRun,
  checkAlreadyFailing,
  workUnmerged,
  chainBreak,
  unknownRecipient,
  duplicateId,
  wrongRole,
  signalFloor,
];

export const TEAM_RULES = [
  noUnitsFound,
  statusUnknown,
  trackerLeftOut,
  orphanSignal,
  teamIdle,
  streak,
  streakBroken,
  correctionsRising,
  retriesRising,
  failedClaimsRising,
  completionsThinning,
  skillDrift,
  skillContract,
  scaffoldIncomplete,
  wikiInconsistent,
  promptGrowth,
  staleScratch,
  staleLock,
  reopenedWithoutReason,
  foreignWrite,
  relaunchLoop,
  selfAlert,
];

export const RULES = [...UNIT_RULES, ...TEAM_RULES];

export type Code = (typeof RULES)[number]['code'];

export const CODES: Code[] = RULES.map(({ code }) => code);
