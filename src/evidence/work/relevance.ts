// Whether the work that is tied to a unit is what its brief and its claim speak of.
import { posix } from 'node:path';
import type { GitEvidence } from '../../model/work.js';
import { foldCode, identifiersIn, stemsIn } from '../../text/claim/keywords.js';
import { isSource } from '../../text/prose/paths.js';
import { decode } from '../../util/file-contents.js';
import { fold } from '../../util/words.js';
import { tidy } from '../files/candidate-paths.js';
import { bytesAfter, changesIn, type WorkChange } from './changes.js';
import { pathsIn } from './commit-index.js';
import type { Tie, WorkSearch } from './tie.js';

/** With fewer words on either side, or with more changes, a low share of common words tells nothing. */
const FEWEST_STEMS = 5;
const FEWEST_CHARACTERS = 500;
const MOST_CHANGES = 20;
/** Related work holds at least this share of the task's words, or of its title's. */
const SHARE_OF_TEXT = 1 / 4;
const SHARE_OF_TITLE = 1 / 2;

const stemOf = (path: string): string =>
  fold(posix.basename(path)).replace(/^test_|([._-](test|spec)s?)?\.[^.]+$/g, '');

const mentionsOf = ({ texts }: WorkSearch): string[] =>
  [texts.orders, ...texts.claims].flatMap(({ mentions }) => mentions);

const namedWork = ({ named, view }: WorkSearch): string[] => [...named].filter((path) => !view.isPaperwork(path));

/** Whether the work changes a file that is named, its test, or anything in a named folder. */
function touchesNamed(search: WorkSearch, changes: readonly WorkChange[]): boolean {
  const stems = new Set(namedWork(search).map(stemOf));
  const folders = mentionsOf(search).map((one) => `/${tidy(one).replace(/\/?(\*.*)?$/, '')}/`);
  return changes.some(
    (change) =>
      search.isNamed(change) ||
      stems.has(stemOf(change.path)) ||
      folders.some((folder) => `/${change.path}`.includes(folder)),
  );
}

/** The files that the unit should change, unless a commit beside the tied work changes one. */
async function unchangedTargets(search: WorkSearch, { by }: Tie): Promise<string[]> {
  const { state, period, targets } = search;
  if (targets.size === 0) return [];
  // A commit may only refer to the unit, while the one beside it that does the work names nobody.
  const beside = by === 'branch' ? [] : [...(await search.nearby()), ...period.beforeBrief.flatMap(changesIn)];
  if (beside.some((change) => search.isTarget(change))) return [];
  const existedThen = (path: string): boolean =>
    ([...pathsIn(state).commitsByPath.get(path)][0]?.committedAt ?? Infinity) <= period.to;
  return namedWork(search).filter((path) => targets.has(path) && existedThen(path));
}

/** The source files that its plan forecasts, if none ever existed and the work creates no file that could stand for one. */
async function uncreatedForecasts(search: WorkSearch, { changes }: Tie): Promise<string[]> {
  const { unit, view } = search;
  if (changes.some(({ before }) => before === undefined)) return [];
  const paths = unit.deliverables.flatMap(({ path, isForecast }) => (isForecast ? tidy(path) : []));
  for (const path of paths) {
    const isThere = search.resolve(posix.basename(path)).length > 0 || view.workspace.disk.locate(path).kind === 'file';
    if (isThere || (await view.repository.isIgnored(path))) return [];
  }
  return paths.filter(isSource);
}

/** The changed files' paths and texts, with what the work took out of them. Nothing, if any cannot be read as text. */
async function textOf({ view: { repository } }: WorkSearch, changes: WorkChange[]): Promise<string | undefined> {
  const texts: string[] = [];
  for (const change of changes) {
    const { path, before, after, file } = change;
    const sides = await Promise.all([
      ...(before === undefined ? [] : [repository.readObject(before)]),
      ...((after ?? file) === undefined ? [] : [bytesAfter(repository, change)]),
    ]);
    for (const bytes of sides) {
      const text = bytes && decode(bytes);
      if (text === undefined) return undefined;
      texts.push(path, text);
    }
  }
  return foldCode(texts.join('\n'));
}

/**
 * Whether the changed files hold hardly any of the task's words. A task may be in another language than its code, so it
 * must order a change in English, or name identifiers of which the files hold none.
 */
async function sharesFewWords(search: WorkSearch, { changes }: Tie): Promise<boolean> {
  const { texts, unit } = search;
  const [stems, inTitle, identifiers] = [stemsIn(texts.all), stemsIn(unit.title ?? ''), identifiersIn(texts.all)];
  const isOrder = texts.orders.orders === 'change';
  if (stems.length < FEWEST_STEMS || changes.length > MOST_CHANGES || !(isOrder || identifiers.length > 0))
    return false;
  const text = await textOf(search, changes);
  if (text === undefined || text.length < FEWEST_CHARACTERS) return false;
  const holds = (word: string): boolean => text.includes(foldCode(word));
  const reaches = (share: number, words: string[]): boolean =>
    words.length > 0 && words.filter(holds).length >= share * words.length;
  return !reaches(SHARE_OF_TITLE, inTitle) && !reaches(SHARE_OF_TEXT, stems) && (isOrder || !identifiers.some(holds));
}

export async function relevanceOf(
  search: WorkSearch,
  tie: Tie,
): Promise<Pick<GitEvidence, 'untouched' | 'isUnrelated'>> {
  if (tie.by === undefined || touchesNamed(search, tie.changes)) return { untouched: [], isUnrelated: false };
  const untouched = [...(await unchangedTargets(search, tie)), ...(await uncreatedForecasts(search, tie))];
  // A branch or a message says whose the work is, so only a named file that it leaves alone can put it in doubt.
  const isOpenToDoubt = tie.by === 'claim' || namedWork(search).length > 0 || mentionsOf(search).some(isSource);
  return { untouched, isUnrelated: untouched.length === 0 && isOpenToDoubt && (await sharesFewWords(search, tie)) };
}
