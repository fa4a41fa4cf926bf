import type { Present } from '../model/observation.js';
import type { Assessment, DeliverableReport, Finding, SignalReport } from '../model/report.js';
import { isTurnedOn, type JudgeSettings } from '../model/settings.js';
import type { Deliverable, FileVersion, Signal } from '../model/unit.js';
import { runRules } from '../rules/run.js';
import { isAboutDeliverable, raisedOn, strength } from '../rules/traits.js';
import { iso, MTIME_SLACK } from '../util/time.js';
import { isFromEarlierAttempt } from './attempt.js';
import { recordedTimeOf } from './checkout.js';
import { checkDeliverable, measureFile, type CheckOptions, type DeliverableCheck } from './deliverable.js';
import { freshFrom } from './dispatch.js';
import type { Snapshot } from './snapshot.js';

/** What the deliverables and signals show, whether or not it is time to judge them. */
export interface UnitProgress {
  results: DeliverableCheck['result'][];
  findings: Finding[];
  deliverables: DeliverableReport[];
  signals: SignalReport[];
  /** Some file that the agent had to produce is there, fresh and with content. */
  delivered: boolean;
  /** The sources of the deliverables that were asked for, and that the claim was really held against. */
  checked: Deliverable['source'][];
  /** The latest change to a deliverable during this attempt. */
  workedAt?: number;
  firstHashes: Record<string, string>;
  drafts?: FileVersion[];
}

const MOST_DRAFTS = 16;
const isAboutStaleFile = raisedOn('staleFile');

function staleness({ unit, attempt }: Snapshot): CheckOptions['isStale'] {
  const { state, frozenVerdict } = attempt;
  const dispatchedAt = freshFrom(unit, attempt.dispatchedAt);
  return ({ path }, file) => {
    if (isFromEarlierAttempt(file, unit, state)) return true;
    const first = state.firstHashes?.[file.path] ?? state.firstHashes?.[path];
    const wasStale = frozenVerdict?.findings.some((finding) => finding.subject === path && isAboutStaleFile(finding));
    if (wasStale && first === file.hash) return true;
    // A file that the auditor saw appear or change is fresh, whatever mtime a move or copy has kept.
    if (dispatchedAt === undefined || (first !== undefined && first !== (file.hash ?? 'large'))) return false;
    return file.time + MTIME_SLACK < dispatchedAt || (file.unchangedSince ?? Infinity) < dispatchedAt;
  };
}

/** Under a frozen verdict a deliverable keeps its recorded result, unless the new one is no worse. */
function noWorseThan(frozen: Assessment, checks: DeliverableCheck[]): DeliverableCheck[] {
  const unmatched = new Map(checks.map((check) => [check.report.path, check]));
  const kept = frozen.deliverables.map((report): DeliverableCheck => {
    const findings = frozen.findings.filter(
      (finding) => finding.subject === report.path && isAboutDeliverable(finding),
    );
    const now = unmatched.get(report.path);
    unmatched.delete(report.path);
    if (now && now.result !== 'unreadable' && strength(now.findings) <= strength(findings)) return now;
    return { result: strength(findings) > 1 ? 'absent' : 'sound', findings, report };
  });
  return [...kept, ...unmatched.values()];
}

const signalAt = (name: Signal, file: { path: string; time: number; size?: number } | undefined): SignalReport =>
  file ? { name, seen: true, path: file.path, at: iso(file.time), bytes: file.size } : { name, seen: false };

/** A move keeps the brief's mtime, which dates the archive only if it is later than the dispatch. */
function archiveSignal({ unit: { archive, movedAt }, attempt: { claim, dispatchedAt } }: Snapshot): SignalReport {
  if (!archive) return signalAt('archive', undefined);
  const { path } = archive;
  const time = claim?.source === 'move' ? claim.at : (movedAt ?? archive.time);
  const isKnown = claim?.source === 'move' || time > (dispatchedAt ?? -Infinity) + MTIME_SLACK;
  return isKnown ? signalAt('archive', { path, time }) : { name: 'archive', seen: true, path };
}

/** A stash or a switch takes work in progress away and brings it back, which neither brings a stall on nor puts it off. */
function draftsOf({ attempt, checkout }: Snapshot, fresh: readonly FileVersion[]): FileVersion[] | undefined {
  if (!checkout || attempt.claim) return undefined;
  const recorded = attempt.state.drafts ?? [];
  const present = fresh.map((file) => {
    const { path, size, hash } = file;
    return { path, size, hash, time: recordedTimeOf(file, recorded, checkout.restoredAt) };
  });
  const oldestFirst = [...recorded, ...present].sort((a, b) => a.time - b.time);
  const latest = [...new Map(oldestFirst.map((file) => [file.path, file])).values()];
  return latest.length > 0 ? latest.sort((a, b) => b.time - a.time).slice(0, MOST_DRAFTS) : undefined;
}

