import { EARLIER, LEAST_UNITS, RECENT, type TrendTest } from '../../../rules/trends.js';
import type { TeamContext, TeamSource } from '../source.js';
import { endedUnits } from '../../../model/ended-work.js';

export async function compareWindows({ workspace, store, units, now }: TeamContext): Promise<TrendTest[]> {
  if (units.length < 2 * LEAST_UNITS) return [];
  // The statistics take a while to load, which a small team is spared.
  const { comparisons } = await import('./detect.js');
  const watchedThroughout = (store.meta.get('firstMetAt') ?? now) <= now - RECENT - EARLIER;
  if (watchedThroughout) return comparisons(endedUnits(units), now);
  // Attempts that only the auditor counts began when it arrived, which would pass for a rise. Until it has seen both
  // windows, only those that the files show are counted.
  const shown = new Map(workspace.units.summaries().map(({ layout, id, attempt }) => [`${layout}:${id}`, attempt]));
  const asShown = units.map((unit) =>
    unit.attempt > 1 ? { ...unit, attempt: shown.get(`${unit.layout}:${unit.id}`) ?? 1 } : unit,
  );
  return comparisons(endedUnits(asShown), now);
}

export const trends: TeamSource<'trends'> = {
  name: 'trends',
  capability: 'health',
  collect: async (context) => ({ tests: await compareWindows(context), now: context.now }),
};
