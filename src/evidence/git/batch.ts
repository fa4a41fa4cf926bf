import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { GIT_TIMEOUT, gitEnv, SAFE_GIT } from './run.js';

const CLOSE_AFTER = 1000;

/** Reads one answer from the start of the output, or says how many bytes that takes at least. */
type Parse<Answer> = (output: Buffer) => { length: number; answer?: Answer } | number;

/** One git process that answers many questions in order. It ends when idle, and a question that kills it loses only its own answer. */
class GitBatch<Answer> {
  #child?: ChildProcessByStdio<Writable, Readable, null>;
  #waiting: { question: string; resolve: (answer?: Answer) => void }[] = [];
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly cwd: string,
    private readonly args: readonly string[],
    private readonly parse: Parse<Answer>,
  ) {}

  ask(question: string): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      this.#waiting.push({ question, resolve });
      const { stdin } = this.#child ?? this.#start();
      // The questions of one tick go in one write.
      stdin.cork();
      process.nextTick(() => stdin.uncork());
      stdin.write(question);
      if (this.#waiting.length === 1) this.#resetTimer();
    });
  }

  /** The timer keeps the program alive while an answer is awaited, and the child never does. */
  #resetTimer(): void {
    clearTimeout(this.#timer);
    const child = this.#child;
    const close = (): void => {
      this.#child = undefined;
      child?.stdin.end();
    };
    this.#timer =
      this.#waiting.length > 0
        ? setTimeout(() => child?.kill('SIGKILL'), GIT_TIMEOUT)
        : setTimeout(close, CLOSE_AFTER).unref();
  }

  #start(): ChildProcessByStdio<Writable, Readable, null> {
    const child = spawn('git', [...SAFE_GIT, ...this.args], {
      cwd: this.cwd,
      env: gitEnv(),
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.#child = child;
    child.unref();
    for (const pipe of [child.stdin, child.stdout]) if (pipe instanceof Socket) pipe.unref();
    let [chunks, size, needed] = [[] as Buffer[], 0, 1];
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size < needed) return;
      let output = Buffer.concat(chunks);
      let parsed = this.parse(output);
      for (; typeof parsed !== 'number'; parsed = this.parse(output)) {
        this.#waiting.shift()?.resolve(parsed.answer);
        output = output.subarray(parsed.length);
      }
      [chunks, size, needed] = [[output], output.length, parsed];
      this.#resetTimer();
    });
    child.stdin.on('error', () => undefined);
    child
      .on('error', () => undefined)
      .on('close', () => {
        if (this.#child !== child) return;
        this.#child = undefined;
        // A git that could not even start will answer none of them.
        for (const { resolve } of this.#waiting.splice(0, child.pid === undefined ? Infinity : 1)) resolve();
        if (this.#waiting.length > 0) this.#start().stdin.write(this.#waiting.map(({ question }) => question).join(''));
        this.#resetTimer();
      });
    return child;
  }
}

/** Reads objects by their hashes. One that the clone lacks gives nothing. */
export function objectReader(cwd: string): (hash: string) => Promise<Buffer | undefined> {
  const batch = new GitBatch<Buffer>(cwd, ['cat-file', '--batch'], (output) => {
    const start = output.indexOf('\n') + 1;
    if (start === 0) return output.length + 1;
    const size = /^\w+ \w+ (\d+)\n/.exec(output.toString('latin1', 0, start))?.[1];
    if (size === undefined) return { length: start };
    const length = start + Number(size) + 1;
    return output.length < length ? length : { length, answer: output.subarray(start, length - 1) };
  });
  return (hash) => batch.ask(`${hash}\n`);
}

/** Says whether git ignores a path. One that it cannot tell about counts as ignored. */
export function ignoreChecker(cwd: string): (path: string) => Promise<boolean> {
  const batch = new GitBatch<boolean>(
    cwd,
    ['check-ignore', '--stdin', '-z', '--verbose', '--non-matching'],
    (output) => {
      const [answer, pattern] = /^[^\0]*\0[^\0]*\0([^\0]*)\0[^\0]*\0/.exec(output.toString('latin1')) ?? [];
      return answer === undefined ? output.length + 1 : { length: answer.length, answer: /^[^!]/.test(pattern ?? '') };
    },
  );
  return async (path) => (await batch.ask(`./${path.replaceAll('\0', '')}\0`)) ?? true;
}
