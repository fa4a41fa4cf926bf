// The auditor hashes a file's bytes as a SHA-1 blob. Git's id for the same file differs in a SHA-256 repository, and
// where git converts line ends.
import { createHash } from 'node:crypto';

const SHA1_LENGTH = 40;

const blobId = (bytes: Uint8Array, algorithm = 'sha1'): string =>
  createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

const withLineEnds = (bytes: Buffer, end: string): Buffer =>
  Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, end), 'latin1');

/** Whether a file with these bytes is a checkout of this blob. */
export function isCheckoutOf(blob: string, bytes: Buffer): boolean {
  const algorithm = blob.length === SHA1_LENGTH ? 'sha1' : 'sha256';
  return (
    blobId(bytes, algorithm) === blob ||
    (bytes.includes('\r\n') && blobId(withLineEnds(bytes, '\n'), algorithm) === blob)
  );
}

/** The hashes that the auditor may give these bytes, whichever line ends git checks them out with. */
export const hashesOfCheckouts = (bytes: Buffer): string[] =>
  [bytes, withLineEnds(bytes, '\n'), withLineEnds(bytes, '\r\n')].map((form) => blobId(form));

export const isEmptyBlob = (blob: string): boolean => isCheckoutOf(blob, Buffer.alloc(0));
