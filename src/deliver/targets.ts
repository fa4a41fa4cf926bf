import { codeOf } from '../util/errors.js';
import { runSubprocess } from '../util/subprocess.js';
import { SECOND, formatDuration } from '../util/time.js';

/** Why a target rejected a message. It never holds the webhook's address, which is a secret. */
export interface Rejection {
  cause: string;
  /** The server's Retry-After, in milliseconds. */
  retryAfter?: number;
  /** Whether the fault lies in this very message: surely, or perhaps. If neither, the target is down or busy. */
  blamesMessage?: 'surely' | 'perhaps';
}

function blameOf(status: number): Rejection['blamesMessage'] {
  if ([400, 413, 422].includes(status)) return 'surely';
  return status >= 400 && status <= 500 && status !== 408 && status !== 429 ? 'perhaps' : undefined;
}

interface SendLimits {
  timeout: number;
  signal: AbortSignal;
}

/** Runs the user's notify command with the message on standard input. */
export async function runCommand(
  command: readonly string[],
  cwd: string,
  input: string,
  limits: SendLimits,
): Promise<Rejection | undefined> {
  const result = await runSubprocess(command, { cwd, input, ...limits });
  if (result.ended === 'not-started') return { cause: `it could not be started (${result.cause})` };
  if (result.ended !== 'exited') return { cause: `it did not finish within ${formatDuration(limits.timeout)}` };
  return result.code === 0 ? undefined : { cause: `it exited with ${result.code}`, blamesMessage: 'perhaps' };
}

function retryAfterOf(header: string | null): number | undefined {
  const wait = header === null ? NaN : /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return wait >= 0 ? wait : undefined;
}

export async function post(
  address: string,
  body: string,
  type: string,
  { timeout, signal }: SendLimits,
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
      : {
          cause: `it answered ${response.status}`,
          retryAfter: retryAfterOf(response.headers.get('retry-after')),
          blamesMessage: blameOf(response.status),
        };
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
