import { UnitAssembler } from '../layouts/assembler.js';
import { readDocuments, type Document, type FileText } from '../layouts/document.js';
import { matcher, patternsOf, type FileRule, type Layout, type Match } from '../layouts/layout.js';
import { sizeLimit } from '../layouts/parts.js';
import type { FileVersion, Unit, Unreadable } from '../model/unit.js';
import { digest } from '../util/digest.js';
import { MIB, NOT_TEXT } from '../util/file-contents.js';
import { isRacy } from '../util/file-stamp.js';
import { fold } from '../util/words.js';
import { forEachYielding, type Progress } from '../util/yield.js';
import type { Disk, Entry, FileEntry } from './disk.js';
import { parentOf } from './folder-cache.js';
import { ListingCache, listPatterns } from './listing.js';
import { RestingUnits, type RestingUnit } from './resting.js';

export const DELIVERABLE_LIMIT = 16 * MIB;

/** When a file with this content last changed, which may be earlier than its mtime. */
export type DateFile = (path: string, hash: string | undefined, mtime: number) => number;

export interface FileCopy {
  path: string;
  text?: string;
  time: number;
}

interface Known {
  /** Left out when the next refresh must read the file whatever it finds. */
  stamp?: number;
  mtime: number;
  version: FileVersion;
  cause?: string;
  documents: Document[];
}

/** The files that the layouts match, each read once and again only when it changes. */
export class FileIndex {
  readonly assemblers: Map<Layout, UnitAssembler>;
  /** The folders last listed, and those that could not be. */
  folders: string[] = [];
  unreadableFolders: Unreadable[] = [];
  /** Goes up with every change that is found. */
  version = 0;
  readonly #assemblerOf = new Map<FileRule, UnitAssembler>();
  readonly #match: (path: string) => Match[];
  readonly #known = new Map<string, Known>();
  readonly #listed = new ListingCache();
  readonly #woken: string[] = [];

  constructor(
    private readonly disk: Disk,
    layouts: readonly Layout[],
    private readonly resting: RestingUnits,
    private readonly dateFile: DateFile = (_path, _hash, mtime) => mtime,
  ) {
    this.assemblers = new Map(layouts.map((layout) => [layout, new UnitAssembler(layout)]));
    for (const [{ rules }, assembler] of this.assemblers)
      for (const rule of rules) this.#assemblerOf.set(rule, assembler);
    this.#match = matcher(layouts);
  }

  has(path: string): boolean {
    return this.#known.has(path) || this.resting.byFile.has(path);
  }

