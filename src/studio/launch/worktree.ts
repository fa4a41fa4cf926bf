// Makes and removes a task's git worktree. The runner makes it, so that a slow checkout holds no lock of the studio's.
import fs from 'node:fs';
import { join } from 'node:path';
import { gitEnv } from '../../evidence/git/run.js';
import { runSubprocess } from '../../util/subprocess.js';
import { HOUR } from '../../util/time.js';
import type { TaskWorktree } from './records.js';

/** The runner writes this file in the launch's folder once the worktree is there. */
export const CHECKED_OUT = 'checked-out';

/** Ignored files that a tool makes again. Any other may be the agent's work. */
const REPRODUCIBLE = /^!! (.*\/)?(node_modules|\.?venv|__pycache__|\.[\w-]*cache)\//;

async function tryGit(cwd: string, ...args: string[]): Promise<{ ok: boolean; text: string }> {
  const env = { ...gitEnv(), LC_ALL: 'C' };
  const options = { cwd, env, timeout: HOUR, maxOutput: 2 ** 24, onOverflow: 'keep-tail' } as const;
  const result = await runSubprocess(['git', ...args], options);
  const [stdout, stderr] = [result.stdout.toString(), result.stderr.toString()];
  if (result.ended === 'exited' && result.code === 0) return { ok: true, text: stdout.trimEnd() };
  const complaint = /^(?:fatal: |error: |(?=CONFLICT))(.*)/m.exec(`${stderr}\n${stdout}`)?.[1];
  return { ok: false, text: complaint ?? (stderr.trim() || `git ${result.ended.replaceAll('-', ' ')}`) };
}

async function git(cwd: string, ...args: string[]): Promise<string> {
  const { ok, text } = await tryGit(cwd, ...args);
  if (!ok) throw new Error(text);
  return text;
}

const hasBranch = async (top: string, branch: string): Promise<boolean> =>
  (await tryGit(top, 'show-ref', '--verify', `refs/heads/${branch}`)).ok;

async function worktreesOf(top: string): Promise<{ path: string; branch?: string; isHalfMade: boolean }[]> {
  return (await git(top, 'worktree', 'list', '--porcelain')).split('\n\n').map((entry) => ({
    path: /^worktree (.*)/.exec(entry)?.[1] ?? '',
    branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1],
    isHalfMade: /^locked initializing$/m.test(entry),
  }));
}

/** The earlier tasks' branches that the root's checkout lacks. One that has been deleted counts as merged. */
async function startingPoints({ top, from }: TaskWorktree): Promise<string[]> {
  const points: string[] = [];
  for (const branch of from) {
    if (!(await hasBranch(top, branch))) continue;
    const { path } = (await worktreesOf(top)).find((one) => one.branch === branch && one.path !== top) ?? {};
    if (path !== undefined && fs.existsSync(path) && (await git(path, 'status', '--porcelain')) !== '')
      throw new Error(`it starts from ${branch}, whose work in ${path} is not all committed`);
    const ref = `refs/heads/${branch}`;
    if (!(await tryGit(top, 'merge-base', '--is-ancestor', ref, 'HEAD')).ok) points.push(ref);
  }
  return points;
}

/** Makes the worktree and its branch, or keeps those of an earlier launch. Throws an error that says why it cannot. */
export async function makeWorktree(worktree: TaskWorktree): Promise<void> {
  const { top, path, branch } = worktree;
  await git(top, 'check-ref-format', '--branch', branch);
  const [isOld, found] = [await hasBranch(top, branch), (await worktreesOf(top)).find((one) => one.path === path)];
  if (found) {
    // The branch is made last, so a worktree with none is one whose making was cut short.
    const isUnfinished = found.isHalfMade || (!isOld && fs.existsSync(`${path}.making`));
    if (fs.existsSync(join(path, '.git')) && !isUnfinished) return;
    await git(top, 'worktree', 'remove', '--force', '--force', path);
  }
  if (isOld) {
    await git(top, 'worktree', 'add', path, branch);
    return;
  }
  if (!(await tryGit(top, 'rev-parse', '--verify', 'HEAD')).ok) throw new Error('the repository has no commit yet');
  const [first = 'HEAD', ...others] = await startingPoints(worktree);
  fs.mkdirSync(join(path, '..'), { recursive: true });
  fs.writeFileSync(`${path}.making`, '');
  await git(top, 'worktree', 'add', '--detach', path, first);
  for (const other of others) {
    const { ok, text } = await tryGit(path, 'merge', '--no-edit', '--no-verify', '-m', 'Merge earlier work', other);
    if (ok) continue;
    await git(top, 'worktree', 'remove', '--force', path);
    fs.rmSync(`${path}.making`);
    throw new Error(`${worktree.from.join(' and ')} cannot be merged for it to start from: ${text}`);
  }
  await git(path, 'switch', '--create', branch);
  fs.rmSync(`${path}.making`);
}

/** Removes a worktree and keeps its branch, unless that would lose a file. Returns why it stays, if it does. */
export async function removeWorktree(top: string, path: string): Promise<string | undefined> {
  if (!(await tryGit(path, 'symbolic-ref', 'HEAD')).ok) return 'it is on no branch';
  const status = await tryGit(path, 'status', '--porcelain', '--ignored=matching', '--untracked-files=normal');
  if (!status.ok) return status.text;
  const kept = status.text.split('\n').find((line) => line !== '' && !REPRODUCIBLE.test(line));
  if (kept !== undefined) return `${kept.slice(3)} is not committed`;
  const removal = await tryGit(top, 'worktree', 'remove', path);
  return removal.ok ? undefined : removal.text;
}
