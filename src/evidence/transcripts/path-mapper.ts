import fs from 'node:fs';
import os from 'node:os';
import { posix, resolve } from 'node:path';

const isWindows = (path: string): boolean => /^[a-z]:[\\/]/i.test(path);

/** With forward slashes, and a drive as the first folder, so that another machine's paths compare like our own. */
const uniform = (path: string): string =>
  isWindows(path) ? `/${path.charAt(0).toLowerCase()}${path.slice(1).replaceAll('\\', '/')}` : path;

const RESOLVED = /^(?:\/[^/.\\][^/\\]*)+$/;

export const resolveFrom = (folder: string, path: string): string =>
  RESOLVED.test(path)
    ? path
    : posix.resolve('/', uniform(folder), uniform(isWindows(folder) ? path.replaceAll('\\', '/') : path));

/** A path as the user wrote it, in which `~` is the home folder. */
export const userPath = (from: string, path: string): string =>
  isWindows(path) ? path : resolve(from, path.replace(/^~(?=\/|$)/, os.homedir));

const encoded = (path: string): string => path.replace(/[^a-zA-Z0-9]/g, '-');

/** Maps the paths in a transcript to paths from the team's root. */
export class PathMapper {
  readonly #roots: string[];

  constructor(
    readonly root: string,
    otherRoots: readonly string[],
  ) {
    this.#roots = [root, ...otherRoots.map((other) => userPath(root, other))]
      .map((one) => resolveFrom('/', one))
      .sort((a, b) => b.length - a.length);
  }

  /** The path from the root ('' for the root itself). Undefined for a path outside it. */
  inRoot(absolute: string): string | undefined {
    const direct = this.#under(absolute);
    if (direct !== undefined) return direct;
    // An agent may have reached the root through a link.
    for (const [known, rest] of [
      [absolute, ''],
      [posix.dirname(absolute), posix.basename(absolute)],
    ] as const) {
      if (fs.existsSync(known)) return this.#under(posix.join(fs.realpathSync(known), rest));
    }
    return undefined;
  }

  /** The working folder that a Claude Code project folder's name stands for, for a transcript that states none. */
  folderNamed(project: string): string | undefined {
    for (const root of this.#roots) {
      const rest = project.startsWith(encoded(root)) ? project.slice(root.length) : undefined;
      if (rest === '' || rest?.startsWith('-agent-')) return posix.join(root, rest.slice(1));
    }
    return project.startsWith('-') ? `/${project}` : undefined;
  }

  #under(path: string): string | undefined {
    const root = this.#roots.find((one) => path === one || path.startsWith(`${one}/`));
    return root === undefined ? undefined : path.slice(root.length + 1);
  }
}
