import { hash } from 'node:crypto';
import fs from 'node:fs';
import { withLf } from './words.js';
import { causeOf } from './errors.js';

export const MIB = 1024 * 1024;
export const OVER_ONE_MIB = 'it is over the limit of 1 MiB';
export const NOT_TEXT = 'it is not UTF-8 text; save it as UTF-8 rather than UTF-16 or a legacy encoding';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Decodes UTF-8 with LF line ends. Undefined if the bytes are not text. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : withLf(utf8.decode(bytes));
  } catch {
    return undefined;
  }
}

/** The text of a regular UTF-8 file of up to 1 MiB, or why it cannot be read. Links are followed. */
export function readSmallText(file: string): { text: string; cause?: undefined } | { cause: string } {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) return { cause: 'it is not a regular file' };
    if (stats.size > MIB) return { cause: OVER_ONE_MIB };
    const text = decode(fs.readFileSync(file));
    return text === undefined ? { cause: NOT_TEXT } : { text };
  } catch (error) {
    return { cause: causeOf(error) };
  }
}

/** Room before a file's bytes for the header that git hashes with them. */
const HEADER = 32;
const reused = Buffer.allocUnsafeSlow(256 * 1024);

/** The hash and text of an open file, which is read with one call if it still has the size that it was seen with. */
export function contentsOf(descriptor: number, size: number): { hash: string; text?: string } {
  let buffer = HEADER + size < reused.length ? reused : Buffer.allocUnsafe(HEADER + size + 1);
  let end = HEADER + fs.readSync(descriptor, buffer, HEADER, size + 1, null);
  if (end !== HEADER + size) {
    buffer = Buffer.concat([buffer.subarray(0, end), fs.readFileSync(descriptor)]);
    end = buffer.length;
  }
  const header = `blob ${end - HEADER}\0`;
  buffer.write(header, HEADER - header.length, 'latin1');
  return {
    hash: hash('sha1', buffer.subarray(HEADER - header.length, end)),
    text: decode(buffer.subarray(HEADER, end)),
  };
}
