import type { TeamContext } from '../../evidence/team/source.js';
import { groupBy } from '../../util/collections.js';
import type { Assessment } from '../../model/report.js';
import { iso } from '../../util/time.js';
import { outcomeOf } from '../../model/verdict.js';
import { liveness } from '../../store/heartbeat.js';
import type { OwnRecord } from './page/facts.js';
import { isLocked } from '../../store/lock.js';
import type { Links } from './links.js';

interface Span {
  from: number;
  to: number;
  cause: string;
}

function watching({ workspace, store, now, recording }: TeamContext, since: number): OwnRecord['watching'] {
  const { alive, heartbeatAt, startedAt } = liveness(workspace.place, Date.now());
  // A monitor that writes its first review may not have finished a cycle yet.
  const isRunning = alive || (recording && isLocked(workspace.place));
  const recorded = store.gaps(0);
  if (heartbeatAt === null && recorded.length === 0 && !isRunning) return undefined;
  const start = Math.min(Math.max(since, store.meta.get('firstMetAt') ?? since), now);
  // A gap is recorded when a monitor comes back, so neither the time before the first nor after the last is among them.
  const unrecorded = (from: number, to: number): Span[] => [{ from, to, cause: 'not running' }];
  const early = recorded.length === 0 && startedAt ? unrecorded(start, Date.parse(startedAt)) : [];
  const ongoing = isRunning || heartbeatAt === null ? [] : unrecorded(Date.parse(heartbeatAt), now);
  let covered = start;
  const gaps = [...early, ...recorded, ...ongoing].flatMap((gap) => {
    const [from, to] = [Math.max(gap.from, covered), Math.min(gap.to, now)];
    covered = Math.max(covered, to);
    return from < to ? [{ from, to, cause: gap.cause }] : [];
  });
  return {
    since: iso(start),
    missedMs: gaps.reduce((sum, { from, to }) => sum + to - from, 0),
    gaps: gaps.map(({ from, to, cause }) => ({ from: iso(from), to: iso(to), cause })),
  };
}

/** How far the auditor itself could be relied on in the period. */
export function ownRecord(context: TeamContext, ended: readonly Assessment[], since: number, links: Links): OwnRecord {
  const { store, units, now } = context;
  // The revisions also hold decisions that a later attempt has since ended.
  const decided = units.flatMap((unit) => {
    const recorded = links.recorded(unit);
    const revisions = recorded && recorded.revisedAt >= since ? store.units.revisions(recorded.key) : [];
    const index = revisions.findLastIndex(
      ({ decision }) => decision && decision.at >= iso(since) && decision.at <= iso(now),
    );
    const [decision, before] = [revisions[index]?.decision, revisions.slice(0, index).findLast((one) => !one.decision)];
    return decision && before ? [{ unit, decision, from: outcomeOf(before) }] : [];
  });
  const overruled = decided.flatMap(({ unit, from, decision: { verdict: to, reason } }) =>
    to && to !== from ? [{ id: unit.id, from, to, reason, ...links.unit(unit) }] : [],
  );
  const unverifiable = ended.filter(({ state }) => state === 'unverifiable');
  const [commonest] = [...groupBy(unverifiable, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  return {
    overruled,
    acknowledged: decided.length - overruled.length,
    unverifiable: unverifiable.length,
    unverifiableReason: commonest?.[0],
    belowFloor: ended.filter(({ preflight }) => preflight.confidence === 'degraded').length,
    watching: watching(context, since),
  };
}
