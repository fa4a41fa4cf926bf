// A state of the repository's files, and the id that git would give it. Nothing is written to find that id.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../util/collections.js';
import { lstatIfThere } from '../../util/files.js';
import { compare } from '../../util/words.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import type { Repository } from '../git/repository.js';

/** A commit, with some files as they are in a worktree. */
export interface Tree {
  commit: string;
  /** `paths` start at `top`, the worktree's own folder. One that is not there is a deletion. */
  uncommitted?: { top: string; paths: string[] };
}

interface Entry {
  mode: string;
  id: string;
}

/** A path as its names, each in its bytes, and what is there. */
interface Change {
  names: string[];
  entry?: Entry;
}

type ReadObject = Repository['readObject'];

const FOLDER = '40000';

/** `sample` is any id from the repository, whose length tells the hash function. */
const objectId = (type: string, bytes: Buffer, sample: string): string =>
  createHash(sample.length === 40 ? 'sha1' : 'sha256')
    .update(`${type} ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');

function entryAt(file: string, sample: string): Entry | undefined {
  const stats = lstatIfThere(file);
  if (stats?.isSymbolicLink()) return { mode: '120000', id: objectId('blob', fs.readlinkSync(file, 'buffer'), sample) };
  if (!stats?.isFile()) return undefined;
  // A very large file goes by its size.
  const bytes = stats.size > DELIVERABLE_LIMIT ? Buffer.from(String(stats.size)) : fs.readFileSync(file);
  return { mode: stats.mode & 0o100 ? '100755' : '100644', id: objectId('blob', bytes, sample) };
}

function parseFolder(bytes: Buffer, idLength: number): Map<string, Entry> {
  const pattern = new RegExp(`(\\d+) ([^\\0]+)\\0([^]{${idLength / 2}})`, 'g');
  return new Map(
    Array.from(bytes.toString('latin1').matchAll(pattern), ([, mode = '', name = '', id = '']) => [
      name,
      { mode, id: Buffer.from(id, 'latin1').toString('hex') },
    ]),
  );
}

/** The folder after the changes, unless that leaves it empty. */
async function changeFolder(
  read: ReadObject,
  folder: Entry | undefined,
  changes: readonly Change[],
  sample: string,
): Promise<Entry | undefined> {
  const bytes = folder?.mode === FOLDER ? await read(folder.id) : undefined;
  const entries = parseFolder(bytes ?? Buffer.alloc(0), sample.length);
  for (const [name = '', here] of groupBy(changes, ({ names }) => names[0])) {
    const below = here.flatMap(({ names, entry }) => (names.length > 1 ? { names: names.slice(1), entry } : []));
    const entry =
      here.find((change) => change.names.length === 1)?.entry ??
      (below.length > 0 ? await changeFolder(read, entries.get(name), below, sample) : undefined);
    if (entry) entries.set(name, entry);
    else entries.delete(name);
  }
  const sortName = ([name, { mode }]: [string, Entry]): string => (mode === FOLDER ? `${name}/` : name);
  const lines = [...entries]
    .sort((a, b) => compare(sortName(a), sortName(b)))
    .flatMap(([name, { mode, id }]) => [Buffer.from(`${mode} ${name}\0`, 'latin1'), Buffer.from(id, 'hex')]);
  return lines.length > 0 ? { mode: FOLDER, id: objectId('tree', Buffer.concat(lines), sample) } : undefined;
}

/** The same before and after its files are committed. */
export async function treeId(read: ReadObject, { commit, uncommitted }: Tree): Promise<string> {
  const id = /^tree (\w+)/.exec((await read(commit))?.toString('latin1') ?? '')?.[1] ?? commit;
  if (!uncommitted) return id;
  const changes = uncommitted.paths.map((path) => ({
    names: Buffer.from(path).toString('latin1').split('/'),
    entry: entryAt(join(uncommitted.top, path), id),
  }));
  return (await changeFolder(read, { mode: FOLDER, id }, changes, id))?.id ?? '';
}
