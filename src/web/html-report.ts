import fs from 'node:fs';
import type { DashboardSnapshot } from '../report/dashboard/types.js';
import { messageOf, Refusal } from '../util/errors.js';
import { replaceFile } from '../util/files.js';
import { GENERATOR, page } from './page.js';

function headOf(file: string): string {
  const [descriptor, buffer] = [fs.openSync(file, 'r'), Buffer.alloc(512)];
  try {
    return buffer.toString('utf8', 0, fs.readSync(descriptor, buffer));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Where the report will go. Only an earlier report is replaced, so that a mistyped name overwrites nothing else. */
function reportFile(file: string): string {
  if (file === '') throw new Refusal('--html is empty. Give the name of a file to write.');
  if (!fs.existsSync(file)) return file;
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new Refusal(`--html: ${file} is not a regular file. Give the name of a file to write.`);
  if (stats.size > 0 && !headOf(file).includes(GENERATOR))
    throw new Refusal(`--html: ${file} is not a report of a7sus4's, so it is left alone. Choose another name.`);
  return fs.realpathSync(file);
}

/** Checks the file's name before the audit runs, and returns how to write the dashboard there as one file. */
export function reportWriter(name: string): (snapshot: DashboardSnapshot) => void {
  const file = reportFile(name);
  return (snapshot) => {
    const { html } = page(snapshot);
    try {
      replaceFile(file, html);
    } catch (error) {
      throw new Refusal(`--html: ${file} cannot be written (${messageOf(error)}). Choose another place.`);
    }
  };
}
