import { placeFrom } from '../../cli/options.js';
import { Refusal } from '../../util/errors.js';
import { decode, NOT_TEXT } from '../../util/file-contents.js';
import { LARGEST_ANSWER } from '../council/council.js';

export interface StudioOptions {
  root?: string;
  json?: boolean;
}

export const rootOf = ({ root }: StudioOptions, dir?: string): string =>
  placeFrom({ root: root ?? dir ?? '.' }, dir).root;

/** Aborts on SIGINT, SIGTERM or SIGHUP, and when a program that forked the studio has gone. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => stopping.abort());
  if (process.send && !process.connected) stopping.abort();
  process.channel?.unref();
  return stopping.signal;
}

/** The argument if there is one, and otherwise all of standard input. */
export async function textFrom(argument: string | undefined, what: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (argument === undefined && process.stdin.isTTY) process.stderr.write(`Paste the ${what}, then press Ctrl-D.\n`);
  for await (const chunk of argument === undefined ? (process.stdin as AsyncIterable<Buffer>) : []) {
    if ((size += chunk.length) > LARGEST_ANSWER) throw new Refusal(`The ${what} is over the limit of 16 MiB.`);
    chunks.push(chunk);
  }
  const text = argument ?? decode(Buffer.concat(chunks));
  if (text === undefined) throw new Refusal(`The ${what} cannot be read: ${NOT_TEXT}.`);
  if (text.trim() === '') throw new Refusal(`The ${what} is empty. Give it as an argument or on standard input.`);
  return text;
}
