import fs from 'node:fs';
import { join } from 'node:path';
import { digest } from './digest.js';
import { replaceFile } from './files.js';
import { packagePath } from './package.js';
import { stampAt } from './file-stamp.js';
import { DAY } from './time.js';

const KEPT_FOR = 7 * DAY;

/** Writing an entry costs about as much as working out this many of its items again. */
export const WORTH_CACHING = 50;

export interface CacheEntry<Value> {
  read: () => Value | undefined;
  write: (value: Value) => void;
}

/** A folder of results that are slow to work out and safe to lose. One that cannot be read or written is done without. */
export class Cache {
  constructor(private readonly folder: string) {}

  /** `basis` is all that the value was worked out from and is not checked on reading, apart from the program. */
  entry<Value>(name: string, basis: unknown): CacheEntry<Value> {
    const version = digest(JSON.stringify([stampAt(packagePath('dist/bin/program.cjs')), basis]));
    const file = join(this.folder, `${name}-${version.slice(0, 16)}.json`);
    return {
      read: () => orNothing(() => JSON.parse(fs.readFileSync(file, 'utf8')) as Value),
      write: (value) =>
        orNothing(() => {
          replaceFile(file, JSON.stringify(value));
          this.#removeOld();
        }),
    };
  }

  #removeOld(): void {
    for (const name of fs.readdirSync(this.folder)) {
      const file = join(this.folder, name);
      if (fs.lstatSync(file).mtimeMs < Date.now() - KEPT_FOR) fs.rmSync(file);
    }
  }
}

function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
