import jStat from 'jstat';
import { groupBy } from '../../../util/collections.js';

export interface Share {
  hits: number;
  units: number;
}

/** The one-sided mid-p value of Fisher's exact test that the recent share is the higher. */
export function shareRose(recent: Share, earlier: Share): number {
  const [units, hits] = [recent.units + earlier.units, recent.hits + earlier.hits];
  if (hits === 0 || hits === units) return 0.5;
  // Many recent hits are few earlier ones, and a lower tail keeps its precision where 1 - cdf would not.
  const table = [earlier.hits, units, hits, earlier.units] as const;
  return Math.max(jStat.hypgeom.cdf(...table) - jStat.hypgeom.pdf(...table) / 2, 0);
}

/** The one-sided p value of the Wilcoxon rank-sum test that recent values are the lower, with ties allowed for. */
export function valuesFell(recent: number[], earlier: number[]): number {
  const [n, all] = [recent.length, recent.length + earlier.length];
  let ties = 0;
  for (const { length } of groupBy([...recent, ...earlier], (value) => value).values()) ties += length ** 3 - length;
  const variance = ((n * (all - n)) / 12) * (all + 1 - ties / (all * (all - 1)));
  if (variance <= 0) return 1;
  const rankSum = jStat.sum(jStat.rank([...recent, ...earlier]).slice(0, n));
  return jStat.normal.cdf(rankSum + 0.5, (n * (all + 1)) / 2, Math.sqrt(variance));
}
