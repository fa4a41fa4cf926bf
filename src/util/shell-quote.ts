import { Refusal } from './errors.js';

/** Quotes one argument for `sh`. */
export function shellWord(word: string): string {
  if (/[\n\r\u2028\u2029]/.test(word))
    throw new Refusal(`${JSON.stringify(word)} has a line break in it, so it fits no command line. Rename it.`);
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const shellLine = (argv: readonly string[]): string => argv.map(shellWord).join(' ');
