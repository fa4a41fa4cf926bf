import type { Assessment, Finding } from '../model/report.js';
import type { Judgment, JudgeSettings, Snapshot } from '../model/snapshot.js';
import { dueAfterJumps, iso } from '../util/time.js';
import { FAIL, strength, verdictOf } from '../model/verdict.js';
import { boundaries, chainBreak } from '../rules/relations.js';
import { signalFloor, specFaults, unknownRecipient } from '../rules/spec.js';
import { unreadable } from '../rules/unreadable.js';
import { attemptOf } from './attempt.js';
import { weigh } from './deliverables.js';
import { decide, type Outcome } from './outcome.js';
import { preflight } from './preflight.js';

const STOP_NOTE = "The claim is a stop hook: the agent's turn ended, with no question asked and no work pending.";

const isoOf = (at: number | undefined): string | undefined => (at === undefined ? undefined : iso(at));

const strongestFirst = (findings: Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) => strength([b]) - strength([a]) || Number(b.action === 'fix-now') - Number(a.action === 'fix-now'),
  );

/** The one place where a state and a verdict are decided. The same arguments always give the same result. */
export function judge(snapshot: Snapshot, settings: JudgeSettings, now: number): Judgment {
  const { unit, prior, peers, scanContext } = snapshot;
  const briefProblem = unit.unreadable.find(({ path }) => path === unit.brief.path);
  if (briefProblem && prior) return withUnreadableBrief(prior, unreadable(briefProblem), unit.changedAt);

  const attempt = attemptOf(snapshot, now);
  const evidence = weigh(snapshot, attempt);
  const outcome = decide({ snapshot, attempt, evidence, settings, now });
  const plan =
    attempt.verdictIsFrozen && prior && unit.signals.length < prior.assessment.signals.length
      ? prior.assessment.preflight
      : preflight(unit, settings);
  const isDraft = outcome.state === 'open' && !unit.started && !attempt.claim;

  const findings = [...outcome.findings];
  if (outcome.state !== 'withdrawn' && !briefProblem) {
    findings.push(
      ...specFaults(unit).filter(({ code }) => !(isDraft && code === 'spec-incomplete')),
      ...boundaries(unit, peers),
      ...unknownRecipient(unit, settings),
      ...signalFloor(unit, plan, settings),
    );
  }
  const verdict = outcome.state === 'judged' ? verdictOf(findings) : null;

  const followed = peers.followed || attempt.memory.followed;
  let { recheckAt } = outcome;
  if (verdict && verdict !== FAIL && unit.next && !followed) {
    const due = dueAfterJumps(scanContext.jumps, outcome.since, outcome.since + settings.chainWithin);
    if (now < due) recheckAt = due;
    else findings.push(chainBreak(unit, due));
  }

  const sorted = strongestFirst(findings);
  const assessment: Assessment = {
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief.path,
    title: unit.title,
    // An inbox folder names the agent; the archive does not.
    agent: unit.agent ?? prior?.assessment.agent ?? null,
    wave: unit.wave,
    corrects: unit.corrects.length > 0 ? unit.corrects : undefined,
    attempt: attempt.number,
    state: outcome.state,
    verdict,
    reason: reasonFor(outcome, sorted),
    since: iso(outcome.since),
    dispatchedAt: isoOf(attempt.dispatchedAt),
    claimedAt: isoOf(attempt.claim?.at),
    nextCheckAt: isoOf(recheckAt),
    preflight: plan,
    signals: plan.signals === unit.signals ? evidence.signals : (prior?.assessment.signals ?? []),
    deliverables: evidence.deliverables,
    notes: unit.notes
      .slice(0, 20)
      .map(({ message, line }) => (line === undefined ? message : `Line ${line}: ${message}`))
      .concat(attempt.claim?.source === 'stop' ? STOP_NOTE : []),
    findings: sorted,
  };
  return { assessment, attemptState: { ...attempt.memory, followed, atFirst: evidence.atFirst } };
}

function reasonFor({ state, reason, findings: own }: Outcome, [strongest]: Finding[]): string {
  if (state !== 'judged') return reason ?? own[0]?.message ?? '';
  return strongest && strength([strongest]) > 0
    ? strongest.message
    : 'Every expected signal is in place, and meets the brief.';
}

/** A damaged brief undoes no verdict, and what was remembered is kept for when it is mended. */
function withUnreadableBrief({ assessment, attemptState }: Judgment, problem: Finding, since: number): Judgment {
  if (assessment.state === 'judged') {
    const findings = [...assessment.findings.filter(({ code }) => code !== 'unreadable'), problem];
    return { assessment: { ...assessment, findings, nextCheckAt: undefined }, attemptState };
  }
  const changed = { state: 'unverifiable' as const, reason: problem.message, since: iso(since), findings: [problem] };
  return { assessment: { ...assessment, ...changed, nextCheckAt: undefined }, attemptState };
}
