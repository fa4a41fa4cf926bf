import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { gitEnv } from '../evidence/git/run.js';
import { Refusal } from '../util/errors.js';

/** Runs git as one of the sample team, whatever the user's own settings say of signing, hooks and ignored files. */
export function git(cwd: string, author: string, ...args: string[]): string {
  const identity = ['-c', `user.name=${author}`, '-c', `user.email=${author}@example.com`];
  const env = { ...gitEnv(), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const { error, status, stdout, stderr } = spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' });
  if (error) throw new Refusal(`The sample team needs git, which cannot be started: ${error.message}. Install it.`);
  if (status !== 0) throw new Refusal(`git ${args[0] ?? ''} failed in ${cwd}: ${stderr.trim()}`);
  return stdout;
}

/** Commits these files, if any of them has changed. */
export function commit(cwd: string, author: string, message: string, paths: string[]): void {
  git(cwd, author, 'add', '--force', '--', ...paths);
  if (git(cwd, author, 'diff', '--cached', '--name-only') !== '') git(cwd, author, 'commit', '--message', message);
}
