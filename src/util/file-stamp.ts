import type { Stats } from 'node:fs';
import { MTIME_SLACK } from './time.js';

const numbers = new Float64Array(4);
const words = new Uint32Array(numbers.buffer);

/** Mixes a file's size, times and inode into 53 bits, which are much cheaper to make and keep than a text of them. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): number {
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

/** Within one tick of the file system's clock, a second write can leave the stamp as it was. */
export const isRacy = (changedAt: number): boolean => Math.abs(Date.now() - changedAt) < MTIME_SLACK;
