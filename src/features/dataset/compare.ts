import { groupBy } from '../../util/collections.js';
import type { Assessment } from '../../model/report.js';
import { FAIL, outcomeOf } from '../../model/verdict.js';
import { fold, formatNumber } from '../../util/words.js';
import { share, type AuditorComparison, type Disagreement } from './compare-report.js';
import type { TheirRow } from './read-export.js';

export interface RetirementCriteria {
  /** Only units that ended from then on count. */
  since: number;
  /** The least coverage and agreement, in per cent. */
  threshold: number;
  minUnits: number;
}

/** The last row for this attempt. A row's brief only decides between units that share an id. */
function rowFor(unit: Assessment, rows: readonly TheirRow[], isIdShared: boolean): TheirRow | undefined {
  const fitting = rows.filter(
    ({ layout = unit.layout, attempt = unit.attempt }) =>
      fold(layout) === fold(unit.layout) && attempt === unit.attempt,
  );
  return fitting.findLast(({ brief = unit.brief }) => !isIdShared || fold(brief) === fold(unit.brief));
}

function disagreement(unit: Assessment, row: TheirRow): Disagreement[] {
  const [ours, theirs] = [outcomeOf(unit), row.verdict ?? row.state ?? 'judged'];
  if (ours === theirs) return [];
  const { id, layout, attempt, decision, reason } = unit;
  const kind = theirs === FAIL ? 'false-fail' : ours === FAIL ? 'missed-fail' : 'other';
  const ourReason = decision?.verdict ? decision.reason : reason;
  const overruled = decision?.verdict !== undefined;
  return [{ id, layout, attempt, ours, theirs, kind, overruled, ourReason, theirReason: row.reason }];
}

/** Compares another auditor's rows with the recorded units. Where a person overruled, their verdict is the standard. */
export function compareWith(
  recorded: readonly Assessment[],
  rows: readonly TheirRow[],
  criteria: RetirementCriteria,
): AuditorComparison {
  const idOf = ({ id }: { id: string }): string => fold(id);
  const [ourIds, theirIds] = [groupBy(recorded, idOf), groupBy(rows, idOf)];
  const pairs = recorded
    .filter(({ state, since }) => state !== 'open' && Date.parse(since) >= criteria.since)
    .map((unit) => ({
      unit,
      row: rowFor(unit, theirIds.get(idOf(unit)) ?? [], (ourIds.get(idOf(unit))?.length ?? 0) > 1),
    }));
  const disagreements = pairs
    .flatMap(({ unit, row }) => (row ? disagreement(unit, row) : []))
    .sort((a, b) => Number(a.kind === 'other') - Number(b.kind === 'other'));
  const uncovered = pairs.flatMap(({ unit, row }) => (row ? [] : [unit]));
  const [units, covered] = [pairs.length, pairs.length - uncovered.length];
  const agreed = covered - disagreements.length;

  const ofKind = (kind: Disagreement['kind']): number => disagreements.filter((one) => one.kind === kind).length;
  const missed = ofKind('missed-fail') + uncovered.filter(({ verdict }) => verdict === FAIL).length;
  const reaches = (what: string, part: number, whole: number): AuditorComparison['conditions'][number] => ({
    condition: `${what} of ${criteria.threshold}% or more`,
    observed: share(part, whole),
    met: whole > 0 && 100 * part >= criteria.threshold * whole,
  });
  const conditions = [
    {
      condition: `${formatNumber(criteria.minUnits)} or more units compared`,
      observed: formatNumber(covered),
      met: covered >= criteria.minUnits,
    },
    reaches('coverage', covered, units),
    reaches('agreement', agreed, covered),
    { condition: 'no false FAIL', observed: formatNumber(ofKind('false-fail')), met: ofKind('false-fail') === 0 },
    { condition: 'no FAIL missed or left out', observed: formatNumber(missed), met: missed === 0 },
  ];
  return {
    units,
    covered,
    agreed,
    coverage: covered / (units || 1),
    agreement: agreed / (covered || 1),
    days: new Set(pairs.flatMap(({ row }) => row?.recordedAt?.slice(0, 10) ?? [])).size,
    disagreements,
    uncovered: uncovered.map(({ id }) => id),
    unknown: [...theirIds].flatMap(([id, [row]]) => (ourIds.has(id) ? [] : [row.id])),
    conditions,
    mayRetire: conditions.every(({ met }) => met),
  };
}
