// Runs one check on one tree.
import { basename, join, posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Check } from '../../config/verify.js';
import type { CheckRun } from '../../model/checks.js';
import { isSource } from '../../text/prose/paths.js';
import { envWithout, runSubprocess, type SubprocessResult } from '../../util/subprocess.js';
import { formatDuration } from '../../util/time.js';
import { withLf } from '../../util/words.js';
import { writeCopy } from './copy.js';
import { pythonVariables, share, usualPaths } from './dependencies.js';
import { withScratch } from './scratch.js';
import type { Tree } from './tree.js';

export interface CheckJob {
  check: Check;
  tree: Tree;
  treeId: string;
  /** A tree's id, from its files as they are now. */
  idOf: (tree: Tree) => Promise<string>;
  /** The tops of the checkouts that may hold its dependencies, the nearest to the work first. */
  checkouts: [string, ...string[]];
  /** From a checkout's top to the team's root, where the command runs. */
  prefix: string;
  /** Given if the check is to run in the first checkout, which holds this very tree. It reads that checkout again. */
  inPlace?: () => Promise<Tree | undefined>;
}

interface Ended {
  run: CheckRun;
  /** The folders whose dependencies it used. */
  shared: string[];
  /** The trees that the result is true of. */
  treeIds: string[];
}

const TAIL = { lines: 40, characters: 3000 };
const NOT_FOUND = 127;
/** The auditor's own, and those by which a git hook would lead the check to another repository. */
const HIDDEN_VARIABLES = /^(A7_|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$|FORCE_COLOR$)/;

/** The end of both streams, with paths as they are in the repository. Neither stream can push out the other. */
function tailOf({ stdout, stderr }: SubprocessResult, top: string): string {
  const texts = [stdout, stderr]
    .map((bytes) => withLf(stripVTControlCharacters(bytes.toString())))
    .map((text) => text.replaceAll(`file://${top}/`, '').replaceAll(`${top}/`, ''))
    .map((text) => text.split('\n').filter((line) => line.trim() !== ''))
    .filter((lines) => lines.length > 0);
  const share = (limit: number): number => -limit / texts.length;
  return texts.map((lines) => lines.slice(share(TAIL.lines)).join('\n').slice(share(TAIL.characters))).join('\n');
}

/** Why a run says nothing about the code, if it does not. */
function whyNoAnswer(result: SubprocessResult, program: string, timeout: number): string | undefined {
  if (result.ended === 'not-started') return `${program} could not be started (${result.cause})`;
  if (result.ended !== 'exited') return `it did not finish within ${formatDuration(timeout)}`;
  if (result.code === NOT_FOUND) return 'a program that it needs was not found';
  return result.code === 'SIGKILL' ? 'it was killed, perhaps for want of memory' : undefined;
}

async function runIn(top: string, job: CheckJob, variables: NodeJS.ProcessEnv, signal: AbortSignal): Promise<CheckRun> {
  const { command, setup, timeout } = job.check;
  const cwd = join(top, job.prefix, '.');
  // With CI set, test runners do not wait for changes.
  const env = { CI: 'true', ...envWithout(HIDDEN_VARIABLES), NO_COLOR: '1', PWD: cwd, ...variables };
  const run = async (words: readonly string[]): Promise<CheckRun> => {
    const options = { cwd, env, timeout, signal, maxOutput: 64 * 1024, onOverflow: 'keep-tail' } as const;
    const result = await runSubprocess(words, options);
    signal.throwIfAborted();
    const exit = result.ended === 'exited' ? result.code : '';
    if (exit === 0) return { result: 'passed' };
    const [cause, output] = [whyNoAnswer(result, words[0] ?? '', timeout), tailOf(result, top)];
    return cause === undefined ? { result: 'failed', exit, output } : { result: 'not-run', cause, output };
  };

  const prepared = setup && (await run(setup));
  if (prepared && prepared.result !== 'passed') {
    const why = prepared.result === 'failed' ? `exit ${prepared.exit}` : prepared.cause;
    return { result: 'not-run', cause: `its set-up failed (${why})`, output: prepared.output };
  }
  const first = await run(command);
  return first.result === 'failed' ? run(command) : first;
}

async function runInPlace(
  job: CheckJob,
  variables: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Ended | undefined> {
  const { check, tree, checkouts, prefix, idOf } = job;
  const [top] = checkouts;
  const idOfCode = ({ commit, uncommitted }: Tree): Promise<string> =>
    idOf({ commit, uncommitted: uncommitted && { top, paths: uncommitted.paths.filter(isSource) } });
  const code = await idOfCode(tree);
  if ((await idOf(tree)) !== job.treeId) return undefined;
  const run = await runIn(top, job, variables, signal);
  // A check may leave reports behind, which are no reason to run it again.
  const after = await job.inPlace?.();
  if (!after || (await idOfCode(after)) !== code) return undefined;
  const shared = (check.share ?? usualPaths({ files: [], submodules: [] }, '')).map((path) => join(top, prefix, path));
  return { run, shared, treeIds: [job.treeId, await idOf(after)] };
}

/** Nothing, if the files changed before the check had them. `owner` names the scratch folder. */
export function runCheck(job: CheckJob, owner: string, signal: AbortSignal): Promise<Ended | undefined> {
  const { check, tree, checkouts, prefix } = job;
  return withScratch(owner, async ({ folder, variable }) => {
    const own = { [variable]: '1' };
    if (job.inPlace) return runInPlace(job, own, signal);
    const main = checkouts.at(-1) ?? checkouts[0];
    const top = join(folder, basename(main));
    const contents = await writeCopy(main, tree, top);
    if ((await job.idOf(tree)) !== job.treeId) return undefined;
    const paths = check.share?.map((path) => posix.join(prefix, path)) ?? usualPaths(contents, prefix);
    const shared = check.setup ? [] : share(paths, checkouts, top);
    const run = await runIn(top, job, { ...own, ...pythonVariables(contents, top) }, signal);
    return { run, shared, treeIds: [job.treeId] };
  });
}
