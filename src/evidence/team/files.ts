import { posix } from 'node:path';
import { IDENTITY } from '../../config/places.js';
import { DEFAULT_CHANNELS } from '../../config/schema.js';
import { compare, fold } from '../../util/words.js';
import type { Disk, FileEntry } from '../../workspace/disk.js';
import { listUnder, type Listing } from '../../workspace/listing.js';

const USUAL_PLACES = [IDENTITY, ...Object.values(DEFAULT_CHANNELS)].map((place) => `${fold(place)}/`);

/** Also true of what an auditor with another home has left in the root. */
export const isAuditors = (disk: Disk, path: string): boolean =>
  disk.isOwn(path) || USUAL_PLACES.some((place) => `${fold(path)}/`.startsWith(place));

/** The folder as it is really spelt, if there is one. */
export function folderAt(disk: Disk, path: string): string | undefined {
  const entry = disk.locate(path);
  return entry.kind === 'folder' && !isAuditors(disk, entry.path) ? entry.path : undefined;
}

export function fileAt(disk: Disk, path: string): FileEntry | undefined {
  const entry = disk.locate(path);
  return entry.kind === 'file' ? entry : undefined;
}

export const namesIn = (disk: Disk, folder: string): string[] =>
  [...new Set(disk.folders.namesIn(folder).values())].sort(compare);

export const subfolders = (disk: Disk, folder: string, isWanted: (name: string) => boolean): string[] =>
  namesIn(disk, folder)
    .filter(isWanted)
    .flatMap((name) => folderAt(disk, posix.join(folder, name)) ?? []);

/** The team's files under a folder, in the same order on every machine. */
export function filesUnder(disk: Disk, folder: string, pattern = '**', hidden = false): Listing {
  const { files, unreadableFolders } = listUnder(disk, folder, pattern, { hidden });
  return { files: files.filter((path) => !isAuditors(disk, path)).sort(compare), unreadableFolders };
}
