import fs from 'node:fs';
import { delimiter, dirname, isAbsolute, join, sep } from 'node:path';
import { packagePath } from '../util/package.js';
import { realPath, relativeArgument, shortPath } from './paths.js';

const MAIN = 'dist/bin/a7sus4.cjs';

/** How to run this installation from a team's root, in a shell that npm did not start. */
export interface Invocation {
  /** `local`: a dependency of the team's project. `npx`: in a cache that npm may clear. `checkout`: anywhere else. */
  kind: 'local' | 'global' | 'npx' | 'checkout';
  /** The program and its first arguments. Never `npx`, which starts slowly and does not pass a runner's signals on. */
  argv: string[];
  /** The entry script: relative to the root if it is among the team's files, else absolute. */
  script: string;
}

export interface InstallationPaths {
  /** The package's folder. */
  folder: string;
  node: string;
  searchPath: string;
}

/** Finds a program on the PATH, ignoring the folders that npm and npx add to it. */
function findOnPath(name: string, searchPath: string): string | undefined {
  return searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.split(sep).includes('node_modules'))
    .map((folder) => realPath(join(folder, name)))
    .find((file) => fs.existsSync(file));
}

/** The script's path through the project's own `node_modules`, which stays the same after an upgrade. */
function asDependency(folder: string, script: string): string | undefined {
  const path = join(folder, 'node_modules', 'a7sus4', MAIN);
  if (realPath(path) === script) return path;
  return dirname(folder) === folder ? undefined : asDependency(dirname(folder), script);
}

export function invocationFrom(
  root: string,
  { folder, node, searchPath }: InstallationPaths = {
    folder: packagePath(''),
    node: process.execPath,
    searchPath: process.env.PATH ?? '',
  },
): Invocation {
  const main = realPath(join(folder, MAIN));
  // The SQLite addon is built for one version of Node, so another `node` on the PATH may not load it.
  const isUsualNode = findOnPath('node', searchPath) === realPath(node);
  const byPath = (kind: Invocation['kind'], script: string): Invocation => ({
    kind,
    argv: [isUsualNode ? 'node' : node, script],
    script,
  });

  if (main.split(sep).includes('_npx')) return byPath('npx', main);
  const dependency = asDependency(root, main);
  if (dependency !== undefined) return byPath('local', relativeArgument(root, dependency));
  if (findOnPath('a7sus4', searchPath) === main)
    return isUsualNode ? { kind: 'global', argv: ['a7sus4'], script: main } : byPath('global', main);
  return byPath('checkout', shortPath(root, main));
}
