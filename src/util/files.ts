import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const statIfThere = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });
export const lstatIfThere = (path: string): fs.Stats | undefined => fs.lstatSync(path, { throwIfNoEntry: false });

/** Up to `length` bytes of a file, ending at offset `end`. */
export function readBefore(file: string, end: number, length: number): Buffer {
  const bytes = Buffer.alloc(Math.min(length, end));
  if (bytes.length === 0) return bytes;
  const descriptor = fs.openSync(file, 'r');
  try {
    return bytes.subarray(0, fs.readSync(descriptor, bytes, { position: end - bytes.length }));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A file's text, or undefined if there is no such file. */
export const readIfThere = (file: string): string | undefined =>
  statIfThere(file)?.isFile() ? fs.readFileSync(file, 'utf8') : undefined;

/** A file's bytes. Nothing for a link, a file over the limit, or one that cannot be read. */
export function readRegularFile(file: string, limit: number): Buffer | undefined {
  try {
    const stats = fs.lstatSync(file);
    return stats.isFile() && stats.size <= limit ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Replaces a file whole, so that no reader and no crash can leave half of it. The temporary name is fixed: the write
 * that is repeated after a crash then clears up after the one that was cut short.
 */
export function replaceFile(
  file: string,
  content: string | Buffer,
  { mode, mtime, beforeRename }: { mode?: number; mtime?: number; beforeRename?: () => void } = {},
): void {
  const temporary = join(dirname(file), `.${basename(file)}.a7tmp`);
  fs.mkdirSync(dirname(file), { recursive: true });
  try {
    fs.rmSync(temporary, { force: true });
    fs.writeFileSync(temporary, content, { mode, flag: 'wx' });
    // The umask would narrow the mode of a file that a group shares.
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    // Half a millisecond is added, so that rounding to fractional seconds keeps the time.
    if (mtime !== undefined) fs.utimesSync(temporary, new Date(), (mtime + 0.5) / 1000);
    beforeRename?.();
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Whether each folder between `top` and the path is a real one, so that nothing is written or removed through a link. */
export function hasRealFolders(top: string, path: string, create: boolean): boolean {
  let folder = top;
  for (const name of path.split('/').slice(0, -1)) {
    folder = join(folder, name);
    const stats = lstatIfThere(folder);
    if (!stats && create) fs.mkdirSync(folder);
    else if (!stats?.isDirectory()) return false;
  }
  return true;
}
