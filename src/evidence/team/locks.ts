import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { matchPath, patternsOf, type Layout } from '../../layouts/layout.js';
import type { TeamFinding } from '../../model/problem.js';
import { finding } from '../../rules/run.js';
import { dueAfterJumps, formatDuration, formatTime } from '../../util/time.js';
import { compare } from '../../util/words.js';
import { foldersOf } from '../../workspace/listing.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Check } from './check.js';
import { fileAt, filesUnder } from './files.js';

const OF_PACKAGES =
  /^\.?(yarn|bun|deno|cargo|gemfile|gems|podfile|manifest|pipfile|poetry|pdm|uv|pixi|conda|conan|composer|flake|devbox|devenv|mise|mix|rebar|pubspec|chart|requirements(-dev)?|renv|shard|paket|gopkg|glide|berksfile|brewfile|nimble|spack|buf|dvc|skills?|stack\.yaml|module\.bazel)\.lock$/i;
/** A lock holds an owner's name at most. Anything longer pins versions. */
const MOST_BYTES = 1024;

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

export const locks: Check = {
  name: 'locks',
  capability: 'health',
  async run({ workspace, store, now }) {
    const { disk, config } = workspace;
    const paths = new Set<string>();
    for (const layout of workspace.layouts()) {
      for (const path of locksOf(workspace, layout)) paths.add(path);
      await setImmediate();
    }
    const jumps = store.meta.get('jumps') ?? [];
    return [...paths].sort(compare).flatMap((path): TeamFinding[] => {
      const file = OF_PACKAGES.test(posix.basename(path)) ? undefined : fileAt(disk, path);
      if (!file || file.size > MOST_BYTES) return [];
      const since = dueAfterJumps(jumps, file.mtime, file.mtime + config.stallAfter);
      const details = {
        subject: path,
        message: `${path} has been there unchanged since ${formatTime(file.mtime)}, for over ${formatDuration(config.stallAfter)}.`,
        recommendation: 'See whether its owner is still running. If not, remove it: whoever honours it is waiting.',
        evidence: [
          {
            path,
            expected: `released within ${formatDuration(config.stallAfter)}`,
            observed: `held since ${formatTime(file.mtime)}`,
          },
        ],
      };
      return since < now ? [{ finding: finding('stale-lock', details), since }] : [];
    });
  },
};
