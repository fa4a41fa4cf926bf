// Most stops claim nothing. Once a session has had one, the next is known to be the same by the files' stamps alone.
import fs from 'node:fs';
import { statePath, type Place } from '../../config/places.js';
import type { Receipt } from '../../model/receipt.js';
import { Cache, type CacheEntry } from '../../util/cache.js';
import { stampAt } from '../../util/file-stamp.js';
import { MTIME_SLACK } from '../../util/time.js';

export const gateCache = (place: Place): Cache => new Cache(statePath(place, 'cache'));

/** A stop that names a unit or an agent can be a claim by itself, so it has no entry. */
const entryOf = (
  place: Place,
  { session, subagent, worktree, unit, agent }: Receipt,
): CacheEntry<[path: string, stamp: string][]> | undefined =>
  session === undefined || (unit ?? agent) !== undefined
    ? undefined
    : gateCache(place).entry('stop', [place.root, worktree, session, subagent]);

/** Notes that the stop claimed nothing in these files and folders, unless one may have changed while they were read. */
export function noteEmptyStop(place: Place, receipt: Receipt, paths: readonly string[]): void {
  const entry = entryOf(place, receipt);
  if (!entry) return;
  const stamps = paths.map((path): [string, string] => [path, stampAt(path)]);
  const isOld = (path: string): boolean =>
    (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < receipt.at - MTIME_SLACK;
  if (paths.every(isOld)) entry.write(stamps);
}

export const isAsLastEmptyStop = (place: Place, receipt: Receipt): boolean =>
  entryOf(place, receipt)
    ?.read()
    ?.every(([path, stamp]) => stampAt(path) === stamp) ?? false;
