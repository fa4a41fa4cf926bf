import fs from 'node:fs';
import { Database } from '../../dist/store/database.js';

export class Crash extends Error {}

/**
 * Runs `work` with every write to a file or to the store passing through `onWrite`, which returns true to crash there.
 * After a crash nothing more gets through, so no clean-up can run: to the files it is a `kill -9`. `onList` is called
 * before each folder is listed, so that agents can act in the middle of a look.
 */
export async function withTripwire({ onWrite, onList, tear }, work) {
  let [hasCrashed, isInside] = [false, false];
  const restorers = [];
  const wrap = (owner, name, before) => {
    const real = owner[name];
    restorers.push(() => (owner[name] = real));
    owner[name] = function (...args) {
      if (isInside) return real.apply(this, args);
      isInside = true;
      try {
        before(args, real);
        return real.apply(this, args);
      } finally {
        isInside = false;
      }
    };
  };
  const gate = (file, lastGasp) => {
    if (!hasCrashed && onWrite(file)) {
      hasCrashed = true;
      lastGasp?.();
    }
    if (hasCrashed) throw new Crash();
  };
  for (const name of ['writeFileSync', 'appendFileSync']) {
    wrap(fs, name, ([file, content, options], real) =>
      gate(file, () => real(file, Buffer.from(content).subarray(0, tear(Buffer.byteLength(content))), options)),
    );
  }
  wrap(fs, 'renameSync', ([, to]) => gate(to));
  wrap(fs, 'rmSync', ([file]) => gate(file));
  wrap(Database.prototype, 'run', () => gate());
  wrap(fs, 'readdirSync', onList);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
  } finally {
    for (const restore of restorers) restore();
  }
  return { hasCrashed };
}
