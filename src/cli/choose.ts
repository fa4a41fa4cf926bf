import { closest, distance } from 'fastest-levenshtein';
import { Refusal } from '../util/errors.js';
import { fold, listSome } from '../util/words.js';
import { parseTime } from '../text/time.js';

export interface Choice {
  id: string;
  layout: string;
  brief: string;
}

/** The one unit that the user means: by its id, by `layout:id`, or by the path of its brief. */
export function choose<One extends Choice>(name: string, units: readonly One[], cure: string): One {
  const wanted = fold(name.replace(/^\.\//, ''));
  const [first, ...others] = units.filter(({ id, layout, brief }) =>
    [id, `${layout}:${id}`, brief].some((one) => fold(one) === wanted),
  );
  if (first && others.length === 0) return first;
  if (first) {
    const names = [first, ...others].map(({ id, layout, brief }, _, all) =>
      all.every((one) => fold(one.id) === wanted && one.layout === layout) ? brief : `${layout}:${id}`,
    );
    throw new Refusal(`"${name}" names ${names.length} units. Choose one: ${listSome(names, 6)}.`);
  }
  const near =
    units.length > 0
      ? closest(
          name,
          units.map(({ id }) => id),
        )
      : undefined;
  throw new Refusal(
    `There is no unit "${name}". ${near !== undefined && distance(near, name) <= 2 ? `Did you mean ${near}?` : cure}`,
  );
}

/** The time given with a flag, or the present. */
export function timeOption(flag: string, written: string | undefined): number {
  if (written === undefined) return Date.now();
  const parsed = parseTime(written, 'local');
  if (!parsed.ok) throw new Refusal(`${flag}: ${parsed.cause}.`);
  return parsed.at;
}
