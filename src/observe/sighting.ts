import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Roster } from '../judge/roster.js';
import type { Observation, Present, Sighting } from '../model/snapshot.js';
import { MINUTE, MTIME_SLACK } from '../model/time.js';
import type { Deliverable, Unit } from '../model/unit.js';
import { fold } from '../model/words.js';
import { hasDemands } from '../rules/shape.js';
import { hollowness } from '../text/hollow.js';
import { DELIVERABLE_LIMIT, type Catalog } from './catalog.js';
import { NOT_TEXT, type Disk, type Entry, type FileEntry } from './disk.js';
import type { Finder } from './finder.js';
import { EMPTY_BLOB, type Commit, type GitHistory } from './git.js';
import { listUnder } from './listing.js';
import { place, type Placing } from './placing.js';

export interface Surroundings {
  disk: Disk;
  git: GitHistory;
  finder: Finder;
  catalog: Catalog;
  roster: Roster;
  /** Each glob's matches, newest first, for as long as one look lasts. */
  globs: Map<string, FileEntry[]>;
}

export interface Errand {
  unit: Unit;
  now: number;
  dispatchedAt?: number;
  /** A FAIL could follow from this look, so nothing remembered of the tree will do. */
  decisive: boolean;
  claimed: boolean;
  /** Since when the auditor has seen this content at this path. */
  knownSince: (path: string, hash: string) => number | undefined;
}

/** What a change on disk would have to touch to alter a sighting. */
export interface Trail {
  entries: Entry[];
  /** Folders in which any file could be a match. */
  trees: string[];
  /** A match could turn up anywhere. */
  searched: boolean;
}

const MOST_CANDIDATES = 8;
const TREE_MAX_AGE = 5 * MINUTE;
const PROSE_FILE = /\.(md|markdown|txt)$/i;

/** Looks for the files that one unit should deliver. */
export class Lookout {
  readonly trail: Trail = { entries: [], trees: [], searched: false };

  constructor(
    private readonly around: Surroundings,
    private readonly errand: Errand,
  ) {}

