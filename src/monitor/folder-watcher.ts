import fs from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { FSWatcher } from 'chokidar';

/**
 * Follows folders only. By default, chokidar would stat and remember every file, and list a whole folder again for
 * each temporary file in it. What happens to files is taken from its raw events.
 */
class FolderWatcher extends FSWatcher {
  override createScanStream(
    ...[root, options]: Parameters<FSWatcher['createScanStream']>
  ): ReturnType<FSWatcher['createScanStream']> {
    const { directoryFilter } = options ?? {};
    return super.createScanStream(root, {
      ...options,
      alwaysStat: false,
      fileFilter: () => false,
      directoryFilter: (entry) => {
        entry.stats = statOf(entry.fullPath);
        return entry.stats !== undefined && typeof directoryFilter === 'function' && directoryFilter(entry);
      },
    });
  }
}

function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export interface FolderListener {
  wants: (folder: string) => boolean;
  /** Something happened at this path. A folder may have brought or taken files with it. */
  onChange: (path: string, isFolder: boolean) => void;
}

/** Reports changes in the wanted folders at and below `root`, by absolute paths. */
export function watchFolders(root: string, { wants, onChange }: FolderListener): FSWatcher {
  const followed = new Set<string>();
  const watcher = new FolderWatcher({
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    atomic: false,
    ignored: (written, stats) => {
      const path = followed.has(written) ? written : normalize(written);
      if (!followed.has(path) && (stats ?? statOf(path))?.isDirectory() && wants(path)) followed.add(path);
      return !followed.has(path);
    },
  });
  watcher.on('all', (event, path) => {
    if (event === 'unlinkDir') followed.delete(path);
    onChange(path, true);
  });
  watcher.on('raw', (_, name, details) => {
    const { watchedPath } = details as { watchedPath?: string };
    const path = watchedPath && name ? join(watchedPath, name) : undefined;
    if (path === undefined) onChange(root, true);
    // Where one watch covers the whole tree, events also come from folders that nobody asked for.
    else if (followed.has(dirname(path))) onChange(path, false);
  });
  return watcher.add(root);
}
