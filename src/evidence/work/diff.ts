import type { ChangedText, DiffFaults } from '../../model/code-changes.js';
import type { Quoted } from '../../model/statements.js';
import type { DiffEvidence } from '../../model/work.js';
import { pathMatcher } from '../../text/glob.js';
import { decode, MIB } from '../../util/file-contents.js';
import { isCode, isTestCode } from '../code/languages.js';
import { readDiff } from '../code/read-diff.js';
import { tidy } from '../files/candidate-paths.js';
import type { Commit } from '../git/commits.js';
import { RepositoryState, type Repository } from '../git/repository.js';
import { byPath, bytesAfter, isDeletion, lastOf, type WorkChange } from './changes.js';
import { canMean, type WorkSearch } from './tie.js';

const MOST_FILES = 500;
const MOST_FORBIDDEN = 10;

type Changes = [WorkChange, ...WorkChange[]];

/** The file before the first change and after the last. Nothing, if either cannot be read as text. */
async function netChange(repository: Repository, changes: Changes): Promise<ChangedText | undefined> {
  const [{ path, before }, last] = [changes[0], lastOf(changes)];
  const sides = await Promise.all([
    before === undefined ? null : repository.readObject(before),
    isDeletion(last) ? null : bytesAfter(repository, last),
  ]);
  const [old, next] = sides.map((bytes) => bytes && (bytes.length <= MIB ? decode(bytes) : undefined));
  return old === undefined || next === undefined
    ? undefined
    : { path, before: old ?? undefined, after: next ?? undefined };
}

/** The files that history held when a commit was made or, given none, now. */
function pathsAt(state: RepositoryState, { order = Infinity }: Partial<Commit> = {}): string[] {
  const paths = new Set<string>();
  for (const { changes } of state.reachable.filter((commit) => commit.order <= order))
    for (const { path, after } of changes) paths[after === undefined ? 'delete' : 'add'](path);
  return [...paths];
}

async function faultsIn({ view: { repository }, state }: WorkSearch, files: Changes[]): Promise<DiffFaults> {
  const deletion = files.map(lastOf).find((change) => isDeletion(change) && isTestCode(change.path));
  const texts = await Promise.all(files.map((changes) => netChange(repository, changes)));
  return readDiff(
    texts.filter((text) => text !== undefined),
    deletion && pathsAt(state, deletion.commit),
  );
}

/** Whether somebody else changed the file between two of these changes. */
const isInterrupted = (changes: Changes): boolean =>
  changes.some(({ before }, index) => index > 0 && before !== changes[index - 1]?.after);

/** The faults in the net change. Where others changed a file in between, a fault must also show in one of the unit's own changes. */
async function codeFaults(search: WorkSearch, all: Changes[]): Promise<DiffFaults> {
  const files = all.filter(([{ path }]) => isCode(path));
  // Tests may have moved into a file that was not read.
  if (files.length > MOST_FILES) return { weakenedTests: [], stubs: [] };
  const net = await faultsIn(search, files);
  const faulted = new Set([...net.weakenedTests, ...net.stubs].map(({ path }) => path));
  const shared = files.filter((changes) => faulted.has(changes[0].path) && isInterrupted(changes));
  const own = new Set<string>();
  for (const change of shared.flat()) {
    const { weakenedTests, stubs } = await faultsIn(search, [[change]]);
    for (const { path, name } of [...weakenedTests, ...stubs]) own.add(`${path} ${name}`);
  }
  const isOwn = ({ path, name }: { path: string; name: string }): boolean =>
    own.has(`${path} ${name}`) || !shared.some(([first]) => first.path === path);
  return { weakenedTests: net.weakenedTests.filter(isOwn), stubs: net.stubs.filter(isOwn) };
}

/** A path, a folder or a glob. In prose a bare name means that file wherever it is, if only one file has it. */
function rulesOut(search: WorkSearch, { text, line }: Quoted): (path: string) => boolean {
  const written = tidy(text).replace(/\/$/, '');
  const [isMatch, isWithin] = [pathMatcher(written), pathMatcher(`${written}/`)];
  const isUnique = line !== undefined && search.resolve(written).length === 1;
  return (path) => isMatch(path) || isWithin(path) || (isUnique && canMean(written, path));
}

function firstChangedLine({ before = '', after = '' }: ChangedText): number {
  const old = before.split('\n');
  return (
    Math.max(
      after.split('\n').findIndex((line, index) => line !== old[index]),
      0,
    ) + 1
  );
}

export async function diffOf(search: WorkSearch, sure: readonly WorkChange[]): Promise<DiffEvidence> {
  const { repository } = search.view;
  const { orders, claims } = search.texts;
  // A change that was made and then undone is no change.
  const files = [...byPath(sure).values()].filter(
    (changes) => lastOf(changes).file !== undefined || changes[0].before !== lastOf(changes).after,
  );
  const bans = [...search.unit.forbid.map((text) => ({ text })), ...orders.forbids].map((by) => ({
    by,
    isBanned: rulesOut(search, by),
  }));
  const isAskedFor = (path: string): boolean => search.unit.deliverables.some((one) => canMean(one.path, path));
  const banned = files.flatMap((changes) => {
    const ban = bans.find(({ isBanned }) => isBanned(changes[0].path));
    return ban && !isAskedFor(changes[0].path) ? { changes, by: ban.by } : [];
  });
  const forbidden = await Promise.all(
    banned.slice(0, MOST_FORBIDDEN).map(async ({ changes, by }) => {
      const text = await netChange(repository, changes);
      return text && text.before === text.after
        ? []
        : { path: changes[0].path, line: text ? firstChangedLine(text) : 1, by };
    }),
  );
  return {
    ...(await codeFaults(search, files)),
    forbidden: forbidden.flat(),
    tellsOfTests: orders.tellsOfTests || claims.some(({ tellsOfTests }) => tellsOfTests),
    asksForStub: orders.asksForStub,
  };
}
