import { MIB } from '../../util/file-contents.js';
import { envWithout, runSubprocess, type SubprocessOptions, type SubprocessResult } from '../../util/subprocess.js';

/** Runs the user's second-context command with the prompt on standard input. */
export function ask(
  command: readonly string[],
  input: string,
  options: Pick<SubprocessOptions, 'cwd' | 'timeout' | 'signal'>,
): Promise<SubprocessResult> {
  // With these set, the command's own stop hook would be taken for an audited agent's claim.
  return runSubprocess(command, { ...options, input, env: envWithout(/^A7_(UNIT|AGENT)$/), maxOutput: MIB });
}
