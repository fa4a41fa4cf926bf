import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Runs git with none of this machine's settings, dating what it makes at `time`. Returns its output. */
export function gitAt(cwd, time, args) {
  const date = `${Math.floor(time / 1000)} +0000`;
  const settings = [
    'user.name=Test',
    'user.email=test@example.com',
    'init.defaultBranch=main',
    'maintenance.auto=false',
    'merge.directoryRenames=false',
  ];
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  }).trim();
}

/** Every file and folder in a folder, but none in a `.git`. */
export function entriesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.name === '.git' ? [] : [file, ...(entry.isDirectory() ? entriesIn(file) : [])];
  });
}

/** Git dates the files that it writes by the real clock. This moves those written in the last hour to a test's own `time`. */
export function redate(folder, time) {
  for (const file of entriesIn(folder))
    if (Math.abs(fs.lstatSync(file).mtimeMs - Date.now()) < 3_600_000)
      fs.lutimesSync(file, new Date(time), new Date(time));
}

/** Differs after any write in a git folder, even a lock that was taken and released. */
export const stampOfGitFolder = (folder) =>
  ['.', ...fs.readdirSync(folder, { recursive: true })].map(
    (name) => `${name} ${fs.lstatSync(path.join(folder, name), { bigint: true }).mtimeNs}`,
  );
