import { Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { runGit } from '../../evidence/git/run.js';
import { pastTime } from '../../text/time/since.js';

/** The team's files as one commit left them. */
export interface PastState {
  commit: string;
  /** Never earlier than the state before, whatever the committer's clock said. */
  at: number;
  author: { name: string; email: string };
  isMerge: boolean;
}

export const gitText = async (root: string, args: string[]): Promise<string | undefined> =>
  (await runGit(root, args))?.toString().replace(/\n$/, '');

/** The commits on the current branch's own line that changed anything under the root, oldest first. */
export async function pastStates(root: string): Promise<PastState[]> {
  const format = '--format=%x01%H%x00%P%x00%ct%x00%an%x00%ae';
  const log = await gitText(root, ['rev-list', '--first-parent', '--reverse', format, 'HEAD', '--', '.']);
  let at = 0;
  return (log ?? '')
    .split('\n')
    .filter((line) => line.startsWith('\x01'))
    .map((line) => {
      const [commit = '', parents = '', time = '', name = '', email = ''] = line.slice(1).split('\0');
      at = Math.max(at, Number(time) * SECOND || 0);
      return { commit, at, author: { name, email }, isMerge: parents.includes(' ') };
    });
}

/** The index of the first state that has the change, which is given as a commit or a time. */
export async function splitIndex(root: string, states: PastState[], written: string, now: number): Promise<number> {
  const commit = await gitText(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${written}^{commit}`]);
  if (commit) {
    const later = await gitText(root, ['rev-list', '--ancestry-path', `${commit}..HEAD`]);
    const changed = new Set([commit, ...(later ?? '').split('\n')]);
    return states.findIndex((state) => changed.has(state.commit));
  }
  const time = pastTime(written, now);
  if (time === undefined)
    throw new Refusal(`--split: "${written}" is no commit, time or duration. Give the commit that made the change.`);
  return states.findIndex(({ at }) => at >= time);
}

/** The states to audit, from `first` up to `end`: the latest, or with a split, those nearest to it on both sides. */
export function chooseWindow(
  earliest: number,
  total: number,
  most: number,
  split?: number,
): [first: number, end: number] {
  const end = split === undefined ? total : Math.min(total, Math.max(split + Math.floor(most / 2), earliest + most));
  return [Math.max(earliest, end - most), end];
}
