// Node reads a name that is not UTF-8, such as one in Latin-1, with U+FFFD for each stray byte, and no file has that name.
import fs from 'node:fs';
import { sep } from 'node:path';
import { groupBy } from '../util/collections.js';

const REPLACEMENT = '\ufffd';

/** Finds the bytes behind names that did not decode. */
export class RawNames {
  readonly #folders = new Map<string, ReadonlyMap<string, Buffer[]>>();

  clear(): void {
    this.#folders.clear();
  }

  /** An absolute path as the file system has it. It throws if a folder cannot be listed, or a name fits several files. */
  of(absolute: string): string | Buffer {
    if (!absolute.includes(REPLACEMENT)) return absolute;
    const cut = absolute.lastIndexOf(sep) + 1;
    const [folder, name] = [absolute.slice(0, cut - 1), absolute.slice(cut)];
    const rawFolder = Buffer.concat([Buffer.from(this.of(folder)), Buffer.from(sep)]);
    const [raw, ...others] = (name.includes(REPLACEMENT) && this.#namesIn(folder, rawFolder).get(name)) || [];
    if (others.length > 0)
      throw new Error(`${others.length + 1} names that are not UTF-8 read as "${name}", so they have to be renamed`);
    return Buffer.concat([rawFolder, raw ?? Buffer.from(name)]);
  }

  #namesIn(folder: string, rawFolder: Buffer): ReadonlyMap<string, Buffer[]> {
    let names = this.#folders.get(folder);
    if (!names) this.#folders.set(folder, (names = groupBy(fs.readdirSync(rawFolder, 'buffer'), String)));
    return names;
  }
}
