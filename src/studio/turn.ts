import { messageOf } from '../util/errors.js';
import { endPass } from './board/pass.js';
import { dropNeedlessRetries, settleItem } from './board/settle.js';
import { boardStandings, markStarted } from './board/tasks.js';
import { isOpen } from './board/item.js';
import { slotStandings } from './council/slots.js';
import { councilStandings, settleStep } from './council/steps.js';
import type { Desk } from './desk.js';
import { endingOf, logLaunch } from './launch/ending.js';
import { errorCodeOf } from './launch/error-code.js';
import type { Launch } from './launch/launches.js';
import type { Exit } from './launch/records.js';
import { Overtaken } from './shelf.js';
import { skipped, unreadable, type Standing } from './standing.js';

/** After this many moves the lock is let go, so that other commands and signals get their turn. */
const MOST_MOVES = 20;

export interface Scope {
  /** The units that this process answers for. Default: all. */
  only?: readonly string[];
  isStopping?: boolean;
}

export const standingsOf = (desk: Desk): Standing[] => [
  ...slotStandings(desk),
  ...councilStandings(desk),
  ...boardStandings(desk),
  ...desk.launches.problems.map(unreadable),
];

function settle(desk: Desk, launch: Launch, exit: Exit, errorCode: string | undefined): void {
  const ending = endingOf(desk, launch, exit, errorCode);
  let wrote: string[] = [];
  if (launch.kind === 'board') {
    endPass(desk, launch, ending.kind === 'clean');
    settleItem(desk, launch, ending);
  } else wrote = settleStep(desk, launch, ending);
  logLaunch(desk, launch, exit, errorCode, wrote);
  // Last, so that a crash before it has all of the above done again.
  desk.launches.close(launch);
}

/** Whether a person has called the work off. Before the agent has started, any end of the work does that. */
function isCalledOff(desk: Desk, launch: Launch): boolean {
  if (launch.kind === 'council') {
    // Whatever reply there is, a rejection or another's answer, this launch's would not be filed.
    return desk.council.get(launch.unit)?.reply !== undefined;
  }
  const item = desk.board.get(launch.unit);
  return item?.status === 'withdrawn' || (launch.phase === 'ordered' && item !== undefined && !isOpen(item));
}

/** The CLI's error code, if any, for each launch that had ended when the turn began. */
type Codes = Map<string, string | undefined>;

/** The next move for a launch that has been ordered, if any. */
function moveFor(desk: Desk, launch: Launch, codes: Codes, isToStop: boolean): Standing['act'] {
  const { launches, board } = desk;
  const { exit, id } = launch;
  const item = launch.kind === 'board' ? board.get(launch.unit) : undefined;
  if (exit) {
    const isAtRest = board.shelf.isSettled(item?.sheet.path ?? launch.brief);
    return codes.has(id) && isAtRest ? () => settle(desk, launch, exit, codes.get(id)) : undefined;
  }
  if (!launches.isStopping(launch) && (isToStop || isCalledOff(desk, launch))) return () => launches.stop(launch);
  if (!launches.needsKeeper(launch)) return undefined;
  return () => {
    // Whoever wrote the order may have died before doing this.
    if (item && isOpen(item)) markStarted(desk, item);
    launches.startKeeper(launch);
  };
}

export interface Turn {
  standings: Standing[];
  /** The launches whose end is worth waiting for. */
  awaited: Launch[];
  /** There are more moves to make at once. */
  isCut: boolean;
}

/** Makes every move that the files call for. One that fails is reported, and holds up no other. */
export async function takeTurn(desk: Desk, { only, isStopping = false }: Scope): Promise<Turn> {
  const { launches } = desk;
  const isMine = (unit: string): boolean => only?.includes(unit) ?? true;
  // Session files can be long, so they are read before the lock is taken.
  const codes: Codes = new Map();
  launches.look();
  for (const launch of launches.all)
    if (launch.exit) codes.set(launch.id, await errorCodeOf(desk, launch, launch.exit));

  return desk.locked(() => {
    dropNeedlessRetries(desk);
    const faults = new Map<string, Standing>();
    let standings: Standing[] = [];
    // Everyone's launches are dealt with, since one that a dead studio left would otherwise keep its role busy.
    const nextMove = (): Pick<Standing, 'id' | 'path' | 'act'> | undefined => {
      for (const launch of launches.all.filter(({ unit }) => !faults.has(unit))) {
        const act = moveFor(desk, launch, codes, isStopping && isMine(launch.unit));
        if (act) return { id: launch.unit, path: launch.brief, act };
      }
      standings = standingsOf(desk).filter(({ id }) => isMine(id) && !faults.has(id));
      return isStopping ? undefined : standings.find(({ act }) => act);
    };
    let next = nextMove();
    for (let moves = 0; next && moves < MOST_MOVES; moves++) {
      const { id, path, act } = next;
      try {
        act?.();
      } catch (error) {
        if (!(error instanceof Overtaken)) faults.set(id, { id, path, ...skipped(messageOf(error)) });
      }
      desk.look();
      next = nextMove();
    }
    const awaited = launches.all.filter(({ unit }) => isMine(unit) && !faults.has(unit));
    return {
      standings: [...standings, ...[...faults.values()].filter(({ id }) => isMine(id))],
      awaited,
      isCut: next !== undefined || awaited.some(({ id, exit }) => exit && !codes.has(id)),
    };
  });
}
