import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../util/package.js';
import { newTreeVariable } from '../../util/process-tree.js';
import { SECOND } from '../../util/time.js';

/** A temporary folder, and a variable for the processes that are to end with it. */
export interface Scratch {
  folder: string;
  variable: string;
}

const prefixOf = (owner: string): string => `a7sus4-check-${owner}-`;

/** Removes what is left when the cleaner died too, as in a power cut. Nothing else may be running as `owner`. */
export async function removeLeftovers(owner: string): Promise<void> {
  for (const name of await fs.promises.readdir(os.tmpdir()))
    if (name.startsWith(prefixOf(owner)))
      await fs.promises.rm(join(os.tmpdir(), name), { recursive: true, force: true }).catch(() => undefined);
}

/** Runs `work` with a scratch folder, which another process removes, so that it goes even if this one is killed. */
export async function withScratch<Result>(owner: string, work: (scratch: Scratch) => Promise<Result>): Promise<Result> {
  const folder = fs.realpathSync(fs.mkdtempSync(join(os.tmpdir(), prefixOf(owner))));
  const variable = newTreeVariable();
  const cleaner = spawn(process.execPath, [packagePath('dist/evidence/checks/cleaner.js'), folder, variable], {
    cwd: os.tmpdir(),
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const exited = once(cleaner, 'exit').catch(() => undefined);
  try {
    return await work({ folder, variable });
  } finally {
    cleaner.stdin.destroy();
    // Removing a large copy must not hold up a verdict, or a monitor that is stopping.
    await Promise.race([exited, sleep(SECOND, undefined, { ref: false })]);
    cleaner.unref();
  }
}
