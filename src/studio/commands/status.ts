import { print, printJson } from '../../cli/output.js';
import { count } from '../../util/words.js';
import { section, type Block } from '../../report/blocks.js';
import { Desk } from '../desk.js';
import { isFileLocked } from '../../util/lock.js';
import { STATES, wantsAttention, type Standing } from '../standing.js';
import { standingsOf } from '../turn.js';
import { rootOf, type Options } from './common.js';
import { RUN_LOCK } from './run.js';

const HEADINGS: Record<Standing['state'], string> = {
  'needs-person': 'Needs a person',
  skipped: 'Skipped',
  running: 'Running',
  ready: 'Ready',
  waiting: 'Waiting',
  ended: 'Ended',
};

export const standingBlocks = (standings: readonly Standing[]): Block[] =>
  STATES.flatMap((state) =>
    section(HEADINGS[state], {
      list: standings
        .filter((one) => one.state === state)
        .map(({ id, to, why }) => ({ text: [{ text: id, tone: 'strong' }, to ? ` (${to})` : '', `: ${why}`] })),
    }),
  );

export const standingJson = ({ id, to, path, state, why }: Standing): object => ({
  id,
  to: to ?? null,
  path,
  state,
  why,
});

export function run(options: Options & { all?: boolean }, dir?: string): number {
  const desk = new Desk(rootOf(options, dir));
  desk.look();
  const standings = standingsOf(desk);
  const running = isFileLocked(desk.statePath(RUN_LOCK));
  if (options.json) printJson({ schemaVersion: 1, running, work: standings.map(standingJson) });
  else {
    const shown = standings.filter(({ state }) => options.all ?? state !== 'ended');
    const hidden = standings.length - shown.length;
    const rest = hidden > 0 ? `${count(hidden, 'piece')} of work ended; --all lists them.` : 'There is no work yet.';
    print([
      { paragraph: running ? 'The studio is running.' : 'The studio is not running. `a7sus4-studio run` starts it.' },
      ...standingBlocks(shown),
      ...(hidden > 0 || shown.length === 0 ? [{ paragraph: { text: rest, tone: 'faint' } } as const] : []),
    ]);
  }
  return Number(standings.some(wantsAttention));
}
