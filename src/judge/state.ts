import type { Claim } from '../model/attempt.js';
import type { Finding } from '../model/report.js';
import { isTurnedOn, type JudgeSettings } from '../model/settings.js';
import type { Signal } from '../model/unit.js';
import { FAIL, type State } from '../model/verdict.js';
import { runRules } from '../rules/run.js';
import { explainsState, isFaultInClaim, isUnreadable, raisedOn, ruleOf, verdictOf } from '../rules/traits.js';
import { dueAfterJumps, formatTime } from '../util/time.js';
import { awaitedCheck } from './checks.js';
import { isRefused, preflight } from './preflight.js';
import type { UnitProgress } from './progress.js';
import type { Snapshot } from './snapshot.js';
import { claimFindings } from './work.js';

interface Input {
  snapshot: Snapshot;
  progress: UnitProgress;
  settings: JudgeSettings;
  now: number;
}

/** The state that the work itself is in. Faults of the brief and of its relations are added later. */
export interface WorkState {
  state: State;
  /** Left out where the findings say why. */
  reason?: string;
  since: number;
  findings: Finding[];
  recheckAt?: number;
}

const lastChange = ({ snapshot, progress }: Input): number =>
  Math.max(snapshot.unit.changedAt, progress.workedAt ?? 0, snapshot.attempt.state.arrivedAt ?? 0);

const noVerdict = (state: State, reason: string, since: number, recheckAt?: number): WorkState => ({
  state,
  reason,
  since,
  findings: [],
  recheckAt,
});

export function decideState(input: Input): WorkState {
  const { unit, attempt } = input.snapshot;
  const { statusReports, claim, receipt, frozenVerdict } = attempt;

  const withdrawal = statusReports.find(({ kind }) => kind === 'withdrawn');
  if (withdrawal) return noVerdict('withdrawn', `${withdrawal.path} says "${withdrawal.word ?? ''}".`, withdrawal.at);
  const report = statusReports.find(({ kind }) => kind === 'failure');
  if (report) return { state: 'reported-failure', since: report.at, findings: runRules('failure', { unit, report }) };

  const isFailing = verdictOf(input.progress.findings) === FAIL;
  const onClaim = claim ? claimFindings(input.snapshot, claim, isFailing).filter(isTurnedOn(input.settings)) : [];
  // Work, or the lack of it, is something to hold a claim against.
  const showsWork = input.snapshot.evidence.work?.git?.tied !== undefined || onClaim.some(isFaultInClaim);
  if (!frozenVerdict) {
    if (unit.unreadable.length > 0) {
      const findings = unit.unreadable.flatMap((file) => runRules('unreadableFile', file));
      return { state: 'unverifiable', since: unit.changedAt, findings };
    }
    if (receipt?.kind === 'error' && !claim && lastChange(input) <= receipt.at)
      return { state: 'reported-failure', since: receipt.at, findings: runRules('apiError', { unit, receipt }) };
    const { mode } = preflight(unit, input.settings);
    if (mode === 'human-glance' && !showsWork) {
      const reason = 'It is expected to leave no trace in the files, so only a person can check it.';
      return noVerdict('unverifiable', reason, unit.changedAt);
    }
    if (claim && mode === 'gm-inspection' && !showsWork && !input.progress.results.includes('absent')) {
      const { isExpected, git } = input.snapshot.evidence.work ?? {};
      const reason =
        isExpected && git && !git.isHistoryComplete
          ? 'It is claimed as finished, and git cannot show its work: it was imported already finished, or the clone is shallow.'
          : 'It is claimed as finished, and asks for nothing that the claim could be held against.';
      return noVerdict('unverifiable', reason, claim.at);
    }
  }
  return claim ? claimed(input, claim, onClaim, showsWork) : unclaimed(input);
}

/** A unit that has failed is not also faulted for a missing reply, archive or done record. */
function missingSignals({ snapshot: { unit, attempt }, progress, settings }: Input, except?: Signal): Finding[] {
  const findings = unit.signals.flatMap((signal) => {
    if (signal === except || signal === 'artifact') return [];
    if (progress.signals.some(({ name, seen }) => name === signal && seen)) return [];
    if (signal === 'checklist') return runRules('untickedCriteria', { unit });
    return attempt.isAtGate || verdictOf(progress.findings) === FAIL ? [] : runRules('missingSignal', { unit, signal });
  });
  return findings.filter(isTurnedOn(settings));
}

function ifUnreadable({ progress }: Input, since: number): WorkState | undefined {
  const findings = progress.findings.filter(isUnreadable);
  return findings.length > 0 ? { state: 'unverifiable', since, findings } : undefined;
}

