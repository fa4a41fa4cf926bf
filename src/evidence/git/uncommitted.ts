import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileChange } from './commits.js';
import type { Worktree } from './refs.js';
import { readGit, runGit } from './run.js';

export interface UncommittedChange extends Pick<FileChange, 'path' | 'before'> {
  /** Where it lies, unless it was deleted. */
  file?: string;
  time: number;
  isUntracked: boolean;
  /** A submodule or a repository inside this one, whose own changes are not read. */
  isRepository: boolean;
}

/** `status` would run the team's filters on each file whose times have changed. These settings turn off those of one worktree. */
async function withoutFilters(cwd: string): Promise<string[]> {
  const keys = await runGit(cwd, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']);
  const filters = new Set(Array.from(String(keys ?? '').matchAll(/([^\0]+)\.\w+\0/g), ([, filter]) => filter));
  return [...filters].flatMap((filter = '') =>
    ['clean=', 'process=', 'required=false'].flatMap((key) => ['-c', `${filter}.${key}`]),
  );
}

/** A deleted file is dated by the nearest folder that is left. */
function timeOf(path: string): number {
  try {
    return Math.floor(fs.lstatSync(path).mtimeMs);
  } catch {
    return path === dirname(path) ? 0 : timeOf(dirname(path));
  }
}

const STATUS = ['status', '--porcelain=v2', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
/** An ordinary, an unmerged or an untracked entry. */
const ENTRY = /^(?:1 \S+ (\S+) \S+ \S+ (\S+) (\S+) \S+|u(?: \S+){9}|(\?)) ([^]*)/;

/** Nothing, if its HEAD has moved since the refs were read: what was committed meanwhile would show nowhere. */
export async function readUncommitted(
  { path: top, head }: Worktree,
  fromRoot: (path: string) => string,
): Promise<UncommittedChange[] | undefined> {
  const entries = (
    await readGit(top, [...(await withoutFilters(top)), ...STATUS, '--branch', '--no-ahead-behind'])
  ).split('\0');
  if (head !== undefined && !entries.includes(`# branch.oid ${head}`)) return undefined;
  return entries.flatMap((entry) => {
    const [, submodule, mode, before = '', untracked, path] = ENTRY.exec(entry) ?? [];
    if (path === undefined) return [];
    const file = join(top, path);
    return {
      path: fromRoot(path),
      before: /[^0]/.test(before) ? before : undefined,
      file: mode === '000000' ? undefined : file,
      time: timeOf(file),
      isUntracked: untracked !== undefined,
      isRepository: path.endsWith('/') || submodule?.startsWith('S') === true,
    };
  });
}
