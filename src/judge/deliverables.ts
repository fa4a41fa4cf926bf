import type { DeliverableReport, Finding, SignalReport } from '../model/report.js';
import type { Present, Snapshot } from '../model/snapshot.js';
import { iso, MTIME_SLACK } from '../util/time.js';
import type { Deliverable, FileVersion, Signal } from '../model/unit.js';
import { strength } from '../model/verdict.js';
import { checkDeliverable, type Check, type Standard } from '../rules/deliverable.js';
import { checkShape } from '../rules/shape.js';
import { isSpent, type Attempt } from './attempt.js';
import { freshFrom } from './dispatch.js';

/** What the deliverables and signals show, before it is known whether it is time to judge them. */
export interface Evidence {
  results: Check['result'][];
  findings: Finding[];
  deliverables: DeliverableReport[];
  signals: SignalReport[];
  /** Some file that the agent had to produce is there, fresh and with content. */
  delivered: boolean;
  /** The latest change to a deliverable during this attempt. */
  workedAt?: number;
  atFirst: Record<string, string>;
}

function staleness({ unit, prior }: Snapshot, attempt: Attempt): Standard['isStale'] {
  const { memory, verdictIsFrozen } = attempt;
  const dispatchedAt = freshFrom(unit, attempt.dispatchedAt);
  return ({ path }, file) => {
    if (isSpent(file, unit, memory)) return true;
    const first = memory.atFirst?.[path];
    const wasStale = prior?.assessment.findings.some(
      ({ code, subject }) => code === 'artifact-stale' && subject === path,
    );
    if (verdictIsFrozen && wasStale && first === file.hash) return true;
    // A file that the auditor watched appear or change is fresh, whatever mtime a move or copy has kept.
    if (dispatchedAt === undefined || (first !== undefined && first !== (file.hash ?? 'large'))) return false;
    return file.time + MTIME_SLACK < dispatchedAt || (file.unchangedSince ?? Infinity) < dispatchedAt;
  };
}

/** Under a standing verdict a deliverable keeps its recorded result, unless it has been mended or is no worse. */
function stand(checks: Check[], { prior }: Snapshot): Check[] {
  const fresh = new Map(checks.map((check) => [check.report.path, check]));
  const kept = (prior?.assessment.deliverables ?? []).map((report): Check => {
    const findings =
      prior?.assessment.findings.filter(({ subject, cause }) => subject === report.path && cause === 'execution') ?? [];
    const now = fresh.get(report.path);
    fresh.delete(report.path);
    if (now && now.result !== 'unreadable' && strength(now.findings) <= strength(findings)) return now;
    return { result: strength(findings) > 1 ? 'absent' : 'sound', findings, report };
  });
  return [...kept, ...fresh.values()];
}

const traced = (
  name: Signal,
  mark: (Pick<FileVersion, 'path' | 'time'> & { size?: number }) | undefined,
): SignalReport =>
  mark ? { name, seen: true, path: mark.path, at: iso(mark.time), bytes: mark.size } : { name, seen: false };

export function weigh(snapshot: Snapshot, attempt: Attempt): Evidence {
  const { unit, sightings, prior, replyText } = snapshot;
  const isStale = staleness(snapshot, attempt);
  const files = sightings.flatMap(({ deliverable, candidates }) =>
    candidates.filter((seen): seen is Present => seen.kind === 'present').map((file) => ({ deliverable, file })),
  );
  const fresh = files.filter(({ deliverable, file }) => deliverable.intent !== 'label' && !isStale(deliverable, file));
  const excused =
    attempt.claim?.noOpReason !== undefined ||
    (attempt.number > 1 && fresh.some(({ deliverable }) => deliverable.source !== 'reply' || !unit.replyIsUnasked));
  const standard = {
    agent: unit.agent ?? 'the agent',
    dispatchedAt: attempt.dispatchedAt,
    isStale: excused ? () => false : isStale,
  };
  const looked = sightings.map((sighting) => checkDeliverable(sighting, standard));
  const checks = attempt.verdictIsFrozen ? stand(looked, snapshot) : looked;

  const asked = new Map<string, Deliverable>(
    attempt.deliverables.map((deliverable) => [deliverable.path, deliverable]),
  );
  const from = (...sources: Deliverable['source'][]): Check[] =>
    checks.filter(({ report }) => sources.some((source) => asked.get(report.path)?.source === source));
  const [asReply] = from('reply');
  const { reply, replySpec } = unit;
  const hasReply = reply && replySpec && !reply.hollow && !isStale(replySpec, { kind: 'present', ...reply });

  const trace = (name: Signal): SignalReport => {
    switch (name) {
      case 'archive':
        return traced(
          name,
          unit.archive && {
            path: unit.archive.path,
            time: attempt.claim?.source === 'move' ? attempt.claim.at : unit.archive.time,
          },
        );
      case 'done':
        return traced(
          name,
          attempt.claim && attempt.claim.source !== 'stop'
            ? { path: attempt.claim.path, time: attempt.claim.at }
            : undefined,
        );
      case 'outbox':
        return hasReply ? traced(name, reply) : { name, seen: asReply?.result === 'sound' };
      case 'artifact':
        return {
          name,
          seen: from('declared', 'prose').every(({ result }) => result === 'sound' || result === 'excused'),
        };
      case 'checklist':
        return { name, seen: unit.criteria.every(({ done }) => done), path: unit.brief.path };
    }
  };
  const recorded = attempt.verdictIsFrozen ? (prior?.assessment.signals ?? []) : [];
  const signals = unit.signals.map(
    (name) => recorded.find((signal) => signal.name === name && signal.seen) ?? trace(name),
  );

  const wasSound =
    attempt.verdictIsFrozen &&
    !prior?.assessment.findings.some(({ subject }) => subject === replySpec?.path) &&
    recorded.some(({ name, seen }) => name === 'outbox' && seen);
  const ofReply =
    hasReply && !asReply && !wasSound && replyText !== undefined
      ? checkShape(replySpec, reply.path, replyText).findings
      : [];
  return {
    results: checks.map(({ result }) => result),
    findings: [...checks.flatMap(({ findings }) => findings), ...ofReply],
    deliverables: checks.map(({ report }) => report),
    signals,
    delivered: checks.some(({ result, report }) => result === 'sound' && asked.get(report.path)?.intent !== 'label'),
    workedAt: fresh.length > 0 ? fresh.reduce((latest, { file }) => Math.max(latest, file.time), 0) : undefined,
    atFirst:
      attempt.memory.atFirst ??
      Object.fromEntries(
        sightings.flatMap(({ deliverable, candidates: [seen] }) =>
          seen.kind === 'unreadable' ? [] : [[deliverable.path, seen.kind === 'present' ? (seen.hash ?? 'large') : '']],
        ),
      ),
  };
}
