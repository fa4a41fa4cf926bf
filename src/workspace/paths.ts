import fs from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isWithin } from './disk.js';

/** The path itself if it exists, else its nearest ancestor that does. */
export const nearestExisting = (path: string): string => (fs.existsSync(path) ? path : nearestExisting(dirname(path)));

/** Resolves the links in a path whose last parts may not exist. */
export const realPath = (path: string): string =>
  fs.existsSync(path) ? fs.realpathSync(path) : join(realPath(dirname(path)), basename(path));

/** A relative path that no command takes for a flag. */
export const relativeArgument = (folder: string, path: string): string =>
  relative(folder, path).split(sep).join('/').replace(/^-/, './-');

/** A path relative to the folder if it is inside it, else absolute. */
export const shortPath = (folder: string, path: string): string =>
  isWithin(folder, path) ? relativeArgument(folder, path) : path;

/** The stats of a path, if it exists and this process has the given access to it. */
export function statIfAllowed(path: string, access: number): fs.Stats | undefined {
  try {
    fs.accessSync(path, access);
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}
