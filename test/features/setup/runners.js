import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { procs } from 'foreman/lib/procfile.js';
import { onTestFinished } from 'vitest';
import { PROJECT } from '../../support/scratch.js';

export const NF = path.join(PROJECT, 'node_modules/.bin/nf');

/** A Procfile as nf's own parser reads it. It throws where nf would discard the file. */
export const readByNf = procs;

/** A Procfile as Overmind's line pattern reads it. */
export const readByOvermind = (text) =>
  Object.fromEntries(
    text
      .split(/\r?\n/)
      .map((line) => /^([\w-]+):\s+(.+)$/.exec(line)?.slice(1))
      .filter(Boolean),
  );

/** Starts a program in a process group of its own, so that whatever it starts can be accounted for. */
export function startGroup(team, [program, ...args], env = {}) {
  const child = spawn(program, args, {
    cwd: team.root,
    detached: true,
    env: { PATH: process.env.PATH, HOME: team.outside, TMPDIR: team.outside, ...env },
  });
  child.output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (child.output += text));
  child.ended = new Promise((resolve) => child.on('close', resolve));
  child.hasSurvivors = () => isRunning(child.pid);
  onTestFinished(() => {
    if (child.hasSurvivors()) process.kill(-child.pid, 'SIGKILL');
  });
  return child;
}

export function isRunning(group) {
  try {
    process.kill(-group, 0);
  } catch {
    return false;
  }
  if (!fs.existsSync('/proc/self/stat')) return true;
  // In a container nothing may reap an orphan that has ended.
  return fs.readdirSync('/proc').some((pid) => {
    try {
      const [state, , pgid] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      return Number(pgid) === group && state !== 'Z';
    } catch {
      return false;
    }
  });
}
