import { closest, distance } from 'fastest-levenshtein';
import type { Store } from '../store/store.js';
import { Refusal } from '../util/errors.js';
import { fold, listSome } from '../util/words.js';
import type { Workspace } from '../workspace/workspace.js';

interface UnitNames {
  key: string;
  id: string;
  layout: string;
  brief: string;
}

/** The units in the files and, given a store, those that are only on record. */
export function unitNames({ units }: Workspace, store?: Store): UnitNames[] {
  const removed = (store?.units.keys() ?? []).flatMap(({ key }) =>
    units.has(key) ? [] : (store?.units.get(key) ?? []),
  );
  return [
    ...units.summaries().map(({ key, id, layout, brief }) => ({ key, id, layout, brief: brief.path })),
    ...removed.map(({ key, judgment }) => ({ key, ...judgment.assessment })),
  ];
}

const wantedBy = (name: string): string => fold(name.replace(/^\.\//, ''));

function unitsNamed(name: string, units: readonly UnitNames[]): UnitNames[] {
  const wanted = wantedBy(name);
  return units.filter(({ id, layout, brief }) => [id, `${layout}:${id}`, brief].some((one) => fold(one) === wanted));
}

export const hasUnit = (name: string, units: readonly UnitNames[]): boolean => unitsNamed(name, units).length > 0;

/** The key of the one unit that the user means: by its id, by `layout:id`, or by the path of its brief. */
export function findKey(name: string, units: readonly UnitNames[], hint: string): string {
  const [wanted, matches] = [wantedBy(name), unitsNamed(name, units)];
  const [first, second] = matches;
  if (first && !second) return first.key;
  if (first) {
    const names = matches.map(({ id, layout, brief }) =>
      matches.every((one) => fold(one.id) === wanted && one.layout === layout) ? brief : `${layout}:${id}`,
    );
    throw new Refusal(`"${name}" names ${names.length} units. Choose one: ${listSome(names, 6)}.`);
  }
  const ids = units.map(({ id }) => id);
  const near = ids.length > 0 ? closest(name, ids) : undefined;
  throw new Refusal(
    `There is no unit "${name}". ${near !== undefined && distance(near, name) <= 2 ? `Did you mean ${near}?` : hint}`,
  );
}
