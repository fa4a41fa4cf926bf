import { isatty } from 'node:tty';
import { commandTemplateHere } from '../app/command-template.js';
import type { Printable } from '../app/context.js';
import { sanitize, type Block } from '../report/blocks.js';
import { completedMessage, withCommands, type CommandTemplate } from '../report/commands.js';
import { toTerminal } from '../report/terminal.js';
import { SECOND } from '../util/time.js';
import { formatNumber } from '../util/words.js';
import type { Progress } from '../util/yield.js';
import { teamNamed } from './team-named.js';

const { env, stdout, stderr } = process;

export const commandTemplate = (): CommandTemplate => commandTemplateHere(teamNamed.root, teamNamed.home);

export function print(blocks: readonly Block[]): void {
  const width = Number(env.COLUMNS) || (stdout.isTTY ? stdout.columns : 0) || Infinity;
  const isForced = Boolean(env.FORCE_COLOR) && env.FORCE_COLOR !== '0';
  // In a pipe `isTTY` is undefined, whatever its type says, and picocolors takes that as leave to decide for itself.
  const isTerminal = isatty(stdout.fd) && env.TERM !== 'dumb';
  stdout.write(
    toTerminal(withCommands(blocks, commandTemplate), { width, colour: !env.NO_COLOR && (isForced || isTerminal) }),
  );
}

/** JSON escapes the first range of control characters itself, but not the second, which terminals also obey. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, undefined, stdout.isTTY ? 2 : undefined).replace(
    /[\x7f-\x9f]/g,
    (char) => `\\u00${char.charCodeAt(0).toString(16)}`,
  );

export function printJson(value: unknown): void {
  stdout.write(`${toJson(value)}\n`);
}

export const withCommandsHere = (message: string): string => completedMessage(message, commandTemplate);

export function warn(message: string): void {
  stderr.write(`a7sus4: ${sanitize(withCommandsHere(message))}\n`);
}

/** Shows on stderr how far `work` has got, once it has taken long enough for someone to wonder. */
export async function withProgress<Result>(work: (progress: Progress) => Promise<Result>): Promise<Result> {
  const CLEAR = '\r\x1b[K';
  let nextAt = performance.now() + (stderr.isTTY ? SECOND : 5 * SECOND);
  let lines = 0;
  try {
    return await work((stage, done, total) => {
      if (performance.now() < nextAt) return;
      const line = `${stage === 'reading' ? 'Reading files' : 'Judging units'}: ${formatNumber(done)} of ${formatNumber(total)}`;
      stderr.write(stderr.isTTY ? CLEAR + line : `${line}\n`);
      nextAt = performance.now() + (stderr.isTTY ? 100 : 5 * SECOND);
      lines++;
    });
  } finally {
    if (lines > 0 && stderr.isTTY) stderr.write(CLEAR);
  }
}

export function printResult({ json, blocks }: Printable, options: { json?: boolean }): void {
  if (options.json) printJson(json);
  else print(blocks);
}
