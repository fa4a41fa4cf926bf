import { keysOf, shortIds } from '../layouts/keys.js';
import type { Assessment } from '../model/report.js';
import type { Workspace } from '../workspace/workspace.js';

const namesOf = (id: string): string[] => keysOf(id, ...shortIds(id));

/** Where a layout has short ids: the id of another unit with this one's short id and title, which is the same task. */
export function newIdOf({ units, chosen }: Workspace, { id, layout, title }: Assessment): string | undefined {
  if (!title || !chosen.layouts.some(({ name, shortIds }) => name === layout && shortIds)) return undefined;
  const names = namesOf(id);
  return units
    .summaries()
    .filter((other) => other.layout === layout && namesOf(other.id).some((name) => names.includes(name)))
    .find(({ key }) => units.get(key)?.title === title)?.id;
}
