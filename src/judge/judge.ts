import type { Judgment } from '../model/attempt.js';
import type { Assessment, Finding } from '../model/report.js';
import { isTurnedOn, type JudgeSettings } from '../model/settings.js';
import { FAIL, type Verifier } from '../model/verdict.js';
import { runRules, runTimedRules } from '../rules/run.js';
import { isUnreadable, strength, verdictOf } from '../rules/traits.js';
import { dueAfterJumps, iso } from '../util/time.js';
import { checkNotes } from './checks.js';
import { preflight } from './preflight.js';
import { progressOf } from './progress.js';
import type { Snapshot } from './snapshot.js';
import { decideState, type WorkState } from './state.js';
import { basisOf } from './work.js';

const STOP_NOTE = "The claim is a stop hook: the agent's turn ended, with no question asked and no work pending.";

const isoOf = (at: number | undefined): string | undefined => (at === undefined ? undefined : iso(at));

const strongestFirst = (findings: Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) => strength([b]) - strength([a]) || Number(b.action === 'fix-now') - Number(a.action === 'fix-now'),
  );

/** The one place where a state and a verdict are decided. The same arguments always give the same result. */
export function judge(snapshot: Snapshot, settings: JudgeSettings, now: number): Judgment {
  const { unit, attempt, prior, peers, scanContext } = snapshot;
  const unreadableBrief = unit.unreadable.find(({ path }) => path === unit.brief.path);
  if (unreadableBrief && prior)
    return withUnreadableBrief(prior, runRules('unreadableFile', unreadableBrief), unit.changedAt);

  const progress = progressOf(snapshot, settings);
  const work = decideState({ snapshot, progress, settings, now });
  // A verdict keeps the signals that it was reached with, when a reply that nobody asked for is later removed.
  const frozen = attempt.frozenVerdict;
  const withMoreSignals = frozen && unit.signals.length < frozen.signals.length ? frozen : undefined;
  const plan = withMoreSignals?.preflight ?? preflight(unit, settings);

  const isOn = isTurnedOn(settings);
  const findings = work.findings.filter(isOn);
  if (work.state !== 'withdrawn' && !unreadableBrief) {
    const isDraft = work.state === 'open' && !unit.started && !attempt.claim;
    findings.push(
      ...runRules('brief', { unit, settings, isDraft }).filter(isOn),
      ...runRules('context', { unit, settings, peers, preflight: plan }).filter(isOn),
    );
  }
  const verdict = work.state === 'judged' ? verdictOf(findings) : null;

  const followed = peers.followed || attempt.state.followed;
  let { recheckAt } = work;
  if (verdict && verdict !== FAIL) {
    const timeAfterPass = (wait: number): number => dueAfterJumps(scanContext.jumps, work.since, work.since + wait);
    for (const { finding, since } of runTimedRules('pass', {
      unit,
      settings,
      isFollowed: Boolean(followed),
      unmergedBranch: snapshot.evidence.work?.git?.unmergedBranch,
      timeAfterPass,
    })) {
      if (!isOn(finding)) continue;
      if (since <= now) findings.push(finding);
      else recheckAt = Math.min(since, recheckAt ?? since);
    }
  }

  const sorted = strongestFirst(findings);
  const basis = basisOf(snapshot, progress, work.state === 'judged');
  const assessment: Assessment = {
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief.path,
    title: unit.title,
    // An inbox folder names the agent; the archive does not.
    agent: unit.agent ?? prior?.assessment.agent ?? null,
    otherAgents: unit.otherAgents,
    isParent: unit.plan ? true : unit.isParent,
    wave: unit.wave,
    corrects: unit.corrects.length > 0 ? unit.corrects : undefined,
    attempt: attempt.number,
    state: work.state,
    verdict,
    reason: reasonFor(work, sorted, basis.verifiedBy),
    since: iso(work.since),
    dispatchedAt: isoOf(attempt.dispatchedAt && (attempt.state.arrivedAt ?? attempt.dispatchedAt)),
    claimedAt: isoOf(attempt.claim?.at),
    nextCheckAt: isoOf(recheckAt),
    preflight: plan,
    signals: (withMoreSignals ?? progress).signals,
    deliverables: progress.deliverables,
    ...basis,
    notes: unit.notes
      .slice(0, 20)
      .map(({ message, line }) => (line === undefined ? message : `Line ${line}: ${message}`))
      .concat(attempt.claim?.source === 'stop' && !attempt.isAtGate ? STOP_NOTE : [], checkNotes(snapshot)),
    findings: sorted,
  };
  return {
    assessment,
    attemptState: { ...attempt.state, followed, firstHashes: progress.firstHashes, drafts: progress.drafts },
  };
}

function reasonFor(
  { state, reason, findings: own }: WorkState,
  [strongest]: Finding[],
  verifiedBy: Verifier[],
): string {
  if (state !== 'judged') return reason ?? own[0]?.message ?? '';
  if (strongest && strength([strongest]) > 0) return strongest.message;
  if (verifiedBy.includes('checks')) return 'Every expected signal is in place, and the checks pass on its work.';
  if (verifiedBy.includes('deliverables')) return 'Every expected signal is in place, and meets the brief.';
  return verifiedBy.length > 0
    ? 'Every expected signal is in place, and git shows work behind the claim.'
    : "Every expected signal is in place, but nothing else could be checked: it passes on the agent's word.";
}

/** A damaged brief undoes no verdict, and the attempt's state is kept for when it is fixed. */
function withUnreadableBrief({ assessment, attemptState }: Judgment, findings: Finding[], since: number): Judgment {
  const changed: Partial<Assessment> =
    assessment.state === 'judged'
      ? { findings: [...assessment.findings.filter((finding) => !isUnreadable(finding)), ...findings] }
      : { state: 'unverifiable', reason: findings[0]?.message ?? '', since: iso(since), findings };
  return { assessment: { ...assessment, ...changed, nextCheckAt: undefined }, attemptState };
}
