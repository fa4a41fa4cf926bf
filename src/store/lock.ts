import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { statePath, type Place } from '../config/places.js';
import { codeOf } from '../util/errors.js';

// An empty SQLite file serves as the lock because the system releases it when its holder dies, however it dies.
const lockPath = (place: Place): string => statePath(place, 'writer.db');

export interface Lock {
  release: () => void;
  /** False once its file has been removed, which lets another process take a new one. */
  isHeld: () => boolean;
}

function attempt(place: Place, options: Sqlite.Options, sql: string): Sqlite.Database | undefined {
  const sqlite = new Sqlite(lockPath(place), options);
  try {
    return sqlite.exec(sql);
  } catch (error) {
    sqlite.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

/** Takes the right to judge and deliver for this home. Returns nothing if another process has it. */
export function takeLock(place: Place, waitMs: number): Lock | undefined {
  fs.mkdirSync(statePath(place), { recursive: true });
  // It holds no data, so whatever is in it is damage.
  if (fs.statSync(lockPath(place), { throwIfNoEntry: false })?.size) fs.truncateSync(lockPath(place));
  const held = attempt(place, { timeout: waitMs }, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  const inode = (): number | undefined => fs.statSync(lockPath(place), { throwIfNoEntry: false })?.ino;
  const taken = inode();
  return held && { release: () => void held.close(), isHeld: () => inode() === taken };
}

export function isLocked(place: Place): boolean {
  if (fs.statSync(lockPath(place), { throwIfNoEntry: false })?.size !== 0) return false;
  const probe = attempt(place, { timeout: 0, readonly: true }, 'SELECT count(*) FROM sqlite_master');
  probe?.close();
  return probe === undefined;
}
