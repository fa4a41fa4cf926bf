import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { matchPath, patternsOf, type Layout } from '../../layouts/layout.js';
import { dueAfterJumps } from '../../util/time.js';
import { compare } from '../../util/words.js';
import { foldersOf } from '../../workspace/listing.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TeamSource } from './source.js';
import { fileAt, filesUnder } from './files.js';

/** Where a layout's folders are its alone, any lock in them counts. Elsewhere, only a lock on one of its files. */
function locksOf({ disk, units }: Workspace, layout: Layout): string[] {
  const places = new Map<string, { folder: string; deep: boolean; isOwn: boolean }>();
  const add = (folder: string, deep: boolean, isOwn: boolean): void => {
    places.set(`${folder} ${String(deep)} ${String(isOwn)}`, { folder, deep, isOwn });
  };
  for (const pattern of patternsOf(layout)) {
    const isOwn = pattern.folders[0]?.literal === true;
    for (const folder of foldersOf(disk, pattern)) {
      add(folder, pattern.deep, isOwn);
      if (isOwn && folder.includes('/')) add(posix.dirname(folder), false, true);
    }
  }
  const guardsItsFile = (lock: string): boolean => {
    const guarded = lock.replace(/(^|\/)\.?([^/]*)\.lock$/, '$1$2');
    return [guarded, `${guarded}.md`].some((path) =>
      matchPath(layout, path).some(({ rule }) => rule.role !== 'activity'),
    );
  };
  // Below a unit's own folder lies whatever its agent built or installed.
  const isAgentsWork = (lock: string): boolean =>
    (units.folderOwner(lock)?.folder ?? posix.dirname(lock)) !== posix.dirname(lock);
  return [...places.values()].flatMap(({ folder, deep, isOwn }) =>
    filesUnder(disk, folder, deep ? '**/*.lock' : '*.lock', true).files.filter(
      (lock) => (isOwn && !isAgentsWork(lock)) || guardsItsFile(lock),
    ),
  );
}

export const locks: TeamSource<'locks'> = {
  name: 'locks',
  capability: 'health',
  async collect({ workspace, store, now }) {
    const { disk, config } = workspace;
    const paths = new Set<string>();
    for (const layout of workspace.layouts()) {
      for (const path of locksOf(workspace, layout)) paths.add(path);
      await setImmediate();
    }
    const jumps = store.meta.get('jumps') ?? [];
    const files = [...paths].sort(compare).flatMap((path) => {
      const file = fileAt(disk, path);
      if (!file) return [];
      const { size, mtime } = file;
      return { path, size, mtime, dueAt: dueAfterJumps(jumps, mtime, mtime + config.stallAfter) };
    });
    return { files, stallAfter: config.stallAfter, now };
  },
};
