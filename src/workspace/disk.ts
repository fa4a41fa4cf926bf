import fs from 'node:fs';
import path from 'node:path';
import { causeOf, isGone, Refusal } from '../util/errors.js';
import { fold } from '../util/words.js';
import { contentsOf, MIB, NOT_TEXT } from '../util/file-contents.js';
import { FolderCache, parentOf } from './folder-cache.js';
import { RawNames } from './raw-names.js';
import { stampOf } from '../util/file-stamp.js';

export interface FileEntry {
  kind: 'file';
  path: string;
  /** Where it really is, every link followed. */
  real: string;
  mtime: number;
  size: number;
  /** Differs whenever the file may have changed. */
  stamp: number;
}

export type Entry =
  FileEntry | { kind: 'folder' | 'absent'; path: string } | { kind: 'unreadable'; path: string; cause: string };

export type Contents = { hash?: string; text?: string; cause?: undefined } | { cause: string };

const OUTSIDE = 'it lies outside the root; if that is meant, add its folder to `allow` in a7sus4.yaml';
const IF_THERE = { throwIfNoEntry: false } as const;
const UNTIDY = /(?:^|\/)\.{0,2}(?:\/|$)|\\/;

export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** The team's files, by paths from the root. Nothing outside the root and the allowed folders is opened. */
export class Disk {
  readonly root: string;
  readonly folders = new FolderCache(this);
  readonly #allowed: string[];
  readonly #own: string[];
  readonly #rawNames = new RawNames();
  #realFolders = new Map<string, string>();
  /** For each folder whose entries are all within bounds, where it really is. */
  #cleared = new Map<string, string>();

  constructor(root: string, allow: readonly string[] = [], own: readonly string[] = []) {
    this.root = root;
    this.assertMounted();
    const real = (folder: string): string => (fs.existsSync(folder) ? fs.realpathSync(folder) : folder);
    this.#allowed = [root, ...allow.map((folder) => path.resolve(root, folder))].map(real);
    this.#own = own.filter((place) => place !== root && isWithin(root, place)).map((place) => this.relative(place));
  }

