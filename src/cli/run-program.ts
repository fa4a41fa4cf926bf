import { Command, CommanderError } from 'commander';
import { messageOf, Refusal } from '../util/errors.js';
import { packageInfo } from '../util/package.js';
import { sanitize } from '../report/blocks.js';

/** A command: given its options and arguments, it returns its exit code. */
export type Run = (options: never, ...args: string[]) => number | Promise<number>;

export function createProgram(name: string): Command {
  const { version, description } = packageInfo();
  return new Command(name)
    .description(description)
    .version(version)
    .configureOutput({
      outputError: (text, write) =>
        write(
          `${text
            .trim()
            .replace(/^error/, name)
            .replace(/\.$/, '')}. See ${name} --help.\n`,
        ),
    })
    .exitOverride();
}

/** Whatever goes wrong ends in one message and exit code 2. `advice` follows an error that names no fix. */
export async function runProgram(program: Command, advice: string): Promise<void> {
  // `a7sus4 audit | head` is no error.
  process.stdout.on('error', () => undefined);
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (error instanceof CommanderError) return;
    const plain = messageOf(error) + (error instanceof Refusal ? '' : advice);
    // The error may be that the current folder is gone, and then no command can be written for it.
    const message = await import('./output.js').then((output) => output.withCommandsHere(plain)).catch(() => plain);
    process.stderr.write(`${program.name()}: ${message.split('\n').map(sanitize).join('\n')}\n`);
    if (process.env.A7_DEBUG) console.error(error);
  }
}
