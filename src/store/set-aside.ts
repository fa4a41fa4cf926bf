import fs from 'node:fs';
import { basename } from 'node:path';
import { statePath, type Place } from '../config/places.js';
import { replaceFile } from '../util/files.js';
import { iso } from '../util/time.js';
import { storePath } from './store.js';

const MARK = '.damaged-';

/** Moves a damaged store out of the way, with the files that belong to it. Nothing is deleted. */
export function setAside(place: Place, now: number): void {
  const aside = `${storePath(place)}${MARK}${iso(now).replace(/[-:.]/g, '')}`;
  // The log goes first: left behind, it would be replayed into the new store.
  for (const ending of ['-wal', '-shm', '']) {
    if (fs.existsSync(storePath(place) + ending)) fs.renameSync(storePath(place) + ending, aside + ending);
  }
}

/** Puts a store that was removed back from its image, unless another has taken its place. Returns whether it did. */
export function putBack(place: Place, image: Buffer): boolean {
  const file = storePath(place);
  if (fs.existsSync(file)) return false;
  for (const ending of ['-wal', '-shm']) fs.rmSync(file + ending, { force: true });
  replaceFile(file, image);
  return true;
}

/** The names of the stores that have been set aside, oldest first. */
export function setAsideStores(place: Place): string[] {
  const names = fs.existsSync(statePath(place)) ? fs.readdirSync(statePath(place)) : [];
  return names.filter((name) => name.startsWith(basename(storePath(place)) + MARK) && !/-(wal|shm)$/.test(name)).sort();
}
