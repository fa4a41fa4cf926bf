import fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { lstatIfThere } from '../util/files.js';
import { count, fold } from '../util/words.js';
import { Mentions } from '../text/mentions.js';
import { parseTime } from '../text/time.js';
import type { Studio } from './studio.js';
import { compactTime } from './files.js';

const TRASH = '.trash';

const isRealFolder = (path: string): boolean => lstatIfThere(path)?.isDirectory() ?? false;

/** Regular files below a folder, skipping links, hidden entries and git checkouts. */
function* filesIn(root: string, folder: string): Generator<string> {
  const entries = fs.readdirSync(join(root, folder), { withFileTypes: true });
  if (folder.includes('/') && entries.some(({ name }) => name === '.git')) return;
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    if (entry.isDirectory()) yield* filesIn(root, posix.join(folder, entry.name));
    else if (entry.isFile()) yield posix.join(folder, entry.name);
  }
}

/** Undefined unless every board file is readable, since an unreadable one might name any scratch file. */
function scratchMentions({ board, council }: Studio): Mentions | undefined {
  const mentions = new Mentions();
  const { files, problems, settlesAt } = board.folder;
  if (files.length === 0 || problems.length > 0 || settlesAt < Infinity) return undefined;
  const docs = files.map((file) => board.folder.read(file));
  for (const doc of [...docs, ...council.steps.map(({ request }) => council.folder.read(request.file))]) {
    if ('cause' in doc) return undefined;
    mentions.read(doc.text);
  }
  return mentions;
}

/** Moves old scratch files that nothing names to the trash, and deletes old trash. */
export function cleanScratch(studio: Studio, now: number): void {
  const { root, settings, log } = studio;
  const { sweep: isOn, sweepAfter, emptyAfter } = settings.scratch;
  const scratch = fs.readdirSync(root).find((name) => fold(name) === 'scratch' && isRealFolder(join(root, name)));
  if (!isOn || scratch === undefined) return;
  const trash = join(root, scratch, TRASH);
  if (lstatIfThere(trash)?.isDirectory() === false) {
    log.warn(`${scratch}/${TRASH} is not a regular folder, so no scratch files are moved.`);
    return;
  }

  for (const name of isRealFolder(trash) ? fs.readdirSync(trash) : []) {
    const movedAt = /^\d{8}T\d{6}Z$/.test(name) ? parseTime(name, 'utc') : undefined;
    if (!movedAt?.ok || now - movedAt.at < emptyAfter) continue;
    fs.rmSync(join(trash, name), { recursive: true });
    log.info(`Emptied ${scratch}/${TRASH}/${name}.`);
  }

  const old = [...filesIn(root, scratch)].filter((path) => {
    const stats = lstatIfThere(join(root, path));
    // A file that was moved or unpacked here today keeps an old mtime, but not an old ctime.
    return (
      stats && now - Math.max(stats.mtimeMs, stats.ctimeMs) >= sweepAfter && !/^[^/]+\/readme(\.\w+)?$/i.test(path)
    );
  });
  const mentions = old.length > 0 ? scratchMentions(studio) : undefined;
  const unused = mentions ? old.filter((path) => !mentions.has(path)) : [];
  const batch = join(trash, compactTime(now));
  if (unused.length === 0 || lstatIfThere(batch)) return;
  for (const path of unused) {
    const target = join(batch, path.slice(scratch.length));
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.renameSync(join(root, path), target);
    for (let folder = posix.dirname(path); folder !== scratch; folder = posix.dirname(folder))
      if (fs.readdirSync(join(root, folder)).length === 0) fs.rmdirSync(join(root, folder));
  }
  log.info(`Swept ${count(unused.length, 'scratch file')} into ${scratch}/${TRASH}/${compactTime(now)}.`);
}
