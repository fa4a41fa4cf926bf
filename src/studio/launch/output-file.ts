import fs from 'node:fs';
import { readBefore } from '../../util/files.js';

const MIB = 2 ** 20;
/** As long as the longest answer that the council takes, so that a trimmed answer is never taken for a whole one. */
const HEAD = 16 * MIB;
/** The end of the output, where a CLI prints its result. */
export const TAIL = MIB;
const TRIM_ABOVE = 20 * MIB;

/**
 * A file for an agent's output, whose middle is cut out when it grows too large. The agent writes to it directly: a
 * pipe from Node is a socket, on which a script's `> /dev/stderr` fails, and it would break if the runner were killed.
 */
export class OutputFile {
  readonly descriptor: number;

  constructor(private readonly path: string) {
    this.descriptor = fs.openSync(path, 'a');
  }

  get isTooLarge(): boolean {
    const { size, nlink } = fs.fstatSync(this.descriptor);
    return size > TRIM_ABOVE && nlink > 0;
  }

  /** Nothing may be writing meanwhile, or its last words could be cut out. */
  trim(): void {
    const tail = readBefore(this.path, fs.fstatSync(this.descriptor).size, TAIL);
    fs.ftruncateSync(this.descriptor, HEAD);
    fs.writeSync(this.descriptor, Buffer.concat([Buffer.from('\n[The studio left out some output here.]\n'), tail]));
  }
}
