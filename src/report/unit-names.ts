import type { Problem } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import { groupBy } from '../util/collections.js';
import { formatNumber, listSome } from '../util/words.js';

const MOST_NAMES = 3;

type Named = Pick<Assessment, 'id' | 'agent'>;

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
