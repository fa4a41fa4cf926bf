// Lends a checkout's installed dependencies to a copy, so that the copy still tests its own code.
import fs from 'node:fs';
import { basename, delimiter, join, posix, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { digest } from '../../util/digest.js';
import { hasRealFolders, lstatIfThere, statIfThere } from '../../util/files.js';
import type { CopyContents } from './copy.js';

/** For each file that marks a project, the folders beside it that its dependencies are installed in. */
const USUAL_FOLDERS: [RegExp, string[]][] = [
  [/^package\.json$/, ['node_modules']],
  [/^(pyproject\.toml|setup\.(py|cfg)|requirements\.txt)$/, ['.venv', 'venv']],
  [/^(Gemfile|composer\.json|go\.mod)$/, ['vendor', '.bundle']],
];
const PYTHON_PROJECT = /^(pyproject\.toml|setup\.(py|cfg))$/;
/** Caches, which a copy must neither read nor fill. */
const CACHE = /^\.(cache|vite|vitest|tmp)/;
const INSTALLED = ['*', '@*/*', 'lib/*/site-packages/*-info'];

/** The paths, from the top, to share when the check names none. `prefix` leads to the team's root. */
export function usualPaths({ files, submodules }: CopyContents, prefix: string): string[] {
  const beside = files.flatMap((file) =>
    (USUAL_FOLDERS.find(([marker]) => marker.test(basename(file)))?.[1] ?? []).map((name) =>
      posix.join(file, '..', name),
    ),
  );
  const atRoot = USUAL_FOLDERS.flatMap(([, names]) => names).map((name) => posix.join(prefix, name));
  return [...new Set([...atRoot, ...beside, ...submodules])];
}

/**
 * A workspace's own packages are links from node_modules back into the checkout. So the folder is made again, entry by
 * entry, with those links leading into the copy.
 */
function linkPackages(from: string, to: string, tops: { from: string; to: string }): void {
  fs.mkdirSync(to);
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, link] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isSymbolicLink()) {
      const target = resolve(fs.realpathSync(from), fs.readlinkSync(source));
      const inside = relative(tops.from, target);
      fs.symlinkSync(inside.startsWith('..') ? target : join(tops.to, inside), link);
    } else if (/^(@|\.bin$)/.test(entry.name)) linkPackages(source, link, tops);
    else if (!CACHE.test(entry.name)) fs.symlinkSync(source, link);
  }
}

/** Links each path into the copy, from the first of `checkouts` that has it. Returns the paths that were linked from. */
export function share(paths: readonly string[], checkouts: readonly string[], top: string): string[] {
  const hasContent = (path: string): boolean => {
    const stats = statIfThere(path);
    return stats !== undefined && (!stats.isDirectory() || fs.readdirSync(path).length > 0);
  };
  return paths.flatMap((path) => {
    const checkout = checkouts.find((folder) => hasContent(join(folder, path)));
    const link = resolve(top, path);
    if (checkout === undefined || !hasRealFolders(top, posix.normalize(path).replace(/\/$/, ''), true)) return [];
    if (hasContent(link) || lstatIfThere(link)?.isSymbolicLink()) return [];
    fs.rmSync(link, { force: true, recursive: true });
    const source = resolve(checkout, path);
    if (basename(link) === 'node_modules') linkPackages(source, link, { from: checkout, to: top });
    else fs.symlinkSync(source, link);
    return source;
  });
}

/** Differs once something has been installed in one of these folders, or removed. */
export const installedIn = (folders: readonly string[]): string =>
  digest(
    folders
      .flatMap((cwd) => (statIfThere(cwd)?.isDirectory() ? glob.sync(INSTALLED, { cwd, onlyFiles: false }).sort() : []))
      .join(),
  );

/** An editable install leads to the checkout's code. These variables put the copy's before it, and keep uv from installing again. */
export function pythonVariables({ files }: CopyContents, top: string): NodeJS.ProcessEnv {
  const folders = files.flatMap((file) => {
    if (!PYTHON_PROJECT.test(basename(file))) return [];
    const project = join(top, file, '..');
    // A folder with an `__init__.py` is itself a package, and its modules could hide Python's own.
    const roots = ['src', 'lib', '.'].map((name) => join(project, name));
    return roots.filter((root) => fs.existsSync(root) && !fs.existsSync(join(root, '__init__.py')));
  });
  const path = [...new Set([...folders, process.env.PYTHONPATH ?? []].flat())].join(delimiter);
  return folders.length > 0 ? { PYTHONPATH: path, UV_NO_SYNC: '1' } : {};
}
