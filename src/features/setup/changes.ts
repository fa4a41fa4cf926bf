import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { dirname } from 'node:path';
import type { Place } from '../../config/places.js';
import { replaceFile } from '../../util/files.js';
import { codeOf, messageOf, Refusal } from '../../util/errors.js';
import { isWithin } from './invocation.js';

const MAX_BYTES = 1024 * 1024;

export interface FileChange {
  file: string;
  /** `extend` only ever adds to what is there. `skip`: something is in the way. */
  action: 'create' | 'extend' | 'keep' | 'skip';
  purpose: string;
  text?: string;
  mode?: number;
}

/** A file's text; neither field if it is absent; or why it can be neither read nor safely added to. */
export function readText(file: string): { text?: string; obstacle?: string } {
  try {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return {};
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return { obstacle: 'it is a link to nothing' };
    if (!stats.isFile()) return { obstacle: 'it is not a regular file' };
    if (stats.size > MAX_BYTES) return { obstacle: 'it is over 1 MiB' };
    const bytes = fs.readFileSync(file);
    return isUtf8(bytes) && !bytes.includes(0) ? { text: bytes.toString() } : { obstacle: 'it is not UTF-8 text' };
  } catch (error) {
    return { obstacle: `it cannot be read (${codeOf(error) ?? messageOf(error)})` };
  }
}

/** Why nothing may be written at this path, if that is so. */
export function whyNotWritable(file: string, { root, home }: Place): string | undefined {
  let nearest = file;
  while (!fs.existsSync(nearest)) nearest = dirname(nearest);
  if (nearest !== file && !fs.statSync(nearest).isDirectory()) return `${nearest} is not a folder`;
  const isInside = (path: string): boolean => isWithin(root, path) || isWithin(home, path);
  return isInside(nearest) && !isInside(fs.realpathSync(nearest))
    ? "a link leads it out of the team's folder"
    : undefined;
}

export function applyChange({ file, action, text, mode }: FileChange): void {
  if (text === undefined) return;
  try {
    if (action === 'create') {
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, text, { flag: 'wx', mode });
    } else if (action === 'extend') {
      const real = fs.realpathSync(file);
      const permissions = fs.statSync(real).mode & 0o777;
      // A rename would get past a file's own write protection.
      fs.accessSync(real, fs.constants.W_OK);
      replaceFile(real, text, { mode: permissions });
      fs.chmodSync(real, permissions);
    }
  } catch (error) {
    throw new Refusal(
      `${file} cannot be written (${codeOf(error) ?? messageOf(error)}). Make it writable and run init again, which goes on from there.`,
    );
  }
}
