import { needsFixNow } from '../model/finding.js';
import type { Problem } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import { groupBy } from '../util/collections.js';
import { fold, formatNumber, listSome } from '../util/words.js';

const MOST_NAMES = 3;

type Named = Pick<Assessment, 'id' | 'agent'>;

/** The names by which a command accepts a unit, the shortest first. */
export const namesOf = ({ id, layout, brief }: Assessment): string[] => [id, `${layout}:${id}`, brief];

export interface Naming {
  /** The team has further units, and one in another layout may have the same id. */
  withLayout?: boolean;
}

/** Gives each of these units the first of its names that is its alone. */
export function namer(units: readonly Assessment[], { withLayout = false }: Naming = {}): (unit: Assessment) => string {
  const uses = new Map<string, number>();
  for (const unit of units)
    for (const name of new Set(namesOf(unit).map(fold))) uses.set(name, (uses.get(name) ?? 0) + 1);
  return (unit) =>
    namesOf(unit)
      .slice(Number(withLayout))
      .find((name) => uses.get(fold(name)) === 1) ?? unit.id;
}

/** The name of the unit whose evidence a reader is most likely to want. */
export function unitToShow(units: readonly Assessment[], naming: Naming): string | undefined {
  const unit = units.find(({ findings }) => findings.some(needsFixNow)) ?? units[0];
  return (
    unit &&
    namer(
      units.filter(({ id }) => fold(id) === fold(unit.id)),
      naming,
    )(unit)
  );
}

/** The feature, change or track of a unit that has no agent: its id up to the last slash. */
export const featureOf = ({ id, agent }: Named): string | undefined =>
  agent === null && id.lastIndexOf('/') > 0 ? id.slice(0, id.lastIndexOf('/')) : undefined;

/** "cart (12), T-4, T-7 and 9 more": the units of a feature together, the largest first. The rest is counted in units. */
export function unitNames(units: readonly Named[], most = MOST_NAMES): string {
  const groups = [...groupBy(units, (unit) => featureOf(unit) ?? unit).values()].sort((a, b) => b.length - a.length);
  const names = groups
    .slice(0, most)
    .map(([first, ...rest]) =>
      rest.length > 0 ? `${featureOf(first) ?? ''} (${formatNumber(rest.length + 1)})` : first.id,
    );
  const leftOut = groups.slice(most).flat().length;
  return `${names.join(', ')}${leftOut > 0 ? ` and ${formatNumber(leftOut)} more` : ''}`;
}

/** A few of the problems' subjects, by feature where they are all units. */
export function subjectNames(problems: readonly Problem[]): string {
  const units = problems.flatMap(({ unit }) => unit ?? []);
  return units.length === problems.length
    ? unitNames(units)
    : listSome(
        problems.map(({ subject }) => subject),
        MOST_NAMES,
      );
}