export function progressOf(snapshot: Snapshot, settings: JudgeSettings): UnitProgress {
  const { unit, attempt } = snapshot;
  const { claim, frozenVerdict } = attempt;
  const { deliverables: found, replyText } = snapshot.evidence.files;
  const isStale = staleness(snapshot);
  const fresh = found.flatMap(({ deliverable, candidates }) =>
    candidates
      .filter(
        (seen): seen is Present =>
          seen.kind === 'present' && deliverable.intent !== 'label' && !isStale(deliverable, seen),
      )
      .map((file) => ({ source: deliverable.source, file })),
  );
  const worked = fresh.map(({ file }) => file);
  const drafts = draftsOf(snapshot, worked);
  // On a later attempt, one fresh deliverable suffices.
  const mayBeStale =
    claim?.noOpReason !== undefined ||
    (attempt.number > 1 && fresh.some(({ source }) => source !== 'reply' || !unit.replyIsUnasked));
  const options = {
    agent: unit.agent ?? 'the agent',
    dispatchedAt: attempt.dispatchedAt,
    isStale: mayBeStale ? () => false : isStale,
    mayBeElsewhere: snapshot.evidence.work?.git?.mayBeElsewhere,
  };
  const checked = found.map((one) => checkDeliverable(one, options));
  const checks = frozenVerdict ? noWorseThan(frozenVerdict, checked) : checked;

  const asked = new Map(attempt.deliverables.map((deliverable) => [deliverable.path, deliverable]));
  const checksOf = (...sources: Deliverable['source'][]): DeliverableCheck[] =>
    checks.filter(({ report }) => sources.some((source) => asked.get(report.path)?.source === source));
  const [replyCheck] = checksOf('reply');
  const { reply, replySpec } = unit;
  const hasReply = reply && replySpec && !reply.hollow && !isStale(replySpec, { kind: 'present', ...reply });

  const observe = (name: Signal): SignalReport => {
    switch (name) {
      case 'archive':
        return archiveSignal(snapshot);
      case 'done':
        return signalAt(name, claim && claim.source !== 'stop' ? { path: claim.path, time: claim.at } : undefined);
      case 'outbox':
        return hasReply ? signalAt(name, reply) : { name, seen: replyCheck?.result === 'sound' };
      case 'artifact':
        return {
          name,
          seen: checksOf('declared', 'prose').every(({ result }) => result === 'sound' || result === 'excused'),
        };
      case 'checklist':
        return { name, seen: unit.criteria.every(({ done }) => done), path: unit.brief.path };
    }
  };
  const seenBefore = (name: Signal): SignalReport | undefined =>
    frozenVerdict?.signals.find((signal) => signal.name === name && signal.seen);

  const replyHadPassed =
    seenBefore('outbox') && !frozenVerdict?.findings.some(({ subject }) => subject === replySpec?.path);
  const onReply =
    hasReply && !replyCheck && !replyHadPassed && replyText !== undefined
      ? runRules('soundFile', measureFile(replySpec, reply.path, replyText))
      : [];
  return {
    results: checks.map(({ result }) => result),
    findings: [...checks.flatMap(({ findings }) => findings), ...onReply].filter(isTurnedOn(settings)),
    deliverables: checks.map(({ report }) => report),
    signals: unit.signals.map((name) => seenBefore(name) ?? observe(name)),
    delivered: checks.some(({ result, report }) => result === 'sound' && asked.get(report.path)?.intent !== 'label'),
    checked: checks.flatMap(({ result, report }) => {
      const { source = 'record', intent } = asked.get(report.path) ?? {};
      // With no dispatch to compare with, a file that was to be updated is only known to be there, as it was before.
      const showsNothing = result === 'sound' && intent === 'update' && attempt.dispatchedAt === undefined;
      return source === 'record' || result === 'excused' || result === 'replaced' || showsNothing ? [] : source;
    }),
    workedAt: (drafts ?? worked).reduce<number | undefined>(
      (latest, { time }) => Math.max(latest ?? time, time),
      undefined,
    ),
    drafts,
    firstHashes:
      attempt.state.firstHashes ??
      Object.fromEntries(
        found.flatMap(({ deliverable, candidates }) =>
          candidates.flatMap((seen, nth) =>
            seen.kind === 'unreadable' || (nth > 0 && seen.path === candidates[0].path)
              ? []
              : [[nth === 0 ? deliverable.path : seen.path, seen.kind === 'present' ? (seen.hash ?? 'large') : '']],
          ),
        ),
      ),
  };
}
