import type { Finding } from '../model/report.js';
import type { Claim, JudgeSettings, Snapshot } from '../model/snapshot.js';
import { dueAfterJumps, formatTime } from '../util/time.js';
import type { Signal } from '../model/unit.js';
import { FAIL, verdictOf, type State } from '../model/verdict.js';
import { criteriaUnchecked, hookNotFired, signalMissing } from '../rules/signals.js';
import { declaredNoOp } from '../rules/spec.js';
import { agentError, reportedFailure, stalled } from '../rules/trouble.js';
import { unreadable } from '../rules/unreadable.js';
import { RECEIPTS, type Attempt } from './attempt.js';
import type { Evidence } from './deliverables.js';
import { isRefused, preflight } from './preflight.js';

export interface Case {
  snapshot: Snapshot;
  attempt: Attempt;
  evidence: Evidence;
  settings: JudgeSettings;
  now: number;
}

/** The state that the work itself is in. Faults of the brief and of its relations are added later. */
export interface Outcome {
  state: State;
  /** Left out where the findings say why. */
  reason?: string;
  since: number;
  findings: Finding[];
  recheckAt?: number;
}

const lastChange = ({ snapshot, evidence }: Case): number => Math.max(snapshot.unit.changedAt, evidence.workedAt ?? 0);

const open = (reason: string, since: number, recheckAt?: number): Outcome => ({
  state: 'open',
  reason,
  since,
  findings: [],
  recheckAt,
});
const unverifiable = (reason: string, since: number): Outcome => ({
  state: 'unverifiable',
  reason,
  since,
  findings: [],
});

export function decide(it: Case): Outcome {
  const { unit } = it.snapshot;
  const { statusReports, claim, lastWord, verdictIsFrozen } = it.attempt;

  const withdrawal = statusReports.find(({ kind }) => kind === 'withdrawn');
  if (withdrawal) {
    return {
      state: 'withdrawn',
      reason: `${withdrawal.path} says "${withdrawal.word ?? ''}".`,
      since: withdrawal.at,
      findings: [],
    };
  }
  const failure = statusReports.find(({ kind }) => kind === 'failure');
  if (failure) return { state: 'reported-failure', since: failure.at, findings: [reportedFailure(unit, failure)] };
  if (unit.unreadable.length > 0 && !verdictIsFrozen)
    return { state: 'unverifiable', since: unit.changedAt, findings: unit.unreadable.map(unreadable) };
  if (lastWord?.kind === 'error' && !claim && !verdictIsFrozen && lastChange(it) <= lastWord.at) {
    return { state: 'reported-failure', since: lastWord.at, findings: [agentError(unit, lastWord, RECEIPTS)] };
  }

  const { mode } = preflight(unit, it.settings);
  if (mode === 'human-glance' && !verdictIsFrozen) {
    return unverifiable(
      'It is expected to leave no trace in the files, so only a person can check it.',
      unit.changedAt,
    );
  }
  if (claim && mode === 'gm-inspection' && !verdictIsFrozen && !it.evidence.results.includes('absent')) {
    return unverifiable(
      'It is claimed as finished, and asks for nothing that the claim could be held against.',
      claim.at,
    );
  }
  return claim ? claimed(it, claim) : unclaimed(it);
}

/** The findings of the expected signals that are not there. */
function unseen({ snapshot: { unit }, evidence }: Case, except?: Signal): Finding[] {
  const sound = verdictOf(evidence.findings) !== FAIL;
  return unit.signals.flatMap((name) => {
    if (
      name === except ||
      name === 'artifact' ||
      evidence.signals.some((signal) => signal.name === name && signal.seen)
    )
      return [];
    return name === 'checklist' ? [criteriaUnchecked(unit)] : sound ? [signalMissing(unit, name)] : [];
  });
}

function cannotRead({ evidence }: Case, since: number): Outcome | undefined {
  const findings = evidence.findings.filter(({ code }) => code === 'unreadable');
  return findings.length > 0 ? { state: 'unverifiable', since, findings } : undefined;
}

