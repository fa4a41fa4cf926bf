import fs from 'node:fs';
import type { FSWatcher } from 'chokidar';
import { patternsOf } from '../layouts/layout.js';
import { leadsTo, type Pattern } from '../layouts/pattern.js';
import { isWithin } from '../workspace/disk.js';
import type { Workspace } from '../workspace/workspace.js';
import { watchFolders, type FolderListener } from './folder-watcher.js';

/** File events from the layouts' folders and from where unsettled units should deliver: never from the whole tree. */
export class Watcher {
  readonly ready: Promise<void>;
  readonly #chokidar: FSWatcher;
  readonly #patterns: Pattern[];
  /** Folders that match only a top-level wildcard. Any folder could be one, so only those found by a scan count. */
  readonly #found = new Set<string>();
  /** Once watched, a folder stays watched: the next unit will most likely deliver there too. */
  readonly #added = new Set<string>();
  /** For each wanted folder that is reached through a link, where it really is. Events come under the real name. */
  readonly #linked = new Map<string, string>();
  readonly #resolved = new Set<string>();
  readonly #wantedAtFirst: string[];
  /** The layouts' folders when it was last extended. Only a scan changes them. */
  #scanned?: string[];

  constructor(
    private readonly workspace: Workspace,
    onChange: FolderListener['onChange'],
    onError: (error: unknown) => void,
  ) {
    const { disk } = workspace;
    this.#patterns = workspace.chosen.layouts.flatMap((layout) => patternsOf(layout));
    this.#wantedAtFirst = workspace.dependencies.takeNewFolders();
    for (const folder of this.#wantedAtFirst) this.#added.add(folder);
    this.#chokidar = watchFolders(disk.root, {
      wants: (folder) => this.#namesOf(folder).some((name) => this.#wants(name)),
      onChange: (path, isFolder) => {
        for (const name of this.#namesOf(path)) if (!disk.isOwn(name)) onChange(name, isFolder);
      },
    });
    this.#chokidar.on('error', onError);
    this.ready = new Promise((resolve) => this.#chokidar.once('ready', resolve).once('error', () => resolve()));
  }

  /** Starts watching the folders that have become wanted, and returns those that are new to it. */
  extend(): string[] {
    const { files, dependencies, disk } = this.workspace;
    const scanned = files.folders === this.#scanned ? [] : files.folders;
    this.#scanned = files.folders;
    const found = scanned.filter((folder) => !this.#wants(folder));
    for (const folder of found) this.#found.add(folder);
    const fresh = [...found, ...dependencies.takeNewFolders()].filter(
      (folder) =>
        !this.#added.has(folder) &&
        !this.#isInLayout(folder) &&
        !disk.isOwn(folder) &&
        disk.look(folder).kind === 'folder',
    );
    for (const folder of fresh) this.#added.add(folder);
    const early = this.#wantedAtFirst.splice(0).filter((folder) => disk.look(folder).kind === 'folder');
    const linked = [...scanned, ...early, ...fresh].filter((folder) => this.#isNewLink(folder));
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
    const absolute = this.workspace.disk.absolute(folder);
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
    const { disk } = this.workspace;
    if (this.#linked.size === 0) return [disk.relative(absolute)];
    const aliases = [...this.#linked]
      .filter(([, real]) => isWithin(real, absolute))
      .map(([folder, real]) => disk.relative(disk.absolute(folder) + absolute.slice(real.length)));
    return [...new Set([disk.relative(absolute), ...aliases])];
  }

  #isInLayout(folder: string): boolean {
    return this.#patterns.some((pattern) => pattern.folders[0]?.literal !== false && leadsTo(pattern, folder));
  }

  #wants(folder: string): boolean {
    if (folder === '') return true;
    if (this.workspace.disk.isOwn(folder) || /(^|\/)(\.git|node_modules)(\/|$)/.test(folder)) return false;
    const isBelowFound = [...this.#found].some((found) => `${folder}/`.startsWith(`${found}/`));
    return (
      this.#isInLayout(folder) ||
      isBelowFound ||
      this.#added.has(folder) ||
      this.workspace.dependencies.wantsFolder(folder)
    );
  }
}