  sight(deliverable: Deliverable): Sighting {
    const { reply } = this.errand.unit;
    if (deliverable.source === 'reply' && reply) {
      const text = hasDemands(deliverable.shape) ? this.replyText() : undefined;
      return { deliverable, candidates: [{ kind: 'present', ...reply, text }] };
    }
    const placing = place(this.around.disk, deliverable, this.errand.unit);
    const [first = this.#absence(deliverable, placing), ...others] = this.#find(deliverable, placing);
    return { deliverable, candidates: [first, ...others] };
  }

  replyText(): string | undefined {
    const { disk } = this.around;
    const entry = this.errand.unit.reply && disk.look(this.errand.unit.reply.path);
    const contents = entry?.kind === 'file' ? disk.read(entry, DELIVERABLE_LIMIT) : undefined;
    return contents?.cause === undefined ? contents?.text : undefined;
  }

  #find(deliverable: Deliverable, { places, partial, expected }: Placing): Observation[] {
    const { disk } = this.around;
    // A reply in its layout's place is known to the catalog; one that is not there is a blank form or unfinished.
    const entries = places
      .map((path) => disk.locate(path))
      .filter(({ path }) => deliverable.source !== 'reply' || !this.around.catalog.has(path));
    this.trail.entries.push(...entries);
    const isDeclared = deliverable.source === 'declared' || deliverable.source === 'record';
    const isFolder = isDeclared && expected.endsWith('/');
    const found = entries
      .filter(({ kind }) => kind !== 'absent' && !isFolder)
      .flatMap((entry) => this.#observe(deliverable, entry));

    if (isDeclared && found.length === 0) {
      const glob = isFolder ? `${expected}**` : expected;
      return picomatch.scan(glob).isGlob ? this.#matches(deliverable, glob) : [];
    }
    if (partial === undefined || found.some((seen) => seen.kind !== 'present' || this.#isRecent(seen.time)))
      return found;
    this.trail.searched = true;
    const elsewhere = this.#search(partial).filter((path) => !entries.some((entry) => entry.path === path));
    const files = newestFirst(elsewhere.map((path) => disk.look(path)));
    this.trail.entries.push(...files.slice(0, MOST_CANDIDATES));
    return [...found, ...this.#best(deliverable, files)];
  }

  #isRecent(time: number): boolean {
    return time + MTIME_SLACK >= (this.errand.dispatchedAt ?? -Infinity);
  }

  #search(partial: string): string[] {
    const { now, decisive } = this.errand;
    return this.around.finder
      .endingWith(partial, now, decisive ? 0 : TREE_MAX_AGE)
      .filter((path) => this.#mayBeMine(path, partial));
  }

  /** Another unit's folder is out of bounds, unless the written path itself names that folder. */
  #mayBeMine(path: string, written: string): boolean {
    const owner = this.around.roster.folderOwner(path);
    if (owner?.folder === undefined) return !this.around.catalog.has(path);
    return owner.key === this.errand.unit.key || path.length - written.length < owner.folder.length;
  }

  #matches(deliverable: Deliverable, glob: string): Observation[] {
    const { disk, globs } = this.around;
    const { base, glob: rest } = picomatch.scan(glob);
    const folder = base === '' ? ({ kind: 'folder', path: '' } as const) : disk.locate(base);
    this.trail.trees.push(folder.path);
    if (folder.kind === 'unreadable') return [folder];
    if (folder.kind !== 'folder' || rest.split(/[/{,]/).includes('..')) return [];
    let files = globs.get(glob);
    if (!files)
      globs.set(
        glob,
        (files = newestFirst(
          listUnder(disk, folder.path, rest, { hidden: /(^|\/)\./.test(rest) }).files.map((path) => disk.look(path)),
        )),
      );
    return this.#best(deliverable, files);
  }

  #best(deliverable: Deliverable, files: FileEntry[]): Observation[] {
    return files.slice(0, MOST_CANDIDATES).flatMap((file) => this.#observe(deliverable, file));
  }

  #observe({ source, intent, shape }: Deliverable, entry: Entry): Observation[] {
    const { disk, git } = this.around;
    const { path } = entry;
    if (entry.kind === 'unreadable') return [entry];
    if (entry.kind !== 'file') {
      if (source === 'declared' || source === 'reply')
        return [
          {
            kind: 'unreadable',
            path,
            cause: 'it is a folder, not a regular file; end the path with / to ask for a folder',
          },
        ];
      return [{ kind: 'present', path, time: disk.changedAt(path), size: 0 }];
    }
    const file: Present = { kind: 'present', path, time: entry.mtime, size: entry.size };
    if (intent === 'label') return [file];
    const contents = disk.read(entry, DELIVERABLE_LIMIT);
    if (!contents) return [];
    if (contents.cause !== undefined) return [{ kind: 'unreadable', path, cause: contents.cause }];
    const { hash, text } = contents;
    if (hash === undefined) return [file];
    if (text === undefined && PROSE_FILE.test(path)) return [{ kind: 'unreadable', path, cause: NOT_TEXT }];
    return [
      {
        ...file,
        hash,
        time: git.timeOf(path, hash, entry.mtime),
        unchangedSince: this.errand.knownSince(path, hash),
        hollow: text === undefined ? undefined : hollowness(text, path),
        text: hasDemands(shape) ? text : undefined,
      },
    ];
  }

  #absence(deliverable: Deliverable, placing: Placing): Observation {
    const { expected: path, unplaced } = placing;
    const { source, intent } = deliverable;
    const commit = this.#committed(deliverable, placing);
    if (commit)
      return {
        kind: 'committed',
        path: commit.path,
        time: commit.time,
        empty: commit.blob === EMPTY_BLOB && hollowness('', path) !== undefined,
      };
    if (unplaced !== undefined && source === 'declared')
      return { kind: 'unreadable', path, cause: 'it lies outside the root' };

    const remover = source === 'prose' ? this.around.roster.removerOf(path, this.errand.unit) : undefined;
    const excuse =
      (source === 'reply' ? undefined : unplaced) ??
      (intent === 'update' ? 'the agent was only told to update it' : undefined) ??
      (remover && `${remover.id} has it deleted or renamed`);
    return {
      kind: 'absent',
      path,
      excuse,
      stray: excuse === undefined && this.errand.claimed ? this.#stray(path) : undefined,
    };
  }

  #committed({ source }: Deliverable, { places, partial, expected }: Placing): Commit | undefined {
    const { git, catalog } = this.around;
    const commits = [
      ...places.flatMap((path) => git.commitsOf(path, false)),
      ...(partial === undefined
        ? []
        : git.commitsOf(partial, true).filter(({ path }) => this.#mayBeMine(path, partial))),
    ];
    if (source === 'declared' && this.trail.trees.length > 0) {
      const isMatch = picomatch(expected.endsWith('/') ? `${expected}**` : expected);
      for (const commit of git.all()) if (isMatch(commit.path)) commits.push(commit);
    }
    return commits.find(({ path, time }) => this.#isRecent(time) && !catalog.has(path));
  }

  #stray(path: string): string | undefined {
    const { finder, catalog, roster } = this.around;
    const name = posix.basename(path);
    return [...finder.nearly(path), ...finder.endingWith(name, this.errand.now, TREE_MAX_AGE)].find(
      (other) =>
        fold(other) !== fold(path) && this.#mayBeMine(other, name) && !catalog.has(other) && !roster.isDeclared(other),
    );
  }
}

/** Files with bytes come before those with none. */
const newestFirst = (entries: Entry[]): FileEntry[] =>
  entries
    .filter((entry) => entry.kind === 'file')
    .sort((a, b) => Number(b.size > 0) - Number(a.size > 0) || b.mtime - a.mtime);
