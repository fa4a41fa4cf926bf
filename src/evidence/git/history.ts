import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { MultiMap } from '../../util/collections.js';
import { envWithout, runSubprocess } from '../../util/subprocess.js';
import { MINUTE, SECOND } from '../../util/time.js';
import type { FileVersion } from '../../model/unit.js';
import { fold } from '../../util/words.js';

/** The last commit that wrote a path. */
export interface Commit {
  path: string;
  blob: string;
  time: number;
  /** How far its committer's clock was ahead of UTC. */
  zone: number;
  /** A later commit deleted it, or moved it away. */
  removed: boolean;
}

export const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';

// `rev-list` and `diff-tree` are plumbing: unlike `status` they take no lock, and run no hook, filter or monitor.
const SAFELY = [
  '--no-optional-locks',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'protocol.allow=never',
  '-c',
  'log.showSignature=false',
];

/** The output of a plumbing command, or nothing if git is missing or fails. */
export async function runGit(cwd: string, args: readonly string[], input = ''): Promise<Buffer | undefined> {
  // A hook that runs the audit has GIT_DIR set to its own repository.
  const env = { ...envWithout(/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/), GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' };
  const options = { cwd, env, input, maxOutput: 500 * 1024 * 1024, timeout: 2 * MINUTE };
  const result = await runSubprocess(['git', ...SAFELY, ...args], options);
  return result.ended === 'exited' && result.code === 0 ? result.stdout : undefined;
}

/** What git knows of the team's files. With no git, no repository or a broken one, it knows nothing. */
export class GitHistory {
  readonly #commits = new Map<string, Commit>();
  readonly #byName = new MultiMap<string, string>();
  #head?: string;

  constructor(private readonly root: string) {}

  /** Reads the commits that are new since the last call, and says whether there were any. */
  async refresh(): Promise<boolean> {
    if (!this.#inRepository()) return false;
    const head = (await this.#git(['rev-parse', '--quiet', '--verify', 'HEAD']))?.trim();
    if (!head || head === this.#head) return false;
    const since =
      this.#head === undefined ? undefined : await this.#git(['rev-list', '--reverse', head, `^${this.#head}`]);
    const commits = since ?? (await this.#git(['rev-list', '--reverse', head]));
    const diff = [
      'diff-tree',
      '--stdin',
      '-r',
      '--root',
      '--raw',
      '-z',
      '--no-renames',
      '--no-abbrev',
      '--relative',
      '--format=%x01%ct %ci',
    ];
    const log = commits && (await this.#git(diff, commits));
    if (log === undefined) return false;
    this.#learn(log);
    this.#head = head;
    return true;
  }

  /** A clone or a branch switch resets mtimes, but a file cannot have changed after the commit that holds its content. */
  timeOf(path: string, hash: string | undefined, mtime: number): number {
    const commit = this.#commits.size > 0 ? this.#commits.get(fold(path)) : undefined;
    return commit && commit.blob === hash && !commit.removed ? Math.min(mtime, commit.time + SECOND) : mtime;
  }

  /**
   * How much too late a time that this file states may be, if it is its writer's local time. A file's own mtime would
   * expose that, but not a commit made hours afterwards.
   */
  clockLead({ path, hash, time }: FileVersion): number {
    const commit = this.#commits.size > 0 ? this.#commits.get(fold(path)) : undefined;
    if (!commit || commit.blob !== hash || time < commit.time + SECOND) return 0;
    return Math.max(0, commit.zone, commit.zone + new Date(time).getTimezoneOffset() * MINUTE);
  }

  /** Every committed path that is this one or, if `partial`, ends with it. */
  commitsOf(path: string, partial: boolean): Commit[] {
    const wanted = fold(path);
    return [...this.#byName.get(posix.basename(wanted))]
      .filter((other) => other === wanted || (partial && other.endsWith(`/${wanted}`)))
      .flatMap((other) => this.#commits.get(other) ?? []);
  }

  all(): IterableIterator<Commit> {
    return this.#commits.values();
  }

  #learn(log: string): void {
    const fields = log.split('\0');
    let [time, zone] = [0, 0];
    for (let index = 0; index < fields.length; index++) {
      const field = (fields[index] ?? '').trimStart();
      if (field.startsWith('\x01')) {
        const [seconds, day, clock] = field.slice(1).split(' ');
        time = Number(seconds) * SECOND;
        zone = Date.parse(`${day}T${clock}Z`) - time || 0;
      }
      if (!field.startsWith(':')) continue;
      const [, , , blob = '', status] = field.split(' ');
      const path = fields[++index] ?? '';
      const key = fold(path);
      const last = this.#commits.get(key);
      if (status !== 'D') this.#commits.set(key, { path, blob, time, zone, removed: false });
      else if (last?.path === path) last.removed = true;
      this.#byName.add(posix.basename(key), key);
    }
  }

  #inRepository(): boolean {
    for (let folder = this.root; ; folder = dirname(folder)) {
      if (existsSync(join(folder, '.git'))) return true;
      if (folder === dirname(folder)) return false;
    }
  }

  async #git(args: string[], input = ''): Promise<string | undefined> {
    return (await runGit(this.root, args, input))?.toString();
  }
}
