import fs from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { packagePath } from '../../util/package.js';

const MAIN = 'dist/bin/a7sus4.cjs';

/** How to run this installation from a team's root, in a plain shell that npm has not prepared. */
export interface Invocation {
  /** `local`: a dependency of the team's project. `npx`: in a cache that npm may clear. `checkout`: anywhere else. */
  kind: 'local' | 'global' | 'npx' | 'checkout';
  /** The program and its first arguments. Never `npx`, which starts slowly and stands between a runner and its signals. */
  argv: string[];
  /** The entry script: from the root if it travels with the team's files, else absolute. */
  script: string;
}

export interface InstallationPaths {
  /** The package's folder. */
  folder: string;
  node: string;
  searchPath: string;
}

const real = (path: string): string | undefined => (fs.existsSync(path) ? fs.realpathSync(path) : undefined);

export const isWithin = (folder: string, path: string): boolean =>
  relative(folder, path).split(sep)[0] !== '..' && !isAbsolute(relative(folder, path));

/** What a name runs once npm and npx have taken their own folders off the PATH again. */
function findOnPath(name: string, searchPath: string): string | undefined {
  return searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.split(sep).includes('node_modules'))
    .map((folder) => real(join(folder, name)))
    .find((file) => file !== undefined);
}

/** The script's path through the project's own `node_modules`, which outlasts an upgrade where a link's target may not. */
function asDependency(folder: string, script: string): string | undefined {
  const path = join(folder, 'node_modules', 'a7sus4', MAIN);
  if (real(path) === script) return path;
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
  const main = real(join(folder, MAIN)) ?? join(folder, MAIN);
  // The SQLite addon is built for one version of Node, so another `node` on the PATH will not do.
  const isUsualNode = findOnPath('node', searchPath) === real(node);
  const byPath = (kind: Invocation['kind'], script: string): Invocation => ({
    kind,
    argv: [isUsualNode ? 'node' : node, script],
    script,
  });
  const fromRoot = (path: string): string => relative(root, path).split(sep).join('/').replace(/^-/, './-');

  if (main.split(sep).includes('_npx')) return byPath('npx', main);
  const dependency = asDependency(root, main);
  if (dependency !== undefined) return byPath('local', fromRoot(dependency));
  if (findOnPath('a7sus4', searchPath) === main)
    return isUsualNode ? { kind: 'global', argv: ['a7sus4'], script: main } : byPath('global', main);
  return byPath('checkout', isWithin(root, main) ? fromRoot(main) : main);
}
