import { fork, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Place } from '../config/places.js';
import { Refusal } from '../util/errors.js';
import { packagePath } from '../util/package.js';
import { openSqlite } from '../util/sqlite.js';
import { isLocked } from '../store/lock.js';
import { beginRound, isSample } from './folder.js';
import { leadRound, type RoundResults } from './lead.js';

const KILL_AFTER = 5000;

/** Runs one round with the monitor and the studio as processes of their own, and ends both, however the round ends. */
export async function runRound(
  place: Place,
  log: (who: string, line: string) => void,
  interrupted: AbortSignal,
): Promise<RoundResults> {
  // Without the SQLite addon, this reports the cause once, before two child processes do.
  openSqlite(':memory:').close();
  if (isSample(place.home) && isLocked(place))
    throw new Refusal(`The sample team is already running in ${place.home}. Stop it, or give another folder.`);
  const round = beginRound(place);
  const childEnded = new AbortController();
  const running: { child: ChildProcess; ended: Promise<unknown> }[] = [];

  function start(who: string, script: string, args: string[]): void {
    const child = fork(packagePath(script), args, { silent: true, env: { ...process.env, A7_ROOT: undefined } });
    for (const input of [child.stdout, child.stderr])
      if (input) createInterface({ input }).on('line', (line) => log(who, line));
    const ended = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
    void ended.then(() =>
      childEnded.abort(
        new Refusal(`The sample's ${who} process ended early. Run \`a7sus4 doctor\` to look for the cause.`),
      ),
    );
    running.push({ child, ended });
  }

  const signal = AbortSignal.any([interrupted, childEnded.signal]);
  try {
    // A supervised monitor stops when its parent dies, as a forked studio does, so even SIGKILL leaves nothing behind.
    start('a7sus4', 'dist/bin/a7sus4.cjs', [
      'watch',
      place.root,
      '--home',
      place.home,
      '--supervised',
      '--log',
      'text',
    ]);
    start('studio', 'dist/studio/main.js', ['run', place.root]);
    return await leadRound(place, round, (line) => log('lead', line), signal);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    for (const { child } of running) child.kill('SIGTERM');
    const timer = setTimeout(() => running.forEach(({ child }) => child.kill('SIGKILL')), KILL_AFTER);
    await Promise.all(running.map(({ ended }) => ended));
    clearTimeout(timer);
  }
}
