import type { TeamContext } from '../../evidence/team/source.js';
import { FAIL } from '../../model/verdict.js';
import { recordedRefusals } from '../../store/refusals.js';
import { groupBy } from '../../util/collections.js';
import { iso } from '../../util/time.js';
import type { Links } from './links.js';
import type { RefusedClaim } from './page/facts.js';

/** The attempts that the gate refused in the period, and how each unit stands now. */
export function refusedClaims({ store, units, now }: TeamContext, since: number, links: Links): RefusedClaim[] {
  const recent = recordedRefusals(store).filter(({ at }) => at >= iso(since) && at <= iso(now));
  const byName = groupBy(recent.length > 0 ? units : [], ({ layout, id }) => `${layout}:${id}`);
  return Array.from(groupBy(recent, ({ key, attempt }) => `${attempt} ${key}`).values(), (same) => {
    const [{ id, layout, agent, at }] = same;
    const unit = byName.get(`${layout}:${id}`)?.[0];
    const codes = [...new Set(same.flatMap((refusal) => refusal.codes))];
    const hasPassed = unit !== undefined && unit.verdict !== null && unit.verdict !== FAIL;
    const isFixed = hasPassed && !unit.findings.some(({ code }) => codes.includes(code));
    return { id, agent, at, codes, refusals: same.length, isFixed, ...(unit && links.unit(unit)) };
  });
}