function claimed(input: Input, claim: Claim, onClaim: Finding[], showsWork: boolean): WorkState {
  const { snapshot, progress, settings, now } = input;
  const { attempt, scanContext } = snapshot;
  const unreadable = ifUnreadable(input, claim.at);
  if (unreadable) return unreadable;

  const missing = missingSignals(input);
  const findings = [...progress.findings, ...missing, ...onClaim];
  const isFailing = verdictOf(findings) === FAIL;
  const nothingSeen =
    !showsWork &&
    progress.results.length > 0 &&
    progress.results.every((result) => result === 'excused') &&
    !progress.signals.some(({ name, seen }) => seen && (name === 'outbox' || name === 'checklist'));
  const mayStillCome =
    isFailing || nothingSeen || missing.length > 0 || onClaim.some(({ code }) => ruleOf(code).restsOnAbsence);
  if (!attempt.frozenVerdict && !attempt.isAtGate && mayStillCome) {
    const isStop = claim.source === 'stop';
    const from = isStop ? Math.max(claim.from, lastChange(input)) : claim.from;
    const due = dueAfterJumps(scanContext.jumps, from, from + (isStop ? settings.stopGrace : settings.grace));
    const reason = `It is claimed as finished; what is not yet in place has until ${formatTime(due)}.`;
    if (now < due) return noVerdict('open', reason, claim.at, due);
  }
  const awaited = isFailing ? undefined : awaitedCheck(snapshot);
  if (awaited !== undefined)
    return noVerdict('open', `It is claimed as finished, and the check "${awaited}" is running on its work.`, claim.at);
  if (nothingSeen && missing.length === 0) {
    const reason = 'It is claimed as finished, but none of the files that it names could be found or expected.';
    return noVerdict('unverifiable', reason, claim.at);
  }
  const doubt = isFailing ? undefined : onClaim.find(explainsState);
  if (doubt) return { state: 'unverifiable', reason: doubt.message, since: claim.at, findings };
  return { state: 'judged', since: claim.at, findings: findings.filter((finding) => !explainsState(finding)) };
}

function stallTime(input: Input): { due: number; deadline?: number } {
  const { unit, attempt, scanContext } = input.snapshot;
  const { deadline } = unit;
  const start = deadline ? (attempt.state.arrivedAt ?? attempt.dispatchedAt ?? unit.brief.time) : lastChange(input);
  const end = deadline ? ('at' in deadline ? deadline.at : start + deadline.after) : start + input.settings.stallAfter;
  return { due: dueAfterJumps(scanContext.jumps, start, end), deadline: deadline && end };
}

/** A brief that a watched team files with its deadline already past is overdue from when it is filed. */
function overdueSince({ snapshot: { unit, attempt, prior, scanContext }, now }: Input, due: number): number {
  const { state, attempt: number, since = '' } = prior?.assessment ?? {};
  if (state === 'stalled' && number === attempt.number) return Math.max(due, Date.parse(since));
  return scanContext.lastScanAt === undefined ? due : Math.max(due, Math.min(unit.brief.time, now));
}

function unclaimed(input: Input): WorkState {
  const { snapshot, progress, settings, now } = input;
  const { unit, attempt } = snapshot;
  const { receipt, frozenVerdict } = attempt;
  const changedAt = lastChange(input);
  const open = (reason: string, recheckAt?: number): WorkState => noVerdict('open', reason, changedAt, recheckAt);
  const judged = (since: number, more: Finding[] = []): WorkState => ({
    state: 'judged',
    since,
    findings: [...progress.findings, ...missingSignals(input, unit.claimSignal), ...more],
  });

  if (frozenVerdict)
    return judged(Date.parse(frozenVerdict.since), frozenVerdict.findings.filter(raisedOn('unclaimedWork')));
  if (!unit.started)
    return open(
      unit.plan
        ? 'It is a goal, which lives through its tasks.'
        : unit.isParent
          ? 'Its work is done in its subtasks.'
          : 'It has not been started.',
    );

  const { due, deadline } = stallTime(input);
  const refused = isRefused(unit, settings);
  const only = (...allowed: UnitProgress['results']): boolean =>
    progress.results.every((result) => allowed.includes(result));
  const sound = progress.delivered && only('sound', 'excused');
  if (refused || !unit.signals.includes(unit.claimSignal)) {
    const unreadable = ifUnreadable(input, changedAt);
    if (unreadable) return unreadable;
    // With nobody to say "finished", an outline may be work in progress, so it is failed only once it is abandoned.
    const hollow =
      progress.results.includes('hollow') && only('sound', 'excused', 'hollow') && progress.workedAt !== undefined;
    const readyAt = hollow
      ? due
      : missingSignals(input, unit.claimSignal).length > 0
        ? changedAt + settings.grace
        : now;
    if (sound || hollow)
      return now >= readyAt ? judged(changedAt) : open('Its deliverables are there, but not yet complete.', readyAt);
  }
  if (refused)
    return open('It has too few signals to be watched, and will be audited when its claim or deliverables come.');
  if (now < due)
    return open(
      `It is in flight, and stalls at ${formatTime(due)} if ${deadline ? 'not claimed by then' : 'nothing changes'}.`,
      due,
    );
  const since = overdueSince(input, due);
  if (sound && unit.claimSignal !== 'outbox' && receipt?.kind !== 'question' && receipt?.kind !== 'unfinished')
    return judged(since, runRules('unclaimedWork', { unit, dueAt: due }));

  const pickedUp =
    (unit.activeAt ?? -Infinity) > (attempt.dispatchedAt ?? unit.roundAt ?? -Infinity) ||
    unit.status === 'started' ||
    Boolean(progress.workedAt ?? unit.archive ?? receipt);
  return {
    state: 'stalled',
    since,
    findings: runRules('stall', { unit, deadline, changedAt, pickedUp, receipt }),
  };
}
