import { spawn } from 'node:child_process';
import { codeOf } from './errors.js';
import { killTree, newTreeVariable, signalProcess } from './process-tree.js';

export interface SubprocessOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** In milliseconds. */
  timeout: number;
  signal?: AbortSignal;
  /**
   * The most bytes to keep of each output stream. Without it, output is discarded and the program's background
   * processes may outlive it. With it, its group is killed when it exits, as are all its descendants if one of them
   * still holds its pipes open.
   */
  maxOutput?: number;
  /** Whether too much standard output kills the program (the default). Standard error always keeps its tail. */
  onOverflow?: 'kill' | 'keep-tail';
}

type Exit =
  /** `code` is the exit status, or the name of the signal that ended the program. */
  | { ended: 'exited'; code: number | string }
  /** `cause` is an error code, such as ENOENT. */
  | { ended: 'not-started'; cause: string }
  | { ended: 'timed-out' | 'aborted' | 'too-much-output' };

/** How a program ended, and what it had printed by then. */
export type SubprocessResult = Exit & { stdout: Buffer; stderr: Buffer };

const HAS_PROCESS_GROUPS = process.platform !== 'win32';
/** How long the pipes may stay open after an exit. Looking for descendants costs too much to do after every one. */
const CLOSE_WITHIN_MS = 200;

/** Keeps the last `limit` bytes of a stream. */
class Tail {
  readonly #chunks: Buffer[] = [];
  #size = 0;

  constructor(private readonly limit: number) {}

  /** Returns whether the stream has now gone over the limit. */
  add(chunk: Buffer): boolean {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    const isOver = this.#size > this.limit;
    while (this.#size - (this.#chunks[0]?.length ?? 0) > this.limit) this.#size -= this.#chunks.shift()?.length ?? 0;
    return isOver;
  }

  bytes(): Buffer {
    return Buffer.concat(this.#chunks).subarray(Math.max(0, this.#size - this.limit));
  }
}

/**
 * Runs a program with no shell, in its own process group. A time-out, an abort or too much output kills it and all
 * its descendants. The promise never rejects.
 */
export function runSubprocess(
  [program = '', ...args]: readonly string[],
  { cwd, env, input, timeout, signal, maxOutput, onOverflow = 'kill' }: SubprocessOptions,
): Promise<SubprocessResult> {
  const [stdout, stderr] = [new Tail(maxOutput ?? 0), new Tail(maxOutput ?? 0)];
  const notStarted = (error: unknown): Exit => ({ ended: 'not-started', cause: codeOf(error) ?? 'error' });
  if (signal?.aborted) return Promise.resolve({ ended: 'aborted', stdout: stdout.bytes(), stderr: stderr.bytes() });
  return new Promise<Exit>((resolve) => {
    const output = maxOutput === undefined ? 'ignore' : 'pipe';
    const variable = newTreeVariable();
    const child = spawn(program, args, {
      cwd,
      env: { ...(env ?? process.env), [variable]: '1' },
      detached: HAS_PROCESS_GROUPS,
      stdio: ['pipe', output, output],
    });
    let root = child.pid;
    let closeTimer: NodeJS.Timeout | undefined;
    let isFinished = false;
    const finish = (exit: Exit): void => {
      if (isFinished) return;
      isFinished = true;
      clearTimeout(timer);
      clearTimeout(closeTimer);
      signal?.removeEventListener('abort', abort);
      if (exit.ended !== 'exited' && child.pid !== undefined) killTree({ variable, root });
      child.stdout?.destroy();
      child.stderr?.destroy();
      resolve(exit);
    };
    const abort = (): void => finish({ ended: 'aborted' });
    const timer = setTimeout(() => finish({ ended: 'timed-out' }), timeout);
    signal?.addEventListener('abort', abort);

    child.on('error', (error) => finish(notStarted(error)));
    child.on('exit', () => {
      root = undefined;
      if (isFinished || output === 'ignore' || child.pid === undefined) return;
      if (HAS_PROCESS_GROUPS) signalProcess(-child.pid, 'SIGKILL');
      closeTimer = setTimeout(() => killTree({ variable }), CLOSE_WITHIN_MS);
    });
    child.on('close', (code, killedBy) => finish({ ended: 'exited', code: code ?? killedBy ?? '' }));
    child.stdout?.on('data', (chunk: Buffer) => {
      if (stdout.add(chunk) && onOverflow === 'kill') finish({ ended: 'too-much-output' });
    });
    child.stderr?.on('data', (chunk: Buffer) => stderr.add(chunk));
    // A program may exit without reading its input.
    child.stdin?.on('error', () => undefined).end(input);
  })
    .catch(notStarted)
    .then((exit) => ({ ...exit, stdout: stdout.bytes(), stderr: stderr.bytes() }));
}

/** This process's environment, without the variables whose names match. */
export const envWithout = (names: RegExp): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !names.test(name)));
