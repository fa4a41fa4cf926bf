import fs from 'node:fs';
import os from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { borrowObjects } from '../../evidence/git/borrow.js';
import { GitHistory } from '../../evidence/git/history.js';
import { Repository, type RepositoryState } from '../../evidence/git/repository.js';
import { runGit } from '../../evidence/git/run.js';
import { Refusal } from '../../util/errors.js';
import { MIB } from '../../util/file-contents.js';
import { hasRealFolders, lstatIfThere, replaceFile } from '../../util/files.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import { gitText, type PastState } from './commits.js';

const BATCH_BYTES = 64 * MIB;
const [LINK, SUBMODULE] = ['120000', '160000'];
/** Git can hold names that it would itself refuse to check out. */
const UNSAFE = /(^|[/\\])(\.{0,2}|\.git[. ]*|git~1)([/\\]|$)/i;

interface TreeFile {
  path: string;
  mode: string;
  blob: string;
  size: number;
}

const hasContent = ({ mode, size }: TreeFile): boolean => mode !== SUBMODULE && size <= DELIVERABLE_LIMIT;

function* batches(files: readonly TreeFile[]): Generator<TreeFile[]> {
  for (let next = 0; next < files.length;) {
    const first = next;
    for (let bytes = 0; next < files.length && bytes < BATCH_BYTES; next++) bytes += files[next]?.size ?? 0;
    yield files.slice(first, next);
  }
}

/** The tips of the branches that were unmerged at a past commit, as far as history still has them. */
function sideTips({ reachable, head }: RepositoryState, commit: string, at: number): string[] {
  const step = head.stepOf(commit) ?? Infinity;
  const apart = reachable.filter(
    ({ hash, committedAt }) => committedAt <= at && !head.isOnChain(hash) && (head.stepOf(hash) ?? Infinity) > step,
  );
  const parents = new Set(apart.flatMap((one) => one.parents));
  return apart.flatMap(({ hash }) => (parents.has(hash) ? [] : hash));
}

const unreadable = (commit: string): Refusal =>
  new Refusal(
    `Git cannot give the files of commit ${commit.slice(0, 7)}. In a partial clone, fetch them first; otherwise run \`git fsck\`.`,
  );

/** A temporary copy of the team's files that moves from one past state to the next. The team's own are only read. */
export class Checkout {
  #files = new Map<string, TreeFile>();

  private constructor(
    private readonly source: string,
    readonly root: string,
    private readonly gitFolder: string,
    /** Holds the copy, and whatever else is to go with it. */
    readonly temporary: string,
    private readonly history?: RepositoryState,
  ) {}

  /** The copy is a repository that borrows the team's objects and none of its settings, so the past has its own history. */
  static async create(source: string): Promise<Checkout> {
    const prefix = (await gitText(source, ['rev-parse', '--show-prefix'])) ?? '';
    const repository = new Repository(source);
    await repository.refresh(true);
    const temporary = fs.realpathSync(fs.mkdtempSync(join(os.tmpdir(), 'a7sus4-replay-')));
    const top = join(temporary, 'files', prefix ? 'repository' : basename(source));
    fs.mkdirSync(join(top, prefix), { recursive: true });
    await borrowObjects(source, top);
    return new Checkout(source, resolve(top, prefix), join(top, '.git'), temporary, repository.state);
  }

  /** Returns the absolute paths that changed. */
  async moveTo({ commit, at }: PastState): Promise<Set<string>> {
    const [old, files] = [this.#files, await this.#list(commit)];
    const differs = (file: TreeFile, other?: TreeFile): boolean =>
      file.blob !== other?.blob || file.mode !== other.mode;
    const gone = [...old.values()].filter((file) => differs(file, files.get(file.path)));
    const come = [...files.values()].filter((file) => differs(file, old.get(file.path)));
    // As git does, these are replaced by a rename, which is how a change of refs is noticed.
    replaceFile(join(this.gitFolder, 'HEAD'), `${commit}\n`);
    const branches = this.history ? sideTips(this.history, commit, at) : [];
    replaceFile(
      join(this.gitFolder, 'packed-refs'),
      branches.map((hash) => `${hash} refs/heads/${hash.slice(0, 12)}\n`).join(''),
    );
    // In the first state, each file is as old as the commit that last wrote it.
    const history = new GitHistory(new Repository(this.root));
    if (old.size === 0) await history.repository.refresh(true);

    for (const { path } of gone) this.#remove(path);
    for (const batch of batches(come)) {
      const wanted = batch.filter(hasContent).map(({ blob }) => `${blob}\n`);
      const output = await runGit(this.source, ['cat-file', '--batch=%(objectsize)'], wanted.join(''));
      if (!output) throw unreadable(commit);
      let offset = 0;
      for (const file of batch) {
        const start = hasContent(file) ? offset + `${file.size}\n`.length : offset;
        const bytes = hasContent(file) ? output.subarray(start, start + file.size) : undefined;
        if (bytes && output.toString('latin1', offset, start) !== `${file.size}\n`) throw unreadable(commit);
        if (bytes) offset = start + file.size + 1;
        this.#write(file, bytes, new Date(history.timeOf(file.path, file.blob, at)));
      }
    }
    this.#files = files;
    return new Set([...gone, ...come].map(({ path }) => join(this.root, path)));
  }

  dispose(): void {
    fs.rmSync(this.temporary, { recursive: true, force: true });
  }

  async #list(commit: string): Promise<Map<string, TreeFile>> {
    const listing = await gitText(this.source, ['ls-tree', '-r', '-l', '-z', commit]);
    if (listing === undefined) throw unreadable(commit);
    const files = new Map<string, TreeFile>();
    for (const [, mode = '', blob = '', size = '', path = ''] of listing.matchAll(
      /(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g,
    ))
      if (!UNSAFE.test(path)) files.set(path, { path, mode, blob, size: Number(size) || 0 });
    return files;
  }

  #remove(path: string): void {
    if (!hasRealFolders(this.root, path, false)) return;
    const file = join(this.root, path);
    if (lstatIfThere(file)?.isDirectory() === false) fs.unlinkSync(file);
    // Git holds no empty folder.
    for (
      let folder = dirname(file);
      folder !== this.root && fs.readdirSync(folder).length === 0;
      folder = dirname(folder)
    )
      fs.rmdirSync(folder);
  }

  #write({ path, mode, size }: TreeFile, bytes: Buffer | undefined, time: Date): void {
    const file = join(this.root, path);
    // Where names differ only in case, the first one keeps the place.
    if (!hasRealFolders(this.root, path, true) || lstatIfThere(file)) return;
    // A link to itself makes what a submodule holds unreadable rather than absent, so that nothing fails for it.
    if (mode === SUBMODULE) fs.symlinkSync(basename(file), file);
    else if (mode === LINK) fs.symlinkSync(bytes ?? '', file);
    else fs.writeFileSync(file, bytes ?? '', { flag: 'wx' });
    // Only the size of a file over the limit is ever looked at.
    if (!bytes && mode !== SUBMODULE) fs.truncateSync(file, size);
    fs.lutimesSync(file, time, time);
  }
}
