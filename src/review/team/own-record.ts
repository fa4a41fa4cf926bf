import type { Context } from '../../checks/check.js';
import { groupBy } from '../../model/multimap.js';
import type { Assessment } from '../../model/report.js';
import { iso } from '../../model/time.js';
import { outcomeOf } from '../../model/verdict.js';
import { liveness } from '../../monitor/heartbeat.js';
import type { OwnRecord } from '../../report/review/facts.js';
import type { Links } from './links.js';

function watching({ team, store, now }: Context, since: number): OwnRecord['watching'] {
  const { alive, heartbeatAt } = liveness(team.place, Date.now());
  const recorded = store.gaps(since);
  if (heartbeatAt === null && recorded.length === 0 && !alive) return undefined;
  const start = Math.min(Math.max(since, store.meta.get('firstMetAt') ?? since), now);
  // A gap is recorded only when a monitor comes back, so one that is still going on is not among them.
  const ongoing =
    alive || heartbeatAt === null ? [] : [{ from: Date.parse(heartbeatAt), to: now, cause: 'not running' }];
  let covered = start;
  const gaps = [...recorded, ...ongoing].flatMap((gap) => {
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
export function ownRecord(context: Context, ended: readonly Assessment[], since: number, links: Links): OwnRecord {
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
    to && to !== from ? [{ id: unit.id, from, to, reason, link: links.unit(unit) }] : [],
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
