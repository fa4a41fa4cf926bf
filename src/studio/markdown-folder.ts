import fs from 'node:fs';
import { join } from 'node:path';
import { filesUnder, folderAt } from '../evidence/team/files.js';
import { replaceFile, statIfThere } from '../util/files.js';
import { isNoWork } from '../layouts/layout.js';
import { Refusal, causeOf, isGone } from '../util/errors.js';
import type { Unreadable } from '../model/unit.js';
import { decode, MIB, NOT_TEXT } from '../util/file-contents.js';
import { Disk, type FileEntry } from '../workspace/disk.js';
import { createFile } from './files.js';

/** A file changed more recently than this may be half written, and is left alone. */
const SETTLE_MS = 100;

/** A file's contents at the last refresh. It is the same object until the file changes. */
export interface MarkdownDoc extends FileEntry {
  /** Byte for byte, with any byte-order mark. */
  raw: string;
  /** With LF line ends and no byte-order mark. */
  text: string;
}

/** The file changed after it was read. The next refresh picks up the change. */
export class WriteConflict extends Refusal {}

/** The Markdown files under one of the team's folders. */
export class MarkdownFolder {
  files: FileEntry[] = [];
  problems: Unreadable[] = [];
  settlesAt = Infinity;
  #unsettled = new Set<string>();
  #docs = new Map<string, MarkdownDoc | Unreadable>();
  /** Stamps of files that this process wrote, which cannot be half written. */
  readonly #own = new Map<string, FileEntry['stamp'] | undefined>();

  constructor(
    readonly root: string,
    public path: string,
  ) {}

  /** Lists the files again. Returns whether anything may have changed. */
  refresh(): boolean {
    const before = this.files;
    const wasIncomplete = this.problems.length + this.#unsettled.size > 0;
    // A second write within one tick of the file system's clock can leave the stamp as it was.
    for (const file of before) if (!this.isSettled(file.path)) this.#docs.delete(keyOf(file));
    const disk = new Disk(this.root);
    const found = folderAt(disk, this.path);
    this.path = found ?? this.path;
    const { files, unreadableFolders } =
      found === undefined ? { files: [], unreadableFolders: [] } : filesUnder(disk, found);
    const entries = files.filter((path) => /\.md$/i.test(path) && !isNoWork(path)).map((path) => disk.look(path));
    const unreadable = [disk.look(this.path), ...entries].filter((entry) => entry.kind === 'unreadable');
    this.files = entries.filter((entry) => entry.kind === 'file');
    this.problems = [...unreadableFolders, ...unreadable];
    const now = Date.now();
    const recent = this.files.filter(
      ({ path, mtime, stamp }) => Math.abs(now - mtime) < SETTLE_MS && this.#own.get(path) !== stamp,
    );
    this.#unsettled = new Set(recent.map(({ path }) => path));
    this.settlesAt = recent.reduce((first, { mtime }) => Math.min(first, mtime + SETTLE_MS), Infinity);
    const isSame = ({ path, stamp }: FileEntry, at: number): boolean =>
      before[at]?.path === path && before[at].stamp === stamp;
    if (before.length === this.files.length && this.files.every(isSame))
      return wasIncomplete || this.problems.length > 0;
    const stamps = new Set(this.files.map(keyOf));
    this.#docs = new Map([...this.#docs].filter(([key]) => stamps.has(key)));
    return true;
  }

  isSettled(path: string): boolean {
    return !this.#unsettled.has(path);
  }

  read(file: FileEntry, limit = MIB): MarkdownDoc | Unreadable {
    const doc = this.#docs.get(keyOf(file)) ?? load(file, limit);
    this.#docs.set(keyOf(file), doc);
    return doc;
  }

  create(path: string, content: string): void {
    createFile(join(this.root, path), content);
    this.#noteOwn(path);
  }

  /** Replaces a file, unless it has changed since it was read. With `mtime`, it keeps that time. */
  replace({ path, real, stamp }: MarkdownDoc, content: string, mtime?: number): void {
    replaceFile(real, content, {
      mode: statIfThere(real)?.mode,
      mtime,
      beforeRename: () => {
        if (this.#stampOf(path) !== stamp) throw new WriteConflict(`${path} has just been changed. Try again.`);
      },
    });
    this.#noteOwn(path);
  }

  #stampOf(path: string): FileEntry['stamp'] | undefined {
    const entry = new Disk(this.root).look(path);
    return entry.kind === 'file' ? entry.stamp : undefined;
  }

  #noteOwn(path: string): void {
    this.#own.set(path, this.#stampOf(path));
  }
}

const keyOf = ({ path, stamp }: FileEntry): string => `${path} ${stamp}`;

function load(file: FileEntry, limit: number): MarkdownDoc | Unreadable {
  const { path } = file;
  if (file.size > limit) return { path, cause: `it is over the limit of ${limit / MIB} MiB` };
  try {
    const bytes = fs.readFileSync(file.real);
    const text = decode(bytes);
    return text === undefined ? { path, cause: NOT_TEXT } : { ...file, raw: bytes.toString(), text };
  } catch (error) {
    return { path, cause: isGone(error) ? 'it has gone' : causeOf(error) };
  }
}
