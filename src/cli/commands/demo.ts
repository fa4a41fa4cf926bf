import { fork } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { packagePath } from '../../util/package.js';

/** Runs the demo program with this command's arguments, forwards stop signals to it, and returns its exit code. */
export async function run(): Promise<number> {
  const child = fork(packagePath('dist/demo/main.js'), process.argv.slice(process.argv.indexOf('demo', 2) + 1));
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return code ?? 128 + os.constants.signals[signal];
}
