// Runs one launch: `node runner.js ORDER FOLDER`. It leads its own process group and outlives the studio, so the
// time-out is enforced and the end is recorded even if the studio dies. It imports little, so that it starts quickly.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { readIfThere, replaceFile } from '../../util/files.js';
import { codeOf, messageOf } from '../../util/errors.js';
import { lockFile } from '../../util/lock.js';
import { killTree, newTreeVariable, signalTree, type ProcessTree } from '../../util/process-tree.js';
import { OutputFile } from './output-file.js';
import type { LaunchExit, Order } from './records.js';
import { CHECKED_OUT, makeWorktree } from './worktree.js';

/** Longer than the studio holds the lock to test it. */
const LOCK_TIMEOUT_MS = 500;
const POLL_MS = 100;
const KILL_AFTER_MS = 2000;

const [orderFile = '', folder = ''] = process.argv.slice(2);
const inFolder = (name: string): string => join(folder, name);

async function runAgent(order: Order): Promise<void> {
  const { command, cwd, env, timeoutMs, treeVariable, worktree } = order;
  const [program = '', ...args] = command;
  const tree: ProcessTree = { variable: treeVariable ?? newTreeVariable(), root: process.pid };
  const outputs: OutputFile[] = [];
  const trimOutputs = (): void => {
    const large = outputs.filter(({ isTooLarge }) => isTooLarge);
    if (large.length === 0) return;
    signalTree(tree, 'SIGSTOP');
    try {
      for (const output of large) output.trim();
    } finally {
      signalTree(tree, 'SIGCONT');
    }
  };
  const finish = (exit: Omit<LaunchExit, 'at'>): void => {
    try {
      // Kill what the agent left running, or it could still be working when the task is launched again.
      killTree(tree);
      trimOutputs();
      replaceFile(inFolder('exit.json'), `${JSON.stringify({ ...exit, at: new Date() }, undefined, 2)}\n`);
    } finally {
      process.kill(-process.pid, 'SIGKILL');
    }
  };
  let stopReason: LaunchExit['how'] | undefined;
  const stop = (how: LaunchExit['how']): void => {
    if (stopReason) return;
    stopReason = how;
    signalTree(tree, 'SIGTERM');
    setTimeout(() => finish({ how }), KILL_AFTER_MS);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop('stopped'));
  setTimeout(() => stop('timed-out'), timeoutMs);
  // With its folder deleted, nothing could find this launch again.
  const isToStop = (): boolean => fs.existsSync(inFolder('stop')) || !fs.existsSync(inFolder('pid'));
  setInterval(() => isToStop() && stop('stopped'), POLL_MS);
  setInterval(trimOutputs, POLL_MS);

  // Once `pid` exists no other runner starts the agent, and its process group is recorded.
  replaceFile(inFolder('pid'), `${process.pid}\n`);
  if (worktree && !isToStop()) {
    try {
      await makeWorktree(worktree);
      // The role's folder may hold nothing that is committed.
      fs.mkdirSync(cwd, { recursive: true });
      fs.writeFileSync(inFolder(CHECKED_OUT), '');
    } catch (error) {
      finish({ how: stopReason ?? 'no-worktree', error: messageOf(error) });
      return;
    }
  }
  if (stopReason ?? isToStop()) {
    finish({ how: stopReason ?? 'stopped' });
    return;
  }
  const unstartable = (error: unknown): void =>
    finish({ how: 'not-started', error: codeOf(error) ?? messageOf(error) });
  try {
    outputs.push(new OutputFile(inFolder('stdout')), new OutputFile(inFolder('stderr')));
    const stdio = [fs.openSync(inFolder('prompt.md'), 'r'), ...outputs.map(({ descriptor }) => descriptor)];
    spawn(program, args, { cwd, env: { ...process.env, ...env, [tree.variable]: '1', PWD: cwd }, stdio })
      .on('error', unstartable)
      .on('exit', (code, signal) => finish({ how: stopReason ?? 'exited', code, signal }));
  } catch (error) {
    unstartable(error);
  }
}

const release = lockFile(inFolder('lock'), LOCK_TIMEOUT_MS)?.release;
if (release) {
  // This reference keeps the lock from being garbage-collected.
  process.on('exit', release);
  const order = fs.existsSync(inFolder('pid')) ? undefined : readIfThere(orderFile);
  if (order !== undefined) await runAgent(JSON.parse(order) as Order);
}
