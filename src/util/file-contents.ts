import { hash } from 'node:crypto';
import fs from 'node:fs';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The text with LF line ends, or nothing if the bytes are not text. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    if (bytes.includes(0)) return undefined;
    const text = utf8.decode(bytes);
    return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  } catch {
    return undefined;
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
