import { setImmediate } from 'node:timers/promises';
import { WORTH_CACHING, type CacheEntry } from '../../util/cache.js';
import { SECOND } from '../../util/time.js';
import { readGit } from './run.js';

/** A side is left out where the file did not exist. */
export interface FileChange {
  /** From the team's root. */
  path: string;
  before?: string;
  after?: string;
}

export interface Commit {
  hash: string;
  parents: string[];
  authoredAt: number;
  committedAt: number;
  /** When a monitor first saw it, unless it was there from the start. */
  firstSeenAt?: number;
  /** How far its committer's clock was ahead of UTC. */
  zone: number;
  message: string;
  /** Of a merge, only the files that differ from every parent. */
  changes: FileChange[];
  /** Higher than that of each of its ancestors. */
  order: number;
  /** Changes that were put aside, and that no branch holds. */
  isStash?: boolean;
}

const MOST_STASHES = 10;
const FORMAT = '--format=%x01%H %P%n%at %ct %ci%n%B';
const DIFF = [
  'diff-tree',
  '--stdin',
  '--always',
  '-r',
  '-c',
  '--root',
  '--raw',
  '-z',
  '--no-renames',
  '--no-abbrev',
  FORMAT,
];

const blobOf = (hash = ''): string | undefined => (/^0*$/.test(hash) ? undefined : hash);

function parseHeader(header: string, order: number): Commit {
  const [, hashes = '', times = '', message = ''] = /^(.*)\n(.*)\n?([^]*)/.exec(header) ?? [];
  const [hash = '', ...parents] = hashes.trim().split(' ');
  const [authored, committed, day, clock] = times.split(' ');
  const committedAt = Number(committed) * SECOND;
  const zone = Date.parse(`${day}T${clock}Z`) - committedAt || 0;
  return { hash, parents, authoredAt: Number(authored) * SECOND, committedAt, zone, message, changes: [], order };
}

/** The commits that `tips` reach and `known` do not, ancestors first. It compares trees only, so it needs no blob. */
export async function readCommits(
  cwd: string,
  { tips, known }: { tips: string[]; known: string[] },
  fromRoot: (path: string) => string,
  cache?: CacheEntry<Commit[]>,
): Promise<Commit[]> {
  const revisions = [...tips, ...known.map((hash) => `^${hash}`)].join('\n');
  const listing = readGit(
    cwd,
    ['rev-list', '--ignore-missing', '--reverse', '--date-order', '--stdin'],
    `${revisions}\n`,
  );
  if (!cache) return describe(cwd, await listing, fromRoot);

  // Git lists the commits meanwhile.
  await setImmediate();
  const byHash = new Map(cache.read()?.map((commit) => [commit.hash, commit]));
  const hashes = (await listing).split('\n').slice(0, -1);
  const unread = hashes.filter((hash) => !byHash.has(hash));
  for (const commit of await describe(cwd, unread.map((hash) => `${hash}\n`).join(''), fromRoot))
    byHash.set(commit.hash, commit);
  const commits = hashes.flatMap((hash) => byHash.get(hash) ?? []);
  if (unread.length >= WORTH_CACHING) cache.write(commits);
  return commits;
}

/** The latest stashes, oldest first, each as one commit on top of what was checked out, untracked files included. */
export async function readStashes(
  cwd: string,
  { stash, autostash }: { stash?: string; autostash?: string },
  fromRoot: (path: string) => string,
): Promise<Commit[]> {
  const lists = await Promise.all([
    autostash && readGit(cwd, ['rev-list', '--no-walk', '--parents', '--ignore-missing', '--stdin'], `${autostash}\n`),
    stash && readGit(cwd, ['rev-list', '--walk-reflogs', '--parents', `-${MOST_STASHES}`, 'refs/stash', '--']),
  ]);
  const list = lists.join('');
  const stashes = Array.from(list.matchAll(/^(\w+) (\w+) \w+(?: (\w+))?$/gm)).reverse();
  const asked = stashes.map(([, hash, base, untracked]) => `${hash} ${base}\n${untracked ? `${untracked}\n` : ''}`);
  const byHash = new Map((await describe(cwd, asked.join(''), fromRoot)).map((commit) => [commit.hash, commit]));
  return stashes.flatMap(([, hash = '', base = '', untracked = '']) => {
    const stash = byHash.get(hash);
    const changes = [...(stash?.changes ?? []), ...(byHash.get(untracked)?.changes ?? [])];
    return stash ? { ...stash, parents: [base], changes, isStash: true } : [];
  });
}

/** Each line of `list` is a commit's hash, and may go on with the parent to compare it with. */
async function describe(cwd: string, list: string, fromRoot: (path: string) => string): Promise<Commit[]> {
  const fields = list === '' ? [] : (await readGit(cwd, DIFF, list)).split('\0');
  const commits: Commit[] = [];
  for (let index = 0; index < fields.length; index++) {
    const field = (fields[index] ?? '').trimStart();
    if (field.startsWith('\x01')) commits.push(parseHeader(field.slice(1), commits.length));
    if (!field.startsWith(':')) continue;
    // A mode for each parent and the result, then a hash for each, then the status.
    const words = field.split(' ');
    const [before, after] = [blobOf(words[(words.length - 1) / 2]), blobOf(words.at(-2))];
    commits.at(-1)?.changes.push({ path: fromRoot(fields[++index] ?? ''), before, after });
  }
  return commits;
}
