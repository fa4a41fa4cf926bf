import { posix } from 'node:path';
import type { Observation } from '../../model/observation.js';
import type { Deliverable } from '../../model/unit.js';
import { pathMatcher } from '../../text/glob.js';
import { hollowness } from '../../text/hollow.js';
import { isSource } from '../../text/prose/paths.js';
import { isEmptyBlob } from '../git/blobs.js';
import type { LastWrite } from '../git/history.js';
import { tidy, type CandidatePaths } from './candidate-paths.js';
import type { TreeSearch } from './tree-search.js';

/** What to make of a deliverable that is nowhere on disk. */
export function absenceOf(deliverable: Deliverable, candidates: CandidatePaths, search: TreeSearch): Observation {
  const { expected: path, unplaced } = candidates;
  const commit = committed(deliverable, candidates, search);
  if (commit) {
    const empty = isEmptyBlob(commit.blob) && hollowness('', path) !== undefined;
    return { kind: 'committed', path: commit.path, time: commit.time, empty };
  }
  if (unplaced !== undefined && deliverable.source === 'declared')
    return { kind: 'unreadable', path, cause: 'it lies outside the root' };
  const excuse = excuseFor(deliverable, candidates, search);
  return {
    kind: 'absent',
    path,
    excuse,
    stray: excuse === undefined && search.lookup.claimed ? search.stray(path) : undefined,
  };
}

function excuseFor(
  { source, intent, isForecast }: Deliverable,
  { expected, unplaced }: CandidatePaths,
  search: TreeSearch,
): string | undefined {
  if (unplaced !== undefined && source !== 'reply') return unplaced;
  if (isForecast) return 'a plan only forecasts its files';
  if (intent === 'update') return 'the agent was only told to update it';
  if (expected.endsWith('/.gitkeep') && search.scope.disk.locate(posix.dirname(expected)).kind === 'folder')
    return 'it only keeps its folder in git, and the folder is there';
  const wasToGo = source === 'record' && search.lookup.unit.removes.some((path) => tidy(path) === expected);
  if (wasToGo) return 'the brief has it deleted or renamed';
  const [namesake] = source === 'record' && !expected.includes('/') ? search.endingWith(expected) : [];
  if (namesake) return `it is listed by its name alone, and there is ${namesake}`;
  if (source !== 'prose') return undefined;
  const remover = search.scope.units.removerOf(expected, search.lookup.unit);
  if (remover) return `${remover.id} has it deleted or renamed`;
  // A document is looked for where it was asked for, but code goes where the project has its like.
  const isCode = isSource(expected) || /\.ya?ml$|(?:^|\/)index\.html$/.test(expected);
  const similarFile = isCode ? search.similarFile(expected) : undefined;
  return similarFile && `it seems to have been written as ${similarFile}`;
}

function committed(
  { source }: Deliverable,
  { places, partial, expected }: CandidatePaths,
  search: TreeSearch,
): LastWrite | undefined {
  const { git, files } = search.scope;
  const commits = [
    ...places.flatMap((path) => git.commitsOf(path, false)),
    ...(partial === undefined
      ? []
      : git.commitsOf(partial, true).filter(({ path }) => search.mayBeMine(path, partial))),
  ];
  if (source === 'declared' && search.dependsOn.some(({ on }) => on === 'tree')) {
    const isMatch = pathMatcher(expected);
    for (const commit of git.all()) if (isMatch(commit.path)) commits.push(commit);
  }
  const { wasBeforeBrief } = search.lookup;
  return commits.find(
    ({ path, time, removedBy }) =>
      search.isRecent(time) && !files.has(path) && !(removedBy && wasBeforeBrief?.(removedBy)),
  );
}
