import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FSWatcher } from 'chokidar';
import { patternsOf } from '../layouts/layout.js';
import { leadsTo, type Pattern } from '../layouts/pattern.js';
import { isWithin } from '../observe/disk.js';
import type { Team } from '../observe/team.js';

export interface WatcherEvents {
  /** Something happened at this path. A folder may have brought or taken files with it. */
  onChange: (path: string, isFolder: boolean) => void;
  onError: (error: unknown) => void;
}

/**
 * Follows folders only. Left to itself, chokidar would stat and remember every file, and list a whole folder again for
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

/** File events from the layouts' folders and from where unsettled units should deliver: never from the whole tree. */
export class Watcher {
  readonly ready: Promise<void>;
  readonly #chokidar: FSWatcher;
  readonly #patterns: Pattern[];
  /** Folders that only a wildcard at the top leads to. Any folder could be one, so only those found by a scan count. */
  readonly #found = new Set<string>();
  /** Once watched, a folder stays so: the next unit will most likely deliver there too. */
  readonly #added = new Set<string>();
  /** For each wanted folder that is reached through a link, where it really is. Events come under the real name. */
  readonly #linked = new Map<string, string>();
  readonly #resolved = new Set<string>();
  readonly #wantedAtFirst: string[];

  constructor(
    private readonly team: Team,
    { onChange, onError }: WatcherEvents,
  ) {
    const { disk } = team;
    this.#patterns = team.chosen.layouts.flatMap((layout) => patternsOf(layout));
    const followed = new Set<string>();
    this.#wantedAtFirst = team.interests.takeNewFolders();
    for (const folder of this.#wantedAtFirst) this.#added.add(folder);
    this.#chokidar = new FolderWatcher({
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      atomic: false,
      ignored: (path, stats = statOf(path)) => {
        if (stats?.isDirectory() && this.#wantsAt(path)) followed.add(resolve(path));
        else if (stats?.isDirectory()) return true;
        return !followed.has(resolve(path));
      },
    });
    this.#chokidar.on('all', (event, path) => {
      if (event === 'unlinkDir') followed.delete(path);
      for (const name of this.#namesOf(path)) onChange(name, true);
    });
    this.#chokidar.on('raw', (_, name, details) => {
      const { watchedPath } = details as { watchedPath?: string };
      const path = watchedPath && name ? join(watchedPath, name) : undefined;
      // Where one watch covers the whole tree, events also come from folders that nobody asked for.
      if (path === undefined) onChange('', true);
      else if (this.#wantsAt(dirname(path)))
        for (const one of this.#namesOf(path)) if (!disk.isOwn(one)) onChange(one, false);
    });
    this.#chokidar.add(disk.root);
    this.#chokidar.on('error', onError);
    this.ready = new Promise((resolve) => this.#chokidar.once('ready', resolve).once('error', () => resolve()));
  }

  /** Starts watching the folders that have become wanted, and returns those that are new to it. */
  extend(): string[] {
    const { catalog, interests, disk } = this.team;
    const found = catalog.folders.filter((folder) => !this.#wants(folder));
    for (const folder of found) this.#found.add(folder);
    const fresh = [...found, ...interests.takeNewFolders()].filter(
      (folder) =>
        !this.#added.has(folder) &&
        !this.#isInLayout(folder) &&
        !disk.isOwn(folder) &&
        disk.look(folder).kind === 'folder',
    );
    for (const folder of fresh) this.#added.add(folder);
    const early = this.#wantedAtFirst.splice(0).filter((folder) => disk.look(folder).kind === 'folder');
    const linked = [...catalog.folders, ...early, ...fresh].filter((folder) => this.#isNewLink(folder));
    const folders = [...new Set([...fresh, ...linked])];
    if (folders.length > 0) this.#chokidar.add(folders.map((name) => this.#linked.get(name) ?? disk.absolute(name)));
    return folders;
  }

  close(): Promise<void> {
    return this.#chokidar.close();
  }

  /** Only folders that the disk has allowed come here, so no link is followed out of bounds. */
  #isNewLink(folder: string): boolean {
    if (this.#resolved.has(folder)) return false;
    const absolute = this.team.disk.absolute(folder);
    try {
      const real = fs.realpathSync(absolute);
      this.#resolved.add(folder);
      if (real !== absolute) this.#linked.set(folder, real);
    } catch {
      // It has gone again.
    }
    return this.#linked.has(folder);
  }

  /** The paths from the root under which the team knows this file. */
  #namesOf(absolute: string): string[] {
    const { disk } = this.team;
    const aliases = [...this.#linked]
      .filter(([, real]) => isWithin(real, absolute))
      .map(([folder, real]) => disk.relative(disk.absolute(folder) + absolute.slice(real.length)));
    return [...new Set([disk.relative(absolute), ...aliases])];
  }

  #isInLayout(folder: string): boolean {
    return this.#patterns.some((pattern) => pattern.folders[0]?.literal !== false && leadsTo(pattern, folder));
  }

  #wantsAt(absolute: string): boolean {
    return this.#namesOf(absolute).some((name) => this.#wants(name));
  }

  #wants(folder: string): boolean {
    if (folder === '') return true;
    if (this.team.disk.isOwn(folder) || /(^|\/)(\.git|node_modules)(\/|$)/.test(folder)) return false;
    const isBelowFound = [...this.#found].some((found) => `${folder}/`.startsWith(`${found}/`));
    return (
      this.#isInLayout(folder) || isBelowFound || this.#added.has(folder) || this.team.interests.wantsFolder(folder)
    );
  }
}
