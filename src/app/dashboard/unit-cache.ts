import type { Assessment } from '../../model/report.js';
import { withNames } from '../../report/dashboard/names.js';
import type { NamedUnit } from '../../report/dashboard/types.js';
import { firstClaimsReader } from '../../store/first-claims.js';
import { refusalsByKey } from '../../store/refusals.js';
import type { Store } from '../../store/store.js';
import { parseUnit, type UnparsedUnit } from '../../store/units.js';

/** How long after its claim a unit's verdict was recorded, if the verdict is new and the auditor was there for the claim. */
function latencyOf(
  store: Store,
  key: string,
  unit: Assessment,
  was?: Assessment,
  firstMetAt = Infinity,
): number | undefined {
  const claimedAt = Date.parse(unit.claimedAt ?? '');
  const wasJudged = was?.state === 'judged' && was.attempt === unit.attempt;
  if (unit.state !== 'judged' || wasJudged || !(claimedAt >= firstMetAt)) return undefined;
  const verdict = store.units
    .revisions(key)
    .find(({ attempt, state, decision }) => attempt === unit.attempt && state === 'judged' && !decision);
  return verdict && Math.max(0, Date.parse(verdict.at) - claimedAt);
}

/** The stored units in memory. Only the rows that have changed are parsed again. */
export class UnitCache {
  #rows?: Map<string, UnparsedUnit & { unit: Assessment; refused?: number }>;
  #units: NamedUnit[] = [];

  constructor(private readonly onVerdict: (latency: number) => void) {}

  refresh(store: Store, firstMetAt: number | undefined): NamedUnit[] {
    const before = this.#rows;
    const refusals = refusalsByKey(store);
    const withFirstClaims = firstClaimsReader(store, refusals);
    // Signals fill in with no new revision, so only the row itself shows that it has changed.
    const rows = store.units.unparsed().map((row) => {
      const known = before?.get(row.key);
      const refused = refusals.get(row.key)?.length;
      const isSame =
        known?.assessment === row.assessment && known.decision === row.decision && known.refused === refused;
      return isSame ? known : { ...row, refused, unit: withFirstClaims(row.key, parseUnit(row)) };
    });
    const changed = rows.filter((row) => row !== before?.get(row.key));
    if (changed.length === 0 && rows.length === before?.size) return this.#units;

    for (const { key, unit } of before ? changed : []) {
      const latency = latencyOf(store, key, unit, before?.get(key)?.unit, firstMetAt);
      if (latency !== undefined) this.onVerdict(latency);
    }
    this.#rows = new Map(rows.map((row) => [row.key, row]));
    return (this.#units = withNames(rows.map(({ key, unit }) => ({ ...unit, key }))));
  }
}
