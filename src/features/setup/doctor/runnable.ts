import fs from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import { flagValue, type CommandLine } from '../agent-clis.js';

export type Environment = Record<string, string | undefined>;

/** The path that a word names from the root, unless only a shell could tell. */
function pathOf(word: string, root: string): string | undefined {
  const expanded = word.replace(/^\$\{?((CLAUDE|GEMINI)_PROJECT_DIR|PWD)\}?/, () => root);
  return /[$`]|^~/.test(expanded) ? undefined : resolve(root, expanded);
}

function isRunnable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The words of a call that name programs: those of its last command, less variables and `exec`. */
export function programWords({ before }: CommandLine): string[] {
  const last = before.slice(before.findLastIndex((word) => /(&&|;|\|)$/.test(word)) + 1);
  return last.filter((word) => !/^(\w+=|exec$|env$|-)/.test(word));
}

export const isThroughNpx = (call: CommandLine): boolean => basename(programWords(call)[0] ?? '') === 'npx';

/** Why a call could not start. Nothing is run to find out, since the command is the team's text. */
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

/** The home that a call gives with `--home`, if it gives one that can be known. */
export function homeFlag(call: CommandLine, root: string): string | undefined {
  const given = flagValue(call, '--home');
  const home = given === undefined ? undefined : pathOf(given, root);
  return home !== undefined && fs.existsSync(home) ? fs.realpathSync(home) : home;
}
