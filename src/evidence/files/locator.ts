import picomatch from 'picomatch';
import type { DeliverableEvidence, Observation, Present } from '../../model/observation.js';
import { hasDemands } from '../../model/requirements.js';
import type { Deliverable } from '../../model/unit.js';
import { dependencyOn, type Dependency } from '../../workspace/dependency-index.js';
import type { Disk, Entry, FileEntry } from '../../workspace/disk.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import { listUnder } from '../../workspace/listing.js';
import { absenceOf } from './absence.js';
import { candidatePaths, type CandidatePaths } from './candidate-paths.js';
import { observeContents } from './contents.js';
import { MOST_CANDIDATES, TreeSearch, type Lookup, type SearchScope } from './tree-search.js';

/** Hidden files that only keep a folder in git, or that an editor or the system leaves in it. */
const NO_WORK = /(?:^|\/)\.(?:(?:git|hg)?keep|DS_Store|[_#][^/]*|[^/]*\.sw[op])$/;

/** A glob's folder and the rest. A folder that exists is meant as written, as `app/(shop)` and `app/[...slug]` are. */
function splitGlob(disk: Disk, glob: string): { base: string; rest: string } {
  const segments = glob.split('/');
  const isFolder = (count: number): boolean => disk.locate(segments.slice(0, count).join('/')).kind === 'folder';
  let known = 0;
  while (known < segments.length - 1 && isFolder(known + 1)) known++;
  const { base, glob: rest } = picomatch.scan(segments.slice(known).join('/'));
  return { base: [...segments.slice(0, known), base].filter(Boolean).join('/'), rest };
}

/** Looks for the files that one unit should deliver. */
export class DeliverableLocator {
  readonly dependsOn: Dependency[] = [];
  readonly #search: TreeSearch;

  constructor(
    private readonly scope: SearchScope,
    private readonly lookup: Lookup,
  ) {
    this.#search = new TreeSearch(scope, lookup, this.dependsOn);
  }

  locate(deliverable: Deliverable): DeliverableEvidence {
    const { reply } = this.lookup.unit;
    if (deliverable.source === 'reply' && reply) {
      const text = hasDemands(deliverable.shape) ? this.replyText() : undefined;
      return { deliverable, candidates: [{ kind: 'present', ...reply, text }] };
    }
    const candidates = candidatePaths(this.scope.disk, deliverable, this.lookup);
    const [first = absenceOf(deliverable, candidates, this.#search), ...others] = this.#find(deliverable, candidates);
    return { deliverable, candidates: [first, ...others] };
  }

  replyText(): string | undefined {
    const { disk } = this.scope;
    const { reply, branchCopies } = this.lookup.unit;
    if (reply && branchCopies?.has(reply.path)) return branchCopies.get(reply.path);
    const entry = reply && disk.look(reply.path);
    const contents = entry?.kind === 'file' ? disk.read(entry, DELIVERABLE_LIMIT) : undefined;
    return contents?.cause === undefined ? contents?.text : undefined;
  }

  #find(deliverable: Deliverable, { places, partial, expected }: CandidatePaths): Observation[] {
    const { disk } = this.scope;
    // A reply in its layout's place is in the file index; one that is not there is a blank form or unfinished.
    const entries = places
      .map((path) => disk.locate(path))
      .filter(({ path }) => deliverable.source !== 'reply' || !this.scope.files.has(path));
    this.dependsOn.push(...entries.map(dependencyOn));
    const isDeclared = deliverable.source === 'declared' || deliverable.source === 'record';
    const isFolder = isDeclared && expected.endsWith('/');
    const found = entries
      .filter(({ kind }) => kind !== 'absent' && !isFolder)
      .flatMap((entry) => this.#observe(deliverable, entry));

    if (isDeclared && found.length === 0) {
      const glob = isFolder ? `${expected}**` : expected;
      return picomatch.scan(glob).isGlob ? this.#matches(deliverable, glob) : [];
    }
    if (partial === undefined || found.some((seen) => seen.kind !== 'present' || this.#search.isRecent(seen.time)))
      return found;
    const elsewhere = this.#search.endingWith(partial).filter((path) => !entries.some((entry) => entry.path === path));
    const files = this.#newestFirst(elsewhere.map((path) => disk.look(path)));
    this.dependsOn.push(...files.slice(0, MOST_CANDIDATES).map(dependencyOn));
    return [...found, ...this.#best(deliverable, files)];
  }

  #matches(deliverable: Deliverable, glob: string): Observation[] {
    const { disk, git, globs } = this.scope;
    const { base, rest } = splitGlob(disk, glob);
    const folder = base === '' ? ({ kind: 'folder', path: '' } as const) : disk.locate(base);
    this.dependsOn.push({ on: 'tree', path: folder.path });
    if (folder.kind === 'unreadable') return [folder];
    if (folder.kind !== 'folder' || rest.split(/[/{,]/).includes('..')) return [];
    const list = (): FileEntry[] => {
      const find = (hidden: boolean): string[] => listUnder(disk, folder.path, rest, { hidden }).files;
      const paths = rest === '**' ? find(true).filter((path) => !NO_WORK.test(path)) : find(/(^|\/)\./.test(rest));
      const isApart = (path: string): boolean => git.isInWorktree(path) && !git.isInWorktree(folder.path);
      return this.#newestFirst(paths.filter((path) => !isApart(path)).map((path) => disk.look(path)));
    };
    const files = globs.get(glob) ?? list();
    globs.set(glob, files);
    return this.#best(deliverable, files);
  }

  /** Files with bytes come before those with none. A clone gives all of them one mtime, so they are dated by git. */
  #newestFirst(entries: Entry[]): FileEntry[] {
    return entries
      .filter((entry) => entry.kind === 'file')
      .map((file) => ({ file, time: this.scope.git.earliestTimeOf(file.path, file.mtime) }))
      .sort((a, b) => Number(b.file.size > 0) - Number(a.file.size > 0) || b.time - a.time)
      .map(({ file }) => file);
  }

  /** The newest few, and those with edits that are not committed, which only reading a file tells from a checkout. */
  #best(deliverable: Deliverable, files: FileEntry[]): Observation[] {
    const { disk, git } = this.scope;
    const isEdited = (file: FileEntry): boolean => {
      const contents = disk.read(file, DELIVERABLE_LIMIT);
      return (
        git.timeOf(file.path, contents?.cause === undefined ? contents?.hash : undefined, file.mtime) === file.mtime
      );
    };
    const [newest, rest] = [files.slice(0, MOST_CANDIDATES), files.slice(MOST_CANDIDATES)];
    const isRecent = ({ path, mtime }: FileEntry): boolean => this.#search.isRecent(git.earliestTimeOf(path, mtime));
    const rewritten = rest
      .filter(({ path, mtime }) => this.#search.isRecent(mtime) && git.earliestTimeOf(path, mtime) < mtime)
      .sort((a, b) => b.mtime - a.mtime);
    // All are read only where the deliverable would otherwise be stale.
    const mayBeStale = this.lookup.claimed && !newest.some(isRecent);
    const edited = rewritten.slice(0, mayBeStale ? undefined : MOST_CANDIDATES).filter(isEdited);
    return [...edited.slice(0, MOST_CANDIDATES), ...newest].flatMap((file) => this.#observe(deliverable, file));
  }

  #observe(deliverable: Deliverable, entry: Entry): Observation[] {
    const { source, intent } = deliverable;
    const { disk, git } = this.scope;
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
    const { hash } = contents;
    if (hash === undefined) return [file];
    const [time, unchangedSince] = [git.timeOf(path, hash, entry.mtime), this.lookup.knownSince(path, hash)];
    return [observeContents(deliverable, { path, time, size: entry.size, unchangedSince }, contents)];
  }
}
