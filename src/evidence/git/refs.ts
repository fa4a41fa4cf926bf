import fs from 'node:fs';
import { join } from 'node:path';
import { readIfThere, readRegularFile } from '../../util/files.js';
import type { Commit } from './commits.js';
import { ancestorsOf } from './line.js';
import { readGit } from './run.js';

export interface Branch {
  /** `T-1-work`, or `origin/T-1-work`. */
  name: string;
  /** Without the remote. */
  shortName: string;
  tip: string;
}

export interface Worktree {
  /** Its top folder, with every link followed. */
  path: string;
  head?: string;
  branch?: string;
}

export interface Refs {
  branches: Branch[];
  tags: string[];
  /** The latest stash. */
  stash?: string;
  /** What a rebase or a merge that is under way has stashed. It is in no list. */
  autostash?: string;
  worktrees: Worktree[];
  /** The short name of the branch that a remote calls its default. */
  defaultName?: string;
}

const AUTOSTASHES = ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'];

const withoutRemote = (ref: string): string => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');

/** `ownFolder` is the git folder of the worktree that `cwd` is in. */
export async function readRefs(cwd: string, ownFolder: string): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(*objectname) %(symref)';
  const [listed, checkouts] = await Promise.all([
    readGit(cwd, ['for-each-ref', format, 'refs/heads', 'refs/remotes', 'refs/tags', 'refs/stash']),
    readGit(cwd, ['worktree', 'list', '--porcelain']),
  ]);
  const autostash = AUTOSTASHES.map((name) => readRegularFile(join(ownFolder, name), 100)?.toString().trim()).find(
    Boolean,
  );
  const refs: Refs = { branches: [], tags: [], worktrees: [], autostash };
  for (const [ref = '', tip = '', peeled, target] of listed.split('\n').map((line) => line.split(' '))) {
    if (target) refs.defaultName ??= withoutRemote(target);
    else if (ref === 'refs/stash') refs.stash = tip;
    else if (ref.startsWith('refs/tags/')) refs.tags.push(peeled || tip);
    else if (ref) refs.branches.push({ name: ref.replace(/^refs\/\w+\//, ''), shortName: withoutRemote(ref), tip });
  }
  for (const entry of checkouts.split('\n\n')) {
    const path = /^worktree (.*)/.exec(entry)?.[1];
    if (path === undefined || /^bare$/m.test(entry) || !fs.existsSync(path)) continue;
    const [head, branch] = [/^HEAD (?!0+$)(\w+)$/m.exec(entry)?.[1], /^branch refs\/heads\/(.*)/m.exec(entry)?.[1]];
    refs.worktrees.push({ path: fs.realpathSync(path), head, branch });
  }
  return refs;
}

function foldersIn(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
  } catch {
    return [];
  }
}

const withSubfolders = (folder: string): string[] => [folder, ...foldersIn(folder).flatMap(withSubfolders)];

/** Git replaces a ref by a rename, so one of these folders changes whenever a ref, a HEAD or a worktree does. */
export const refFolders = (gitFolder: string): string[] => [
  gitFolder,
  ...['refs', 'reftable'].flatMap((name) => withSubfolders(join(gitFolder, name))),
  join(gitFolder, 'worktrees'),
  ...foldersIn(join(gitFolder, 'worktrees')),
];

export interface BranchLog {
  /** The commits that were made on it, or remade by a rebase of it. */
  made: Set<string>;
  /** It was begun here, and not checked out from a remote, so `made` is all that was made on it. */
  isWhole: boolean;
}

/** What a local branch's reflog says. */
export function readBranchLog(gitFolder: string, branch: string, commits: ReadonlyMap<string, Commit>): BranchLog {
  const log = readIfThere(join(gitFolder, 'logs/refs/heads', branch)) ?? '';
  const made = Array.from(log.matchAll(/^\w+ (\w+) .*\t(?:commit|cherry-pick|revert|am)\b/gm), ([, hash = '']) => hash);
  const rebased = [...log.matchAll(/^\w+ (\w+) .*\t.*\(finish\): \S+ onto (\w+)$/gm)].flatMap(
    ([, tip = '', onto = '']) => {
      const base = commits.get(onto)?.order ?? Infinity;
      return ancestorsOf(commits, [tip], (hash) => (commits.get(hash)?.order ?? base) <= base);
    },
  );
  const origin = /^.*\tbranch: Created from (.*)/.exec(log)?.[1];
  return {
    made: new Set([...made, ...rebased.map(({ hash }) => hash)]),
    isWhole: origin !== undefined && !origin.endsWith(`/${branch}`),
  };
}
