import { envWithout, runSubprocess, type SubprocessResult } from '../../util/subprocess.js';
import { MINUTE } from '../../util/time.js';

export const GIT_TIMEOUT = 2 * MINUTE;

/** With these git takes no lock, starts no monitor and fetches nothing. */
export const SAFE_GIT = [
  '--no-optional-locks',
  ...['core.fsmonitor=false', 'protocol.allow=never', 'log.showSignature=false'].flatMap((setting) => ['-c', setting]),
];

/** A hook that runs the audit has GIT_DIR set to its own repository. */
export const gitEnv = (): NodeJS.ProcessEnv => ({
  ...envWithout(/^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|FLUSH)$/),
  GIT_NO_LAZY_FETCH: '1',
  GIT_TERMINAL_PROMPT: '0',
});

const start = (
  cwd: string,
  args: readonly string[],
  input: string,
  env?: NodeJS.ProcessEnv,
): Promise<SubprocessResult> =>
  runSubprocess(['git', ...SAFE_GIT, ...args], {
    cwd,
    env: { ...gitEnv(), ...env },
    input,
    maxOutput: 500 * 1024 * 1024,
    timeout: GIT_TIMEOUT,
  });

const succeeded = (result: SubprocessResult): boolean => result.ended === 'exited' && result.code === 0;

/** The output of a command that only reads, or nothing if git is missing or fails. */
export async function runGit(cwd: string, args: readonly string[], input = ''): Promise<Buffer | undefined> {
  const result = await start(cwd, args, input);
  return succeeded(result) ? result.stdout : undefined;
}

export class GitError extends Error {
  constructor(
    message: string,
    /** There is no git program, which is no fault of the repository's. */
    readonly isNotInstalled = false,
  ) {
    super(message);
  }
}

/** The same as text. It throws a `GitError` that says why git failed. */
export async function readGit(
  cwd: string,
  args: readonly string[],
  input = '',
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const result = await start(cwd, args, input, env);
  if (succeeded(result)) return result.stdout.toString();
  const complaint = /^(?:fatal|error): (.*)/m.exec(result.stderr.toString())?.[1];
  throw new GitError(
    complaint ?? `git ${result.ended.replaceAll('-', ' ')}`,
    result.ended === 'not-started' && result.cause === 'ENOENT',
  );
}
