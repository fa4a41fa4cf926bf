import { EARLIER, LEAST_UNITS, RECENT, type TrendTest } from '../../../rules/trends.js';
import type { TeamContext, TeamSource } from '../source.js';
import { didNotHold } from '../../../model/claim-record.js';
import { copiedUnits, endedUnits } from '../../../model/ended-work.js';
import type { Assessment } from '../../../model/report.js';
import type { JudgedClaim } from './detect.js';

/** Only those made since the auditor arrived: of the earlier ones, it cannot know which were fixed later. */
function judgedClaims(units: readonly Assessment[], firstMetAt: number): JudgedClaim[] {
  const copied = copiedUnits(units);
  return units
    .filter((unit) => !copied.has(unit))
    .flatMap(({ wave, firstClaims = [] }) =>
      firstClaims
        .filter(({ result }) => result !== 'unverifiable')
        .map((claim) => ({ at: Date.parse(claim.at), agent: claim.agents[0], wave, didNotHold: didNotHold(claim) })),
    )
    .filter(({ at }) => at >= firstMetAt);
}

export async function compareWindows({ workspace, store, units, now }: TeamContext): Promise<TrendTest[]> {
  if (units.length < 2 * LEAST_UNITS) return [];
  // The statistics take a while to load, which a small team is spared.
  const { comparisons } = await import('./detect.js');
  const firstMetAt = store.meta.get('firstMetAt') ?? now;
  const claims = judgedClaims(units, firstMetAt);
  if (firstMetAt <= now - RECENT - EARLIER) return comparisons(endedUnits(units), now, claims);
  // Attempts that only the auditor counts began when it arrived, which would pass for a rise. Until it has seen both
  // windows, only those that the files show are counted.
  const shown = new Map(workspace.units.summaries().map(({ layout, id, attempt }) => [`${layout}:${id}`, attempt]));
  const asShown = units.map((unit) =>
    unit.attempt > 1 ? { ...unit, attempt: shown.get(`${unit.layout}:${unit.id}`) ?? 1 } : unit,
  );
  return comparisons(endedUnits(asShown), now, claims);
}

export const trends: TeamSource<'trends'> = {
  name: 'trends',
  capability: 'health',
  collect: async (context) => ({ tests: await compareWindows(context), now: context.now }),
};