  /** A folder that has gone is an error, never a team with no files. */
  assertMounted(): void {
    if (!fs.statSync(this.root, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Refusal(`There is no folder ${this.root}. Give the team's root, or mount it again.`);
    }
  }

  /** Clears the folder cache. */
  clearCache(): void {
    this.noteChanges([]);
    this.folders.expire();
  }

  /** Updates the folder cache for entries that may have come or gone. */
  noteChanges(names: readonly string[]): void {
    this.#realFolders = new Map();
    this.#cleared = new Map();
    this.#rawNames.clear();
    for (const name of names) this.folders.update(name);
  }

  absolute(name: string): string {
    return path.resolve(this.root, name);
  }

  /** An absolute path in the form that the file system needs, which differs if a name in it is not UTF-8. */
  raw(absolute: string): string | Buffer {
    return this.#rawNames.of(absolute);
  }

  relative(absolute: string): string {
    const rest = absolute.slice(this.root.length + 1);
    if (isWithin(this.root, absolute) && absolute[this.root.length] === '/' && !UNTIDY.test(rest)) return rest;
    return path.relative(this.root, absolute).split(path.sep).join('/');
  }

  isAllowed(absolute: string): boolean {
    return this.#allowed.some((folder) => isWithin(folder, absolute));
  }

  /** Whether the auditor itself writes this path. */
  isOwn(name: string): boolean {
    return this.#own.some((own) => name.startsWith(own) && (name.length === own.length || name[own.length] === '/'));
  }

  look(name: string): Entry {
    const unreadable = (cause: string): Entry => ({ kind: 'unreadable', path: name, cause });
    try {
      let real = this.#whereIs(name);
      if (real === undefined) return unreadable(OUTSIDE);
      let stats = fs.lstatSync(this.raw(real), IF_THERE);
      if (stats?.isSymbolicLink()) {
        real = fs.realpathSync.native(this.raw(real));
        if (!this.isAllowed(real)) return unreadable(`it is a link, and ${OUTSIDE}`);
        stats = fs.statSync(this.raw(real));
      }
      if (!stats) return { kind: 'absent', path: name };
      if (stats.isDirectory()) return { kind: 'folder', path: name };
      if (!stats.isFile()) return unreadable('it is not a regular file');
      return {
        kind: 'file',
        path: name,
        real,
        mtime: Math.floor(stats.mtimeMs),
        size: stats.size,
        stamp: stampOf(stats),
      };
    } catch (error) {
      return isGone(error) ? { kind: 'absent', path: name } : unreadable(causeOf(error));
    }
  }

  /** For an entry that cannot be read, its own mtime or else its folder's. */
  changedAt(name: string): number {
    try {
      return Math.floor(fs.lstatSync(this.raw(this.absolute(name))).mtimeMs);
    } catch {
      return parentOf(name) === name ? 0 : this.changedAt(parentOf(name));
    }
  }

  /** Like `look`, but a name also matches in another letter case or Unicode form. */
  locate(name: string): Entry {
    const exact = this.look(name);
    if (exact.kind !== 'absent' || name.startsWith('../')) return exact;
    let spelt = '';
    for (const segment of name.split('/')) {
      const names = this.folders.namesIn(spelt);
      const actual = names.get(segment) ?? names.get(fold(segment));
      if (actual === undefined) return exact;
      spelt = spelt ? `${spelt}/${actual}` : actual;
    }
    return spelt === name ? exact : this.look(spelt);
  }

  /** A file over the limit gives neither hash nor text; one that is not text gives only its hash. */
  read(file: FileEntry, limit: number): Contents | undefined {
    if (file.size > limit) return {};
    try {
      // Should a pipe or a link have taken the file's place since the look, this neither hangs nor follows it.
      const descriptor = fs.openSync(
        this.raw(file.real),
        fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW,
      );
      try {
        return contentsOf(descriptor, file.size);
      } finally {
        fs.closeSync(descriptor);
      }
    } catch (error) {
      return isGone(error) ? undefined : { cause: causeOf(error) };
    }
  }

  /** The text of a brief, record or configuration, or why there is none. Nothing, if the file has gone. */
  readSmall(
    file: FileEntry,
    limit = MIB,
  ):
    | { text: string; hash?: string; cause?: undefined }
    | { cause: string; text?: undefined; hash?: undefined }
    | undefined {
    if (file.size > limit) return { cause: `it is over the limit of ${limit / MIB} MiB` };
    const contents = this.read(file, limit);
    if (!contents || contents.cause !== undefined) return contents;
    return contents.text === undefined ? { cause: NOT_TEXT } : { text: contents.text, hash: contents.hash };
  }

  /** Where a name leads once the links among its folders are followed, unless that is out of bounds. */
  #whereIs(name: string): string | undefined {
    const cut = name.lastIndexOf('/') + 1;
    const [folder, base] = [name.slice(0, cut), name.slice(cut)];
    const isPlain = !/^\.{0,2}$|[\\:]/.test(base);
    const cleared = isPlain ? this.#cleared.get(folder) : undefined;
    if (cleared !== undefined) return cleared + base;

    const absolute = this.absolute(name);
    if (!isWithin(this.root, absolute) && !this.isAllowed(absolute)) return undefined;
    const parent = this.#realFolder(path.dirname(absolute));
    const real = path.join(parent, path.basename(absolute));
    if (!this.isAllowed(real) && absolute !== this.root) return undefined;
    if (isPlain && this.isAllowed(parent) && isWithin(this.root, path.dirname(absolute)))
      this.#cleared.set(folder, path.join(parent, path.sep));
    return real;
  }

  #realFolder(absolute: string): string {
    let real = this.#realFolders.get(absolute);
    if (real === undefined) this.#realFolders.set(absolute, (real = fs.realpathSync.native(this.raw(absolute))));
    return real;
  }
}
