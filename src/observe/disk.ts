import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf, Refusal } from '../model/errors.js';
import { fold } from '../model/words.js';

export const MIB = 1024 * 1024;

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

export const NOT_TEXT = 'it is not UTF-8 text; save it as UTF-8 rather than UTF-16 or a legacy encoding';
const OUTSIDE = 'it lies outside the root; if that is meant, add its folder to `allow` in a7sus4.yaml';
const IF_THERE = { throwIfNoEntry: false };
const GONE = new Set(['ENOENT', 'ENOTDIR']);
const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'it is a link that loops',
  ENAMETOOLONG: 'its name is too long',
  ERR_INVALID_ARG_VALUE: 'its name is not a valid path',
};

export const causeOf = (error: unknown): string => CAUSES[codeOf(error) ?? ''] ?? codeOf(error) ?? messageOf(error);
export const isGone = (error: unknown): boolean => GONE.has(codeOf(error) ?? '');
export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

const numbers = new Float64Array(4);
const words = new Uint32Array(numbers.buffer);

/** Mixes a file's size, times and inode into 53 bits, which are much cheaper to make and keep than a text of them. */
function stampOf(...facts: [number, number, number, number]): number {
  numbers.set(facts);
  let [high, low] = [1, 2];
  for (const word of words) {
    high = Math.imul(high ^ word ^ (low >>> 15), 0x9e3779b1);
    low = Math.imul(low ^ word ^ (high >>> 13), 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The text with LF line ends, or nothing if the bytes are not text. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    if (bytes.includes(0)) return undefined;
    const text = utf8.decode(bytes);
    return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  } catch {
    return undefined;
  }
}

/** Room before a file's bytes for the header that git hashes with them. */
const HEADER = 32;
const reused = Buffer.allocUnsafeSlow(256 * 1024);

/** The hash and text of an open file, which is read with one call if it still has the size that it was seen with. */
function contentsOf(descriptor: number, size: number): Contents {
  let buffer = HEADER + size < reused.length ? reused : Buffer.allocUnsafe(HEADER + size + 1);
  let end = HEADER + fs.readSync(descriptor, buffer, HEADER, size + 1, null);
  if (end !== HEADER + size) {
    buffer = Buffer.concat([buffer.subarray(0, end), fs.readFileSync(descriptor)]);
    end = buffer.length;
  }
  const header = `blob ${end - HEADER}\0`;
  buffer.write(header, HEADER - header.length, 'latin1');
  return {
    hash: hash('sha1', buffer.subarray(HEADER - header.length, end)),
    text: decode(buffer.subarray(HEADER, end)),
  };
}

/** The team's files, by paths from the root. Nothing outside the root and the allowed folders is opened. */
export class Disk {
  readonly root: string;
  readonly #allowed: string[];
  readonly #own: string[];
  #realFolders = new Map<string, string>();
  /** For each folder whose entries are all within bounds, where it really is. */
  #cleared = new Map<string, string>();
  #names = new Map<string, Map<string, string>>();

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

  /** Drops what is known of folders, so that the next look sees them as they are. */
  forget(): void {
    this.#realFolders = new Map();
    this.#cleared = new Map();
    this.#names = new Map();
  }

  absolute(name: string): string {
    return path.resolve(this.root, name);
  }

  relative(absolute: string): string {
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
      let stats = fs.lstatSync(real, IF_THERE);
      if (stats?.isSymbolicLink()) {
        real = fs.realpathSync.native(real);
        if (!this.isAllowed(real)) return unreadable(`it is a link, and ${OUTSIDE}`);
        stats = fs.statSync(real);
      }
      if (!stats) return { kind: 'absent', path: name };
      if (stats.isDirectory()) return { kind: 'folder', path: name };
      if (!stats.isFile()) return unreadable('it is not a regular file');
      const { mtimeMs, ctimeMs, size, ino } = stats;
      return {
        kind: 'file',
        path: name,
        real,
        mtime: Math.floor(mtimeMs),
        size,
        stamp: stampOf(size, mtimeMs, ctimeMs, ino),
      };
    } catch (error) {
      return isGone(error) ? { kind: 'absent', path: name } : unreadable(causeOf(error));
    }
  }

  /** The mtime of the entry itself, for one that cannot be read. */
  changedAt(name: string): number {
    try {
      return Math.floor(fs.lstatSync(this.absolute(name)).mtimeMs);
    } catch {
      return 0;
    }
  }

  /** Like `look`, but a name also matches in another letter case or Unicode form. */
  locate(name: string): Entry {
    const exact = this.look(name);
    if (exact.kind !== 'absent' || name.startsWith('../')) return exact;
    let spelt = '';
    for (const segment of name.split('/')) {
      const names = this.namesIn(spelt);
      const actual = names.get(segment) ?? names.get(fold(segment));
      if (actual === undefined) return exact;
      spelt = spelt ? `${spelt}/${actual}` : actual;
    }
    return spelt === name ? exact : this.look(spelt);
  }

  /** A folder's entries, under their own names and their folded ones. Empty if it cannot be listed. */
  namesIn(folder: string): Map<string, string> {
    let names = this.#names.get(folder);
    if (names) return names;
    names = new Map();
    try {
      const listed = this.look(folder).kind === 'folder' ? fs.readdirSync(this.absolute(folder)) : [];
      for (const name of listed) names.set(fold(name), name);
      for (const name of listed) names.set(name, name);
    } catch {
      // Looking at a file below it reports the cause.
    }
    this.#names.set(folder, names);
    return names;
  }

  /** A file over the limit gives neither hash nor text; one that is not text gives only its hash. */
  read(file: FileEntry, limit: number): Contents | undefined {
    if (file.size > limit) return {};
    try {
      // Should a pipe or a link have taken the file's place since the look, this neither hangs nor follows it.
      const descriptor = fs.openSync(
        file.real,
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
  ):
    | { text: string; hash?: string; cause?: undefined }
    | { cause: string; text?: undefined; hash?: undefined }
    | undefined {
    if (file.size > MIB) return { cause: 'it is over the limit of 1 MiB' };
    const contents = this.read(file, MIB);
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
    if (real === undefined) this.#realFolders.set(absolute, (real = fs.realpathSync.native(absolute)));
    return real;
  }
}
