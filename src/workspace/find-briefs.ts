import { matchPath, patternsOf, type Layout } from '../layouts/layout.js';
import type { Unit } from '../model/unit.js';
import { compare } from '../util/words.js';
import type { Disk } from './disk.js';
import { FileIndex } from './file-index.js';
import { listPatterns } from './listing.js';
import { RestingUnits } from './resting.js';

/** The files that are where a layout looks for briefs, whatever they hold. Empty ones are left out. */
export function briefFiles(disk: Disk, layout: Layout, isWanted: (path: string) => boolean = () => true): string[] {
  const hasContent = (path: string): boolean => {
    const entry = disk.look(path);
    return entry.kind === 'file' && entry.size > 0;
  };
  return [...new Set(listPatterns(disk, patternsOf(layout, 'brief')).files)]
    .filter((path) => isWanted(path) && matchPath(layout, path).some(({ rule }) => rule.role === 'brief'))
    .filter(hasContent)
    .sort(compare);
}

/** The first readable unit that a layout would find in these files. It reads no further, and no workspace is changed. */
export function firstUnitIn(
  disk: Disk,
  layout: Layout,
  paths: readonly string[],
  isWanted: (unit: Unit) => boolean = () => true,
): Unit | undefined {
  const index = new FileIndex(disk, [layout], new RestingUnits());
  const assembler = index.assemblers.get(layout);
  for (const path of paths) {
    index.refresh(path);
    for (const id of assembler?.takeTouched() ?? []) {
      const unit = assembler?.unitsOf(id).find((one) => one.unreadable.length === 0 && isWanted(one));
      if (unit) return unit;
    }
  }
  return undefined;
}
