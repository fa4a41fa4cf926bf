import fs from 'node:fs';
import type { Unit } from '../../model/unit.js';
import { MTIME_SLACK } from '../../util/time.js';
import { Disk } from '../../workspace/disk.js';
import { GitHistory } from '../git/history.js';

/** A rename keeps the mtime and sets the ctime. So does a copy that keeps times, but that is older than its own birth. */
function renamedAt(file: string): number | undefined {
  try {
    const { birthtimeMs, mtimeMs, ctimeMs } = fs.lstatSync(file);
    const isOriginal = birthtimeMs > 0 && birthtimeMs <= mtimeMs + MTIME_SLACK;
    return isOriginal && ctimeMs > mtimeMs + MTIME_SLACK ? Math.floor(ctimeMs) : undefined;
  } catch {
    return undefined;
  }
}

/** Adds what the brief's mtime does not tell: when it was moved, and how far out the time that it states may be. */
export function withBriefTimes(unit: Unit, disk: Disk, git: GitHistory): Unit {
  const movedAt = unit.archive && renamedAt(disk.absolute(unit.archive.path));
  const dispatchSlack = unit.dispatchedAt === undefined ? 0 : git.clockLead(unit.brief);
  return movedAt === undefined && dispatchSlack === 0 ? unit : { ...unit, movedAt, dispatchSlack };
}
