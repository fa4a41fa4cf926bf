import { statSync, type Stats } from 'node:fs';
import { codeOf } from './errors.js';
import { MTIME_SLACK } from './time.js';

const numbers = new Float64Array(4);
const words = new Uint32Array(numbers.buffer);

/** Hashes a file's size, times and inode into a 53-bit number, which is cheaper than a string of them. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>): number {
  numbers[0] = size;
  numbers[1] = mtimeMs;
  numbers[2] = ctimeMs;
  numbers[3] = ino;
  let high = 1;
  let low = 2;
  for (const word of words) {
    high = Math.imul(high ^ word ^ (low >>> 15), 0x9e3779b1);
    low = Math.imul(low ^ word ^ (high >>> 13), 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/**
 * The stamp of the file at a path, or the error code (such as ENOENT) if there is none. It never opens the file. It
 * leaves out ctime, which moves on a change of mode or owner: SQLite sets the owner whenever root opens a database.
 */
export function stampAt(file: string, { emptyIsMissing = false } = {}): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || (emptyIsMissing && stats.size === 0)) return 'ENOENT';
    return String(stampOf({ size: stats.size, mtimeMs: stats.mtimeMs, ino: stats.ino, ctimeMs: 0 }));
  } catch (error) {
    return String(codeOf(error));
  }
}

/** Within one tick of the file system's clock, a second write can leave the stamp as it was. */
export const isRacy = (changedAt: number): boolean => Math.abs(Date.now() - changedAt) < MTIME_SLACK;
