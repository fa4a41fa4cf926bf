import { basename } from 'node:path';

/** The words of a simple shell command, without their quotes. Nothing is expanded. */
const splitWords = (command: string): string[] =>
  Array.from(command.matchAll(/(?:[^\s'"\\]|\\.|'[^']*'|"[^"]*")+/g), ([word]) =>
    word.replace(/\\(.)|'([^']*)'|"([^"]*)"/g, (_, ...parts: unknown[]) => parts.slice(0, 3).join('')),
  );

/** A command line that runs a7sus4. */
export interface CommandLine {
  /** The words before the subcommand: variables, `exec`, the program, its script. */
  before: string[];
  args: string[];
}

/** Splits a command at `a7sus4 SUBCOMMAND`, if it runs that. */
export function parseCommand(command: string, subcommand: string): CommandLine | undefined {
  const words = splitWords(command);
  const isProgram = (word = ''): boolean => /^a7sus4(@.*|\.cmd|\.cjs)?$/i.test(basename(word));
  const at = words.findIndex((word, index) => word === subcommand && isProgram(words[index - 1]));
  return at < 0 ? undefined : { before: words.slice(0, at), args: words.slice(at + 1) };
}

export function flagValue({ args }: CommandLine, flag: string): string | undefined {
  const joined = args.find((arg) => arg.startsWith(`${flag}=`))?.slice(flag.length + 1);
  return joined ?? (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
}
