import fs from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import { flagValue, type CommandLine } from '../command-line.js';
import { realPath, statIfAllowed } from '../../../workspace/paths.js';

export type Environment = Record<string, string | undefined>;

/** Resolves a word of a command against the root. Undefined if it needs a shell to expand it. */
function pathOf(word: string, root: string): string | undefined {
  const expanded = word.replace(/^\$\{?((CLAUDE|GEMINI)_PROJECT_DIR|PWD)\}?/, () => root);
  return /[$`]|^~/.test(expanded) ? undefined : resolve(root, expanded);
}

const isRunnable = (file: string): boolean => statIfAllowed(file, fs.constants.X_OK)?.isFile() ?? false;

/** The program and script of the last command on a line, without variables, flags and `exec`. */
export function programWords({ before }: CommandLine): string[] {
  const last = before.slice(before.findLastIndex((word) => /(&&|;|\|)$/.test(word)) + 1);
  return last.filter((word) => !/^(\w+=|exec$|env$|-)/.test(word));
}

export const isThroughNpx = (call: CommandLine): boolean => basename(programWords(call)[0] ?? '') === 'npx';

/** The reason, if any, why a command could not start. It is not run, because it comes from the team's files. */
export function whyNotRunnable(call: CommandLine, root: string, env: Environment): string | undefined {
  if (call.before.includes('cd') || call.before.some((word) => word.startsWith('PATH='))) return undefined;
  const [program = '', ...rest] = programWords(call);
  const script = rest.findLast((word) => /\.c?js$/.test(word));
  const [programPath, scriptPath] = [pathOf(program, root), script && pathOf(script, root)];
  if (scriptPath && !fs.existsSync(scriptPath)) return `${scriptPath} is not there`;
  if (programPath === undefined) return undefined;
  if (program.includes('/'))
    return isRunnable(programPath) ? undefined : `${programPath} is not there, or not runnable`;
  // npx and npm scripts put node_modules on this process's PATH, but not on an agent's or a runner's.
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => !/node_modules/.test(folder));
  const isFound = folders.some((folder) => isRunnable(resolve(root, folder, program)));
  return isFound ? undefined : `${program} is not on the PATH`;
}

/** The folder that a command gives as `--home`, if it can be resolved without a shell. */
export function homeFlag(call: CommandLine, root: string): string | undefined {
  const given = flagValue(call, '--home');
  const home = given === undefined ? undefined : pathOf(given, root);
  return home && realPath(home);
}
