import fs from 'node:fs';
import { dirname } from 'node:path';
import { statePath, type Place } from '../config/places.js';
import { codeOf } from '../util/errors.js';

/** The folder is kept out of git, since an agent may commit everything that it sees. */
export function makeStateFolder(place: Place): void {
  const ignore = statePath(place, '.gitignore');
  if (fs.existsSync(ignore)) return;
  fs.mkdirSync(dirname(ignore), { recursive: true });
  try {
    // No lock is held yet, and two processes that replaced the file at once would share one temporary name.
    fs.writeFileSync(ignore, '*\n', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** False for an agent whose sandbox lets it write only in its own worktree. */
export function canWriteState(place: Place): boolean {
  let folder = statePath(place);
  while (!fs.existsSync(folder)) folder = dirname(folder);
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
