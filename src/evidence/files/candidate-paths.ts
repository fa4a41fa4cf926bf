import { posix, resolve } from 'node:path';
import type { Deliverable } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { isWithin, type Disk } from '../../workspace/disk.js';
import type { Lookup } from './tree-search.js';

/** Where a path, as somebody wrote it, may be under the root. */
export interface CandidatePaths {
  /** The places to try, likeliest first. */
  places: string[];
  /** Where it should be, when it is in none of them. */
  expected: string;
  /** An ending to look for anywhere under the root. */
  partial?: string;
  /** Why its absence could not be held against anyone. */
  unplaced?: string;
}

const FOREIGN = /^(\/|~|[a-z]:\/|\$\{?\w+\}?\/|%\w+%\/)/i;
/** The system's folders, and those in a home where tools install things. */
const SYSTEM = /^\/(private\/)?(tmp|var|etc|usr|opt|dev|proc|sys|run)\/|^(~|\$\{?HOME\}?)\/\./;

export function tidy(written: string): string {
  const slashed = written
    .trim()
    .replace(/^file:\/\//, '')
    .replaceAll('\\', '/');
  return posix.normalize(slashed.replace(/(?<=\.\w{1,16})(:\d+){1,2}(-\d+)?$/, ''));
}

/** A path from another machine: each of its endings that starts with one of the root's folders may be the one. */
function mapForeign(disk: Disk, path: string): CandidatePaths {
  const segments = path.split('/').slice(1).slice(-24);
  const endings = segments.map((_, start) => segments.slice(start));
  const depthOf = (ending: string[]): number => {
    const missing = ending
      .slice(0, -1)
      .findIndex((_, last) => disk.locate(ending.slice(0, last + 1).join('/')).kind !== 'folder');
    return missing < 0 ? ending.length - 1 : missing;
  };
  const rootName = fold(posix.basename(disk.root.replaceAll('\\', '/')));
  const belowRoot = endings.filter((_, start) => fold(segments[start - 1] ?? '') === rootName);
  const anchored = endings.filter((ending) => depthOf(ending) > 0).sort((a, b) => depthOf(b) - depthOf(a));
  const [best] = [...anchored, ...belowRoot.filter((ending) => ending.length === 1)];
  const places = [
    ...new Set([...belowRoot, ...anchored, ...(best ? [] : endings.slice(-1))].map((ending) => ending.join('/'))),
  ];
  if (best && !SYSTEM.test(path)) return { places, expected: best.join('/') };
  return { places, expected: path, unplaced: 'it cannot be placed under the root' };
}

export function candidatePaths(
  disk: Disk,
  { path: written, source, line }: Deliverable,
  { unit: { brief, folder }, pathsStartAtRoot }: Lookup,
): CandidatePaths {
  const path = tidy(written);
  const isProse = source === 'prose' || (source === 'reply' && line !== undefined);
  if (FOREIGN.test(path)) {
    const absolute = resolve(disk.root, path);
    const isHere = path.startsWith('/') ? isWithin(disk.root, absolute) || disk.isAllowed(absolute) : false;
    if (!isHere) return mapForeign(disk, path);
    return { places: [disk.relative(absolute)], expected: disk.relative(absolute) };
  }
  if (!isProse) return { places: [path], expected: path };

  const beside = posix.join(posix.dirname(brief.path), path);
  if (path.startsWith('../')) {
    const places = [beside, path].filter(
      (candidate) => disk.isAllowed(disk.absolute(candidate)) || isWithin(disk.root, disk.absolute(candidate)),
    );
    return { places, expected: path, unplaced: 'it cannot be placed under the root' };
  }
  const [first = '', ...rest] = path.split('/');
  const hasFolder = (under: string): boolean => disk.locate(posix.join(under, first)).kind === 'folder';
  const candidates = { places: [...new Set([beside, path])], partial: path };
  if (rest.length === 0) return { ...candidates, expected: folder === undefined ? path : beside };
  if (pathsStartAtRoot || hasFolder('.')) return { ...candidates, expected: path };
  return hasFolder(posix.dirname(brief.path))
    ? { ...candidates, expected: beside }
    : { ...candidates, expected: path, unplaced: `there is no folder ${first}` };
}
