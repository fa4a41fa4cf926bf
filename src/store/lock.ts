import fs from 'node:fs';
import { statePath, type Place } from '../config/places.js';
import { isFileLocked, lockFile, type FileLock } from '../util/lock.js';

const lockPath = (place: Place): string => statePath(place, 'writer.db');

/** Takes the right to judge and deliver for this home. Undefined if another process has it. */
export function takeLock(place: Place, waitMs: number): FileLock | undefined {
  fs.mkdirSync(statePath(place), { recursive: true });
  return lockFile(lockPath(place), waitMs);
}

export const isLocked = (place: Place): boolean => isFileLocked(lockPath(place));
