import { print, printJson } from '../../cli/output.js';
import { count } from '../../util/words.js';
import { section, type Block } from '../../report/blocks.js';
import { Studio } from '../studio.js';
import { isFileLocked } from '../../util/lock.js';
import { STATES, needsAttention, type WorkStatus } from '../work-status.js';
import { allStatuses } from '../tick.js';
import { rootOf, type StudioOptions } from './common.js';
import { RUN_LOCK } from './run.js';

const HEADINGS: Record<WorkStatus['state'], string> = {
  'needs-person': 'Needs a person',
  skipped: 'Skipped',
  running: 'Running',
  ready: 'Ready',
  waiting: 'Waiting',
  ended: 'Ended',
};

export const statusBlocks = (statuses: readonly WorkStatus[]): Block[] =>
  STATES.flatMap((state) =>
    section(HEADINGS[state], {
      list: statuses
        .filter((one) => one.state === state)
        .map(({ id, to, why }) => ({ text: [{ text: id, tone: 'strong' }, to ? ` (${to})` : '', `: ${why}`] })),
    }),
  );

export const statusJson = ({ id, to, path, state, why }: WorkStatus): object => ({
  id,
  to: to ?? null,
  path,
  state,
  why,
});

export function run(options: StudioOptions & { all?: boolean }, dir?: string): number {
  const studio = new Studio(rootOf(options, dir));
  studio.refresh();
  const statuses = allStatuses(studio);
  const running = isFileLocked(studio.statePath(RUN_LOCK));
  if (options.json) printJson({ schemaVersion: 1, running, work: statuses.map(statusJson) });
  else {
    const shown = statuses.filter(({ state }) => options.all ?? state !== 'ended');
    const hidden = statuses.length - shown.length;
    const rest = hidden > 0 ? `${count(hidden, 'piece')} of work ended; --all lists them.` : 'There is no work yet.';
    print([
      { paragraph: running ? 'The studio is running.' : 'The studio is not running. `a7sus4-studio run` starts it.' },
      ...statusBlocks(shown),
      ...(hidden > 0 || shown.length === 0 ? [{ paragraph: { text: rest, tone: 'faint' } } as const] : []),
    ]);
  }
  return Number(statuses.some(needsAttention));
}
