import fs from 'node:fs';
import glob from 'fast-glob';
import type { Pattern } from '../layouts/pattern.js';
import type { Unreadable } from '../model/unit.js';
import type { Disk } from './disk.js';
import { causeOf, isGone } from '../util/errors.js';

export interface Listing {
  /** Not only regular files: a pipe or a link where a file should be has to be reported, not passed over. */
  files: string[];
  /** Folders that could not be listed. What they hold is unknown, not absent. */
  unreadableFolders: Unreadable[];
}

const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** How each folder looked when it was last listed, so that one that has not changed need not be listed again. */
export class ListingCache {
  #before = new Map<string, { stamp?: number; folders: fs.Dirent[] }>();
  #now = new Map<string, { stamp?: number; folders: fs.Dirent[] }>();
  #unchanged = new Set<string>();

  begin({ skipUnchanged }: { skipUnchanged: boolean }): void {
    this.#before = skipUnchanged ? this.#now : new Map<string, never>();
    this.#now = new Map();
    this.#unchanged = new Set();
  }

  /** A folder's entries or, if it has not changed, only the folders among them. */
  entriesOf(folder: string, stamp: number | undefined, list: () => fs.Dirent[]): fs.Dirent[] {
    const known = this.#before.get(folder);
    const isSame = stamp !== undefined && known?.stamp === stamp;
    const entries = isSame ? known.folders : list();
    if (isSame) this.#unchanged.add(folder);
    this.#now.set(folder, { stamp, folders: entries.filter((entry) => entry.isDirectory()) });
    return entries;
  }

  /** Those that the latest listing looked into. */
  get folders(): string[] {
    return [...this.#now.keys()];
  }

  /** Whether the latest listing left this folder's files out, because it has not changed. */
  isUnchanged(folder: string): boolean {
    return this.#unchanged.has(folder);
  }
}

interface Options {
  hidden?: boolean;
  deep?: number;
  folders?: boolean;
  listed?: ListingCache;
}

/** Lists `pattern` under one folder, following no link and entering no installed packages or repository data. */
export function listUnder(
  disk: Disk,
  folder: string,
  pattern: string,
  { hidden = false, deep = Infinity, folders = false, listed }: Options = {},
): Listing {
  const unreadableFolders: Unreadable[] = [];
  const readdirSync = (absolute: string): fs.Dirent[] => {
    const name = disk.relative(absolute);
    try {
      if (disk.isOwn(name)) return [];
      const isSkipped = ({ name }: fs.Dirent): boolean =>
        name === 'node_modules' || name === '.git' || (!hidden && name.startsWith('.'));
      const list = (): fs.Dirent[] =>
        fs.readdirSync(disk.raw(absolute), { withFileTypes: true }).filter((entry) => !isSkipped(entry));
      return listed ? listed.entriesOf(name, disk.folders.stampOf(absolute), list) : list();
    } catch (error) {
      if (!isGone(error)) unreadableFolders.push({ path: name, cause: causeOf(error) });
      return [];
    }
  };
  const entries = glob.sync(pattern, {
    cwd: disk.absolute(folder),
    deep,
    dot: true,
    objectMode: true,
    onlyFiles: false,
    unique: false,
    followSymbolicLinks: false,
    fs: { readdirSync: readdirSync as unknown as typeof fs.readdirSync },
  });
  const files = entries.filter(({ dirent }) => folders || !dirent.isDirectory()).map(({ path }) => join(folder, path));
  return { files: files.filter((name) => !disk.isOwn(name)), unreadableFolders };
}

/** The folders that exist at the end of a pattern's leading folders. */
export function foldersOf(disk: Disk, { folders }: Pattern, unreadableFolders: Unreadable[] = []): string[] {
  // Any folder at the top could be a wildcard's, and most are none of the team's business.
  const isSure = folders[0]?.literal === true;
  return folders.reduce(
    (parents, { literal, matches }) =>
      parents.flatMap((parent) =>
        disk.folders
          .subfoldersOf(parent)
          .filter(matches)
          .flatMap((name) => {
            const entry = disk.look(join(parent, name));
            if (entry.kind === 'unreadable' && literal && isSure) unreadableFolders.push(entry);
            if (entry.kind !== 'folder' || disk.isOwn(entry.path)) return [];
            try {
              fs.accessSync(disk.raw(disk.absolute(entry.path)), fs.constants.R_OK | fs.constants.X_OK);
              return [entry.path];
            } catch (error) {
              if (!isGone(error) && isSure) unreadableFolders.push({ path: entry.path, cause: causeOf(error) });
              return [];
            }
          }),
      ),
    [''],
  );
}

/** Every file that the patterns might match, with each folder listed once. */
export function listPatterns(
  disk: Disk,
  patterns: readonly Pattern[],
  listed?: ListingCache,
): Listing & { folders: string[] } {
  const unreadableFolders: Unreadable[] = [];
  const depthOf = new Map<string, boolean>();
  const leads = new Map(
    patterns.map((pattern) => [
      `${pattern.source.split('/', pattern.folders.length).join('/')} ${String(pattern.deep)}`,
      pattern,
    ]),
  );
  for (const pattern of leads.values()) {
    for (const folder of foldersOf(disk, pattern, unreadableFolders))
      depthOf.set(folder, pattern.deep || Boolean(depthOf.get(folder)));
  }
  const listings = Array.from(depthOf, ([folder, deep]) =>
    listUnder(disk, folder, deep ? '**' : '*', { folders: true, listed }),
  );
  return {
    folders: [...depthOf.keys()],
    files: listings.flatMap(({ files }) => files),
    unreadableFolders: [
      ...new Map(
        [...unreadableFolders, ...listings.flatMap((listing) => listing.unreadableFolders)].map((problem) => [
          problem.path,
          problem,
        ]),
      ).values(),
    ],
  };
}
