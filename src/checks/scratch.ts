import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { TeamFinding } from '../model/alert.js';
import { finding } from '../model/finding.js';
import { groupBy } from '../model/multimap.js';
import { DAY, stamp } from '../model/time.js';
import { count, fold, some } from '../model/words.js';
import { forEachBreathing } from '../observe/breath.js';
import type { FileEntry } from '../observe/disk.js';
import type { Check } from './check.js';
import { fileAt, filesUnder, folderAt } from './files.js';

const UNTOUCHED_FOR = 3 * DAY;
/** From this many on, the files of one folder are one finding. */
const CROWD = 10;
const MOST_WILDCARDS = 4;

/** The scratch files and folders that briefs name. */
class Mentions {
  readonly #names = new Set<string>();
  readonly #globs = new Map<string, (path: string) => boolean>();

  read(brief: string): void {
    const text = fold(brief).replaceAll('\\', '/').replaceAll('%20', ' ');
    for (const [word] of text.matchAll(/[\w.-]+/g)) if (word.includes('.')) this.#names.add(word.replace(/\.+$/, ''));
    // A name may hold spaces, and Chinese or Japanese runs straight on after it, so every possible end is kept.
    for (const [, rest = ''] of text.matchAll(/scratch\/(?=([^\n]{1,200}))/g)) {
      for (const { index } of rest.matchAll(/(?<=[^/])(?=$|[^\w./-]|[./]+(?![\w./*-]))/g))
        this.#names.add(`scratch/${rest.slice(0, index)}`);
      const glob = `scratch/${/^[\w./*-]*[\w*]/.exec(rest)?.[0] ?? ''}`;
      const wildcards = glob.split('*').length - 1;
      if (wildcards > 0 && wildcards <= MOST_WILDCARDS && !this.#globs.has(glob))
        this.#globs.set(glob, picomatch(glob));
    }
  }

  has(file: string): boolean {
    const path = fold(file);
    for (let part = path; part.includes('/'); part = posix.dirname(part)) if (this.#names.has(part)) return true;
    return this.#names.has(posix.basename(path)) || [...this.#globs.values()].some((matches) => matches(path));
  }
}

function stale(subject: string, files: FileEntry[]): TeamFinding {
  const changedAt = files.reduce((at, { mtime }) => Math.max(at, mtime), 0);
  const details = {
    subject,
    message:
      files.length === 1
        ? `No brief names ${subject}, and it has not changed since ${stamp(changedAt)}.`
        : `No brief names ${count(files.length, 'file')} in ${subject}/, none changed since ${stamp(changedAt)}: ${some(files.map(({ path }) => path))}.`,
    recommendation: 'Remove what is no longer needed, and move what is to a lasting place.',
    evidence: files.slice(0, CROWD).map(({ path, mtime }) => ({ path, observed: `last changed ${stamp(mtime)}` })),
  };
  return { finding: finding('stale-scratch', details), since: changedAt + UNTOUCHED_FOR };
}

export const scratch: Check = {
  name: 'scratch',
  capability: 'health',
  async run({ team, now, signal }) {
    const { disk, roster, catalog, chosen } = team;
    const folder = folderAt(disk, 'scratch');
    // Unless every brief is in view, nobody can say that none names a file.
    if (folder === undefined || chosen.partial || catalog.blind.length > 0) return [];
    const old: FileEntry[] = [];
    await forEachBreathing(filesUnder(disk, folder).files, (path) => {
      const file = /^[^/]+\/readme(\.\w+)?$/i.test(path) || catalog.has(path) ? undefined : fileAt(disk, path);
      if (file && now - file.mtime >= UNTOUCHED_FOR) old.push(file);
    });
    if (old.length === 0) return [];

    const mentions = new Mentions();
    await forEachBreathing([...new Set(roster.outlines().map(({ brief }) => brief.path))], (path) => {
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
