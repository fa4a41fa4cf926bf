import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { dirname } from 'node:path';
import type { Place } from '../../config/places.js';
import { MIB } from '../../util/file-contents.js';
import { lstatIfThere, replaceFile, statIfThere } from '../../util/files.js';
import { codeOf, messageOf, Refusal } from '../../util/errors.js';
import { isWithin } from '../../workspace/disk.js';
import { nearestExisting } from '../../workspace/paths.js';

export interface FileChange {
  file: string;
  /** `extend` only adds to the existing text. `skip`: the file cannot be read or written safely. */
  action: 'create' | 'extend' | 'keep' | 'skip';
  purpose: string;
  text?: string;
  mode?: number;
}

/** A file's text, or the reason why it cannot be edited safely. A file that does not exist has neither. */
export function readText(file: string): { text?: string; problem?: string } {
  try {
    if (!lstatIfThere(file)) return {};
    const stats = statIfThere(file);
    if (!stats) return { problem: 'it is a link to nothing' };
    if (!stats.isFile()) return { problem: 'it is not a regular file' };
    if (stats.size > MIB) return { problem: 'it is over 1 MiB' };
    const bytes = fs.readFileSync(file);
    return isUtf8(bytes) && !bytes.includes(0) ? { text: bytes.toString() } : { problem: 'it is not UTF-8 text' };
  } catch (error) {
    return { problem: `opening it fails with ${codeOf(error) ?? messageOf(error)}` };
  }
}

/** The reason, if any, why this path must not be written. */
export function whyNotWritable(file: string, { root, home }: Place): string | undefined {
  const nearest = nearestExisting(file);
  if (nearest !== file && !fs.statSync(nearest).isDirectory()) return `${nearest} is not a folder`;
  const isInside = (path: string): boolean => isWithin(root, path) || isWithin(home, path);
  return isInside(nearest) && !isInside(fs.realpathSync(nearest))
    ? "a link points outside the team's folder"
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
      // Replacing a file by a rename would succeed even if it is read-only.
      fs.accessSync(real, fs.constants.W_OK);
      replaceFile(real, text, { mode: fs.statSync(real).mode & 0o777 });
    }
  } catch (error) {
    throw new Refusal(
      `${file} cannot be written (${codeOf(error) ?? messageOf(error)}). Make it writable and run init again, which continues from there.`,
    );
  }
}
