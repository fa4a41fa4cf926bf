import { spawn } from 'node:child_process';
import { codeOf } from '../../util/errors.js';

const MOST_OUTPUT = 1024 * 1024;
const MOST_COMPLAINT = 4096;

/** How the command ended, and what it printed. */
export type Ending =
  | { kind: 'exited'; code: number | string; stdout: string; stderr: string }
  | { kind: 'unstarted'; cause: string }
  | { kind: 'timed-out' | 'flooded' | 'cancelled' };

interface Limits {
  cwd: string;
  timeout: number;
  signal?: AbortSignal;
}

/** Runs the user's command, with no shell. Whatever it starts ends with it. */
export function ask([program = '', ...args]: readonly string[], input: string, limits: Limits): Promise<Ending> {
  const { cwd, timeout, signal } = limits;
  // With these set, the adviser's own stop hook would be taken for an audited agent's claim.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^A7_(UNIT|AGENT)$/.test(name)));
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32' });
    const chunks: Buffer[] = [];
    let [size, stderr, isKilled] = [0, '', false];

    const killAll = (): void => {
      if (isKilled || child.pid === undefined) return;
      isKilled = true;
      try {
        process.kill(-child.pid, 'SIGKILL');
      } catch {
        child.kill('SIGKILL');
      }
    };
    const end = (ending: Ending): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      killAll();
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(ending);
    };
    const cancel = (): void => end({ kind: 'cancelled' });
    const timer = setTimeout(() => end({ kind: 'timed-out' }), timeout);
    signal?.addEventListener('abort', cancel);

    child.on('error', (error) => end({ kind: 'unstarted', cause: codeOf(error) ?? error.name }));
    // A process left in the background would hold the pipes open.
    child.on('exit', killAll);
    child.on('close', (code, killedBy) =>
      end({ kind: 'exited', code: code ?? killedBy ?? '', stdout: Buffer.concat(chunks).toString(), stderr }),
    );
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MOST_OUTPUT) end({ kind: 'flooded' });
      else chunks.push(chunk);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-MOST_COMPLAINT)));
    child.stdin.on('error', () => undefined).end(input);
  });
}
