import fs from 'node:fs';
import { join } from 'node:path';
import { hasRealFolders, lstatIfThere } from '../../util/files.js';
import { borrowObjects } from '../git/borrow.js';
import { readGit } from '../git/run.js';
import type { Tree } from './tree.js';

/** The user's own settings may name filters, such as one that downloads large files. */
const NO_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** Every file of a copy, from its top, and the folders that stand for submodules. */
export interface CopyContents {
  files: string[];
  submodules: string[];
}

/** Writes a tree into the empty folder `top`. The copy is a repository with the same history and tags, since builds read them. */
export async function writeCopy(source: string, tree: Tree, top: string): Promise<CopyContents> {
  await borrowObjects(source, top);
  fs.writeFileSync(join(top, '.git', 'HEAD'), `${tree.commit}\n`);
  const tags = await readGit(source, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']);
  fs.writeFileSync(join(top, '.git', 'packed-refs'), tags);
  await readGit(top, ['read-tree', '--reset', '-u', tree.commit], '', NO_SETTINGS);
  const entries = [...(await readGit(top, ['ls-files', '--stage', '-z'])).matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g)];

  const { top: from = '', paths = [] } = tree.uncommitted ?? {};
  // All are removed first, since a folder may have replaced a file.
  for (const path of paths)
    if (hasRealFolders(top, path, false)) fs.rmSync(join(top, path), { force: true, recursive: true });
  for (const path of paths) {
    const stats = hasRealFolders(from, path, false) ? lstatIfThere(join(from, path)) : undefined;
    if (!stats || !hasRealFolders(top, path, true)) continue;
    if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(join(from, path)), join(top, path));
    else if (stats.isFile()) await fs.promises.copyFile(join(from, path), join(top, path));
  }
  return {
    files: [...entries.map(([, , path = '']) => path), ...paths],
    submodules: entries.flatMap(([, mode, path = '']) => (mode === '160000' ? path : [])),
  };
}