  paths(): string[] {
    return [...this.#known.keys(), ...this.resting.byFile.keys()];
  }

  /** Every folder that the last scan looked into, at any depth. */
  scannedFolders(): string[] {
    return [...this.disk.folders.lookedInto, ...this.#listed.folders];
  }

  /** The whole file as it was last read, unless its unit rests. */
  versionOf(path: string): FileVersion | undefined {
    return this.#known.get(path)?.version;
  }

  matches(path: string): Match[] {
    return this.disk.isOwn(path) ? [] : this.#match(path);
  }

  /** Lists the layouts' folders. `names` only notices files that came or went; `all` also notices edits. */
  async scan(depth: 'all' | 'names', progress?: Progress): Promise<void> {
    const patterns = [...this.assemblers.keys()].flatMap((layout) => patternsOf(layout));
    this.#listed.begin({ skipUnchanged: depth === 'names' });
    const listing = listPatterns(this.disk, patterns, this.#listed);
    ({ folders: this.folders, unreadableFolders: this.unreadableFolders } = listing);
    const listed = new Set(listing.files);
    const isHidden = (path: string): boolean =>
      this.unreadableFolders.some((folder) => path.startsWith(`${folder.path}/`));
    const isGone = (path: string): boolean =>
      !listed.has(path) && !this.#listed.isUnchanged(parentOf(path)) && !isHidden(path);
    const gone = this.paths().filter(isGone);
    const paths = depth === 'all' ? [...listed] : [...listed].filter((path) => !this.has(path));
    await forEachYielding(
      [...gone, ...paths],
      (path) => this.refresh(path),
      (done, total) => progress?.('reading', done, total),
    );
  }

  /** Brings one path up to date. */
  refresh(path: string): void {
    const owner = this.resting.byFile.get(path);
    if (owner) {
      const entry = this.disk.look(path);
      if (entry.kind === 'file' && entry.stamp === owner.stamps[owner.files.indexOf(path)]) return;
      this.version++;
      this.wake(owner);
      return;
    }
    const known = this.#known.get(path);
    let matches = known ? undefined : this.matches(path);
    if (matches?.length === 0) return;
    const entry = this.disk.look(path);
    if (entry.kind === 'file' && entry.stamp === known?.stamp) return;

    matches ??= this.matches(path);
    const seen = this.#read(entry, matches, known);
    if (
      known &&
      seen &&
      known.mtime === seen.mtime &&
      known.version.hash === seen.version.hash &&
      known.version.size === seen.version.size &&
      known.cause === seen.source.cause
    ) {
      known.stamp = seen.stamp;
      return;
    }
    const before = known?.documents ?? [];
    const documents = seen ? this.#documentsIn(matches, seen.version, seen.source, before) : [];
    const kept = new Set(before.length > 0 ? documents : []);
    for (const document of before) if (!kept.has(document)) this.#assemblerOf.get(document.rule)?.delete(document);
    const old = new Set(before);
    for (const document of documents) if (!old.has(document)) this.#assemblerOf.get(document.rule)?.add(document);
    this.#known.delete(path);
    if (known ?? seen) this.version++;
    if (!seen) return;
    this.#known.set(path, {
      stamp: seen.stamp,
      mtime: seen.mtime,
      version: seen.version,
      cause: seen.source.cause,
      documents,
    });
    for (const { keys } of this.resting.byKey.size > 0 ? documents : [])
      for (const key of keys) for (const unit of [...this.resting.byId.get(key)]) this.wake(unit);
  }

  /** Forgets a unit's files, if they are its alone. Returns their stamps and the ids that they go by. */
  release({ files }: Unit): { stamps: number[]; keys: string[] } | 'too new' | undefined {
    const known = files.map((path) => this.#known.get(path));
    if (!known.every((file) => file?.documents.length === 1 && file.cause === undefined)) return undefined;
    const stamps = known.map((file) => file?.stamp ?? NaN);
    if (stamps.includes(NaN)) return 'too new';
    const documents = known.flatMap((file) => file?.documents ?? []);
    const assembler = documents[0] && this.#assemblerOf.get(documents[0].rule);
    if (!assembler?.release(documents)) return undefined;
    for (const path of files) this.#known.delete(path);
    return { stamps, keys: [...new Set(documents.flatMap(({ keys }) => keys))] };
  }

  /** Reads a resting unit's files again, which of itself is no change to them. */
  wake(unit: RestingUnit): void {
    if (!this.resting.delete(unit)) return;
    const { version } = this;
    this.#woken.push(unit.key);
    for (const path of unit.files) this.refresh(path);
    this.version = version;
  }

  /** The unit as it would be with these versions of the layouts' files. A copy with no text is a deletion. */
  withCopies(unit: Unit, layout: Layout, copies: readonly FileCopy[]): Unit | undefined {
    const kept = unit.files.filter((path) => !copies.some((copy) => copy.path === path));
    const documents = copies.flatMap(({ path, text, time }) =>
      text === undefined
        ? []
        : this.#documentsIn(
            this.matches(path),
            { path, time, size: Buffer.byteLength(text), hash: digest(text) },
            { text },
            [],
          ),
    );
    const assembler = new UnitAssembler(layout);
    for (const document of [...kept.flatMap((path) => this.#known.get(path)?.documents ?? []), ...documents])
      if (layout.rules.includes(document.rule)) assembler.add(document);
    const merged = assembler.unitsOf(fold(unit.id)).find(({ key }) => key === unit.key);
    const texts = copies.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text] as const]));
    return merged && { ...merged, branchCopies: new Map(texts) };
  }

  takeWoken(): string[] {
    return this.#woken.splice(0);
  }

  /** Of a layout's rules for one role, the first that the file's content satisfies is the one that counts. */
  #documentsIn(matches: Match[], file: FileVersion, text: FileText, previous: Document[]): Document[] {
    let documents: Document[] = [];
    for (const match of matches) {
      if (!documents.some(({ rule }) => rule.role === match.rule.role && match.layout.rules.includes(rule)))
        documents = documents.concat(readDocuments(match, file, text, previous));
    }
    return documents;
  }

  #read(
    entry: Entry,
    matches: Match[],
    known?: Known,
  ): (Pick<Known, 'stamp' | 'mtime' | 'version'> & { source: FileText }) | undefined {
    const { path } = entry;
    // A folder with an extension, such as `T-1.json`, stands where a file was meant to be.
    const isMisplaced =
      entry.kind === 'folder' && /\.\p{L}+$/u.test(path) && matches.some(({ rule }) => rule.role !== 'activity');
    if (entry.kind === 'unreadable' || isMisplaced) {
      const cause = entry.kind === 'unreadable' ? entry.cause : 'it is a folder, not a regular file';
      const time = this.disk.changedAt(path);
      return { mtime: time, version: { path, time, size: -1 }, source: { cause } };
    }
    if (entry.kind !== 'file') return undefined;
    const source = this.#source(entry, matches);
    if (!source) return undefined;
    // A write that the auditor has seen happen is a real one, even if it restores committed content.
    const time = known && known.mtime !== entry.mtime ? entry.mtime : this.dateFile(path, source.hash, entry.mtime);
    return {
      stamp: isRacy(entry.mtime) || source.cause !== undefined ? undefined : entry.stamp,
      mtime: entry.mtime,
      version: { path, time, size: entry.size, hash: source.hash },
      source,
    };
  }

  #source(file: FileEntry, matches: Match[]): (FileText & { hash?: string }) | undefined {
    const isReply = matches.some(({ rule }) => rule.role === 'reply');
    if (!isReply && matches.some(({ rule }) => rule.role !== 'activity'))
      return this.disk.readSmall(file, sizeLimit(matches, file.path));
    const contents = this.disk.read(file, isReply ? DELIVERABLE_LIMIT : MIB);
    if (!contents || contents.cause !== undefined) return contents;
    return contents.hash !== undefined && contents.text === undefined
      ? { cause: NOT_TEXT, hash: contents.hash }
      : contents;
  }
}
