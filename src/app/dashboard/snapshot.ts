import type { Place } from '../../config/places.js';
import { problemsOf } from '../../model/problem.js';
import type { Assessment, Report } from '../../model/report.js';
import { withNames } from '../../report/dashboard/names.js';
import { Redaction } from '../../report/dashboard/redact.js';
import { targetsIn } from '../../report/dashboard/review.js';
import type { DashboardSnapshot, StoredReview } from '../../report/dashboard/types.js';
import { scopeText, type Scope } from '../../report/filter.js';
import { reviewOn } from '../../store/reviews.js';
import type { Store } from '../../store/store.js';
import { detailsOf } from '../../store/unit-details.js';
import type { Recorded } from '../../store/units.js';
import { groupBy } from '../../util/collections.js';
import { commandTemplateOf } from '../../workspace/command-template.js';
import { teamNameOf } from './source.js';

const MOST_REVIEWS = 5;

/** A report carries no keys, so its units are matched to the store by id, and by brief where an id is shared. */
function keyFinder(recorded: readonly Recorded[]): (unit: Assessment) => string | undefined {
  const nameOf = ({ layout, id }: Assessment): string => `${layout}:${id}`;
  const byName = groupBy(recorded, ({ judgment }) => nameOf(judgment.assessment));
  return (unit) =>
    byName
      .get(nameOf(unit))
      ?.find(({ judgment }, _, all) => all.length === 1 || judgment.assessment.brief === unit.brief)?.key;
}

/** The latest review, and those that it leads back to. */
function reviewsFrom(store: Store, day?: string, most = MOST_REVIEWS): StoredReview[] {
  const review = reviewOn(store, day);
  if (!review) return [];
  const [earlier] = targetsIn(review.blocks).flatMap((to) => ('view' in to ? (to.query?.day ?? []) : []));
  return [review, ...(earlier !== undefined && most > 1 ? reviewsFrom(store, earlier, most - 1) : [])];
}

/** The data of an HTML file: `report`, which is the part of `whole` that is in scope, and what the store has on its units. */
export function snapshotOf(
  place: Place,
  store: Store,
  { whole, report, scope }: { whole: Report; report: Report; scope: Scope },
  now: number,
): DashboardSnapshot {
  const recorded = store.units.all();
  const keyOf = keyFinder(recorded);
  const kept = new Set(report.units);
  const words = scopeText(scope);
  const all = [...whole.units, ...recorded.map(({ judgment }) => judgment.assessment)];
  const redaction = words === undefined ? undefined : new Redaction(report.units, all, scope.agents);
  // A name in a command must be the unit's alone in the whole team, whose other layouts may not have been read.
  const named = withNames(
    whole.units.map((unit) => ({ ...unit, key: keyOf(unit), isKept: kept.has(unit) })),
    { withLayout: scope.layout !== undefined },
  );
  const units = named.flatMap(({ isKept, ...unit }) => (isKept ? (redaction?.unit(unit) ?? unit) : []));
  const findings = report.findings.map((finding) => redaction?.teamFinding(finding) ?? finding);
  return {
    data: { team: teamNameOf(place), layouts: report.layouts, units, teamProblems: problemsOf({ findings }) },
    details: units.map(({ key }) => detailsOf(store, key)).map((one) => redaction?.details(one) ?? one),
    // A review covers the whole team.
    reviews: redaction ? [] : reviewsFrom(store),
    commandTemplate: commandTemplateOf(place, place.root),
    now,
    scope: words,
  };
}
