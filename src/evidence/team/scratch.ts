import { posix } from 'node:path';
import type { TeamFinding } from '../../model/problem.js';
import { finding } from '../../rules/run.js';
import { Mentions } from '../../text/mentions.js';
import { groupBy } from '../../util/collections.js';
import { DAY, formatTime } from '../../util/time.js';
import { count, listSome } from '../../util/words.js';
import { forEachYielding } from '../../util/yield.js';
import type { FileEntry } from '../../workspace/disk.js';
import type { Check } from './check.js';
import { fileAt, filesUnder, folderAt } from './files.js';

const UNTOUCHED_FOR = 3 * DAY;
/** From this many on, the files of one folder are one finding. */
const CROWD = 10;

function stale(subject: string, files: FileEntry[]): TeamFinding {
  const changedAt = files.reduce((at, { mtime }) => Math.max(at, mtime), 0);
  const details = {
    subject,
    message:
      files.length === 1
        ? `No brief names ${subject}, and it has not changed since ${formatTime(changedAt)}.`
        : `No brief names ${count(files.length, 'file')} in ${subject}/, none changed since ${formatTime(changedAt)}: ${listSome(files.map(({ path }) => path))}.`,
    recommendation: 'Remove what is no longer needed, and move what is to a lasting place.',
    evidence: files.slice(0, CROWD).map(({ path, mtime }) => ({ path, observed: `last changed ${formatTime(mtime)}` })),
  };
  return { finding: finding('stale-scratch', details), since: changedAt + UNTOUCHED_FOR };
}

export const scratch: Check = {
  name: 'scratch',
  capability: 'health',
  async run({ workspace, now, signal }) {
    const { disk, units, files, chosen } = workspace;
    const folder = folderAt(disk, 'scratch');
    // Unless every brief is in view, nobody can say that none names a file.
    if (folder === undefined || chosen.partial || files.unreadableFolders.length > 0) return [];
    const old: FileEntry[] = [];
    await forEachYielding(filesUnder(disk, folder).files, (path) => {
      const file = /^[^/]+\/readme(\.\w+)?$/i.test(path) || files.has(path) ? undefined : fileAt(disk, path);
      if (file && now - file.mtime >= UNTOUCHED_FOR) old.push(file);
    });
    if (old.length === 0) return [];

    const mentions = new Mentions();
    await forEachYielding([...new Set(units.outlines().map(({ brief }) => brief.path))], (path) => {
      signal?.throwIfAborted();
      const file = fileAt(disk, path);
      mentions.read((file && disk.readSmall(file)?.text) ?? '');
    });
    const forgotten = old.filter(({ path }) => !mentions.has(path));
    const byFolder = groupBy(forgotten, ({ path }) => posix.dirname(path).split('/', 2).join('/'));
    return [...byFolder].flatMap(([parent, files]) =>
      files.length >= CROWD ? [stale(parent, files)] : files.map((file) => stale(file.path, [file])),
    );
  },
};