function claimed(it: Case, claim: Claim): Outcome {
  const { snapshot, attempt, evidence, settings, now } = it;
  const blocked = cannotRead(it, claim.at);
  if (blocked) return blocked;

  const missing = unseen(it);
  const failing = verdictOf(evidence.findings) === FAIL;
  const onlyExcused = evidence.results.length > 0 && evidence.results.every((result) => result === 'excused');
  const nothingSeen =
    onlyExcused && !evidence.signals.some(({ name, seen }) => seen && (name === 'outbox' || name === 'checklist'));
  if (!attempt.verdictIsFrozen && (failing || nothingSeen || missing.length > 0)) {
    const [from, grace] =
      claim.source === 'stop'
        ? [Math.max(claim.from, lastChange(it)), settings.stopGrace]
        : [claim.from, settings.grace];
    const due = dueAfterJumps(snapshot.scanContext.jumps, from, from + grace);
    if (now < due)
      return open(`It is claimed as finished; what is not yet in place has until ${formatTime(due)}.`, claim.at, due);
  }
  if (nothingSeen && missing.length === 0) {
    return unverifiable(
      'It is claimed as finished, but none of the files that it names could be found or expected.',
      claim.at,
    );
  }
  return {
    state: 'judged',
    since: claim.at,
    findings: [...evidence.findings, ...missing, ...(failing ? [] : declaredNoOp(claim))],
  };
}

function stallTime(it: Case): { due: number; deadline?: number } {
  const {
    snapshot: { unit, scanContext },
    attempt,
    settings,
  } = it;
  const { deadline } = unit;
  const start = deadline ? (attempt.dispatchedAt ?? unit.brief.time) : lastChange(it);
  const end = deadline ? ('at' in deadline ? deadline.at : start + deadline.after) : start + settings.stallAfter;
  return { due: dueAfterJumps(scanContext.jumps, start, end), deadline: deadline && end };
}

function unclaimed(it: Case): Outcome {
  const { snapshot, attempt, evidence, settings, now } = it;
  const { unit, prior } = snapshot;
  const changedAt = lastChange(it);
  const refused = isRefused(unit, settings);
  const awaitsClaim = unit.signals.includes(unit.claimSignal) && !refused;
  const judged = (since: number, ...more: Finding[]): Outcome => ({
    state: 'judged',
    since,
    findings: [...evidence.findings, ...unseen(it, unit.claimSignal), ...more],
  });

  if (attempt.verdictIsFrozen && prior) {
    return judged(
      Date.parse(prior.assessment.since),
      ...prior.assessment.findings.filter(({ code }) => code === 'hook-not-fired'),
    );
  }
  if (!unit.started)
    return open(unit.plan ? 'It is a goal, which lives through its tasks.' : 'It has not been started.', changedAt);

  const { due, deadline } = stallTime(it);
  const only = (...allowed: Evidence['results']): boolean =>
    evidence.results.every((result) => allowed.includes(result));
  const sound = evidence.delivered && only('sound', 'excused');
  if (!awaitsClaim) {
    const blocked = cannotRead(it, changedAt);
    if (blocked) return blocked;
    // With nobody to say "finished", a skeleton may be work in progress, so it is failed only once it is abandoned.
    const hollow =
      evidence.results.includes('hollow') && only('sound', 'excused', 'hollow') && evidence.workedAt !== undefined;
    const ready = hollow ? due : unseen(it, unit.claimSignal).length > 0 ? changedAt + settings.grace : now;
    if (sound || hollow)
      return now >= ready
        ? judged(changedAt)
        : open('Its deliverables are there, but not yet complete.', changedAt, ready);
  }
  if (refused)
    return open(
      'It has too few signals to be watched, and will be audited when its claim or deliverables come.',
      changedAt,
    );
  if (now < due)
    return open(
      `It is in flight, and stalls at ${formatTime(due)} if ${deadline ? 'not claimed by then' : 'nothing changes'}.`,
      changedAt,
      due,
    );
  if (sound && unit.claimSignal !== 'outbox' && attempt.lastWord?.kind !== 'question')
    return judged(due, hookNotFired(unit, due));

  const began = attempt.dispatchedAt ?? unit.roundAt ?? -Infinity;
  const pickedUp =
    (unit.activeAt ?? -Infinity) > began ||
    unit.status === 'started' ||
    Boolean(evidence.workedAt ?? unit.archive ?? attempt.lastWord);
  return {
    state: 'stalled',
    since: due,
    findings: [stalled(unit, { deadline, changedAt, pickedUp, lastWord: attempt.lastWord })],
  };
}
