import { spawn } from 'node:child_process';
import { codeOf } from '../model/errors.js';
import { SECOND, span } from '../model/time.js';

/** Why a target did not take a message. It never holds the webhook's address, which is a secret. */
export interface Rejection {
  cause: string;
  /** How long the server asked to be left alone. */
  retryAfter?: number;
}

export interface Limits {
  timeout: number;
  signal: AbortSignal;
}

/** Runs the user's command, with no shell, and gives it the message on standard input. */
export function runCommand(
  [program = '', ...args]: readonly string[],
  cwd: string,
  input: string,
  { timeout, signal }: Limits,
): Promise<Rejection | undefined> {
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd,
      signal,
      timeout,
      killSignal: 'SIGKILL',
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    child.on('error', (error) => resolve({ cause: `it could not be started (${codeOf(error) ?? error.name})` }));
    child.on('exit', (code, killedBy) => {
      const cause = child.killed
        ? `it did not finish within ${span(timeout)}`
        : `it exited with ${code ?? killedBy ?? ''}`;
      resolve(code === 0 ? undefined : { cause });
    });
    child.stdin.on('error', () => undefined).end(input);
  });
}

function retryAfterOf(header: string | null): number | undefined {
  const wait = header === null ? NaN : /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return wait >= 0 ? wait : undefined;
}

export async function post(
  address: string,
  body: string,
  type: string,
  { timeout, signal }: Limits,
): Promise<Rejection | undefined> {
  const url = new URL(address);
  const headers = new Headers({ 'content-type': type });
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, timeout);
  signal.addEventListener('abort', abort);
  try {
    // `fetch` refuses a password in the address.
    if (url.username)
      headers.set(
        'authorization',
        `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`,
      );
    url.username = url.password = '';
    const response = await fetch(url, { method: 'POST', body, headers, redirect: 'manual', signal: stop.signal });
    await response.body?.cancel();
    return response.ok
      ? undefined
      : { cause: `it answered ${response.status}`, retryAfter: retryAfterOf(response.headers.get('retry-after')) };
  } catch (error) {
    if (stop.signal.aborted) return { cause: `it did not answer within ${span(timeout)}` };
    return {
      cause: `it could not be reached (${codeOf(error instanceof Error ? error.cause : undefined) ?? 'network error'})`,
    };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
