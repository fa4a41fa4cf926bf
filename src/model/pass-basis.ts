import { countBy } from '../util/collections.js';
import type { Assessment } from './report.js';
import { FAIL } from './verdict.js';

/** What a pass rests on: evidence, the agent's word alone, or a person's override. An older record does not say. */
export const PASS_BASES = ['verified', 'word', 'override', 'unknown'] as const;
export type PassBasis = (typeof PASS_BASES)[number];
export type PassCounts = Partial<Record<PassBasis, number>>;

/** Every verdict but FAIL is a pass. Any other unit has no basis. */
export function passBasisOf({
  verdict,
  verifiedBy,
  decision,
}: Pick<Assessment, 'verdict' | 'verifiedBy' | 'decision'>): PassBasis | undefined {
  if (verdict === null || verdict === FAIL) return undefined;
  if (decision?.verdict) return 'override';
  if (!verifiedBy) return 'unknown';
  return verifiedBy.length > 0 ? 'verified' : 'word';
}

export const countPasses = (units: readonly Assessment[]): PassCounts =>
  countBy(
    units.flatMap((unit) => passBasisOf(unit) ?? []),
    (basis) => basis,
  );
