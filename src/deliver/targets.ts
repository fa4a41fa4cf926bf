import { spawn } from 'node:child_process';
import { codeOf } from '../util/errors.js';
import { SECOND, formatDuration } from '../util/time.js';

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

/** In a group of its own, a script that hangs is ended together with whatever it started. */
const HAS_GROUPS = process.platform !== 'win32';

const notStarted = (error: unknown): Rejection => ({ cause: `it could not be started (${codeOf(error) ?? 'error'})` });

/** Runs the user's command, with no shell, and gives it the message on standard input. */
export function runCommand(
  [program = '', ...args]: readonly string[],
  cwd: string,
  input: string,
  { timeout, signal }: Limits,
): Promise<Rejection | undefined> {
  return new Promise<Rejection | undefined>((resolve) => {
    const child = spawn(program, args, { cwd, detached: HAS_GROUPS, stdio: ['pipe', 'ignore', 'ignore'] });
    let wasCutShort = false;
    const kill = (): void => {
      wasCutShort = true;
      try {
        if (child.pid !== undefined) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    };
    const timer = setTimeout(kill, timeout);
    const end = (cause?: string): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', kill);
      resolve(cause === undefined ? undefined : { cause });
    };
    signal.addEventListener('abort', kill);
    child.on('error', (error) => end(notStarted(error).cause));
    child.on('exit', (code, killedBy) => {
      if (code === 0) end();
      else
        end(
          wasCutShort
            ? `it did not finish within ${formatDuration(timeout)}`
            : `it exited with ${code ?? killedBy ?? ''}`,
        );
    });
    child.stdin.on('error', () => undefined).end(input);
  }).catch(notStarted);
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
    if (stop.signal.aborted) return { cause: `it did not answer within ${formatDuration(timeout)}` };
    return {
      cause: `it could not be reached (${codeOf(error instanceof Error ? error.cause : undefined) ?? 'network error'})`,
    };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
