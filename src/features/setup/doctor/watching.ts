import fs from 'node:fs';
import { readIfThere } from '../../../util/files.js';
import { codeOf, messageOf } from '../../../util/errors.js';
import { formatDuration } from '../../../util/time.js';
import { count, formatNumber } from '../../../util/words.js';
import { fault, ok, warning, type Diagnosis } from './diagnosis.js';

/** Linux's numbers for the file systems on which a change made elsewhere raises no event. */
const REMOTE = new Map([
  [0x6969, 'NFS'],
  [0xff534d42, 'CIFS'],
  [0xfe534d42, 'SMB'],
  [0x01021997, '9p'],
  [0x65735546, 'FUSE'],
  [0x786f4256, 'VirtualBox'],
]);

export const remoteKind = (folder: string): string | undefined =>
  process.platform === 'linux' ? REMOTE.get(fs.statfsSync(folder).type >>> 0) : undefined;

/** The system's support for watching a folder. */
export interface WatchFacts {
  /** Why a trial watch failed, if it did. */
  error?: string;
  maxWatches?: number;
  remote?: string;
}

export function watchFacts(root: string): WatchFacts {
  const facts: WatchFacts = {
    maxWatches: Number(readIfThere('/proc/sys/fs/inotify/max_user_watches')) || undefined,
    remote: remoteKind(root),
  };
  try {
    fs.watch(root).close();
    return facts;
  } catch (error) {
    return { ...facts, error: codeOf(error) ?? messageOf(error) };
  }
}

export function checkWatching(folders: number, poll: number | undefined, facts: WatchFacts): Diagnosis {
  const { error, maxWatches = Infinity, remote } = facts;
  if (poll !== undefined) return ok(`It polls every ${formatDuration(poll)}, as configured, and needs no watches.`);
  const limit = `fs.inotify.max_user_${error === 'EMFILE' ? 'instances' : 'watches'}`;
  const fix = `Raise ${limit} with sysctl, or set \`poll: 2s\` in a7sus4.yaml.`;
  const need = `The layouts have ${count(folders, 'folder')} to watch`;
  if (error !== undefined) return fault(`File events are not available (${error}), so the monitor must poll.`, fix);
  if (folders > maxWatches) return fault(`${need}, and the limit is ${formatNumber(maxWatches)}.`, fix);
  if (folders > maxWatches / 2)
    return warning(`${need}, over half of the ${formatNumber(maxWatches)} that all your programs share.`, fix);
  if (remote !== undefined) {
    return warning(
      `The root is on a ${remote} mount, where changes made elsewhere may raise no event.`,
      'Set `poll: 2s` in a7sus4.yaml.',
    );
  }
  return ok(`File events work. ${need}${maxWatches === Infinity ? '' : `; the limit is ${formatNumber(maxWatches)}`}.`);
}
