import { messageOf } from '../util/errors.js';
import { killTree } from '../util/process-tree.js';
import { endPass } from './board/orchestrator-guard.js';
import { dropNeedlessRetries, finishItemLaunch } from './board/launch-end.js';
import { boardStatuses, markStarted } from './board/tasks.js';
import { isOpen } from './board/item.js';
import { slotStatuses } from './council/slots.js';
import { councilStatuses, finishStepLaunch } from './council/steps.js';
import type { Studio } from './studio.js';
import { endingOf, logLaunch } from './launch/ending.js';
import { cliReportOf, type CliReport } from './launch/cli-report.js';
import type { ActiveLaunch } from './launch/launches.js';
import type { LaunchExit } from './launch/records.js';
import { WriteConflict } from './markdown-folder.js';
import { skipped, unreadable, type WorkStatus } from './work-status.js';

/** The lock is released after this many actions, so that other commands and signals are not starved. */
const MAX_ACTIONS = 20;

interface TickOptions {
  /** The units that this process handles. Default: all. */
  only?: readonly string[];
  isStopping?: boolean;
}

export const allStatuses = (studio: Studio): WorkStatus[] => [
  ...slotStatuses(studio),
  ...councilStatuses(studio),
  ...boardStatuses(studio),
  ...studio.launches.problems.map(unreadable),
];

function finishLaunch(studio: Studio, launch: ActiveLaunch, exit: LaunchExit, report: CliReport): void {
  // A runner that was killed could not end what its agent had started.
  if (launch.treeVariable !== undefined && (exit.how === 'lost' || exit.how === 'orphaned'))
    killTree({ variable: launch.treeVariable });
  const ending = endingOf(studio, launch, exit, report);
  let wrote: string[] = [];
  if (launch.kind === 'board') {
    endPass(studio, launch, ending.kind === 'clean');
    finishItemLaunch(studio, launch, ending);
  } else wrote = finishStepLaunch(studio, launch, ending);
  logLaunch(studio, launch, exit, report.error?.code, wrote);
  // Closed last, so that a crash before this point repeats the steps above.
  studio.launches.close(launch);
}

/** Whether a person has cancelled the work. Before the agent starts, any final status counts. */
function isCancelled(studio: Studio, launch: ActiveLaunch): boolean {
  if (launch.kind === 'council') {
    // Once a step has any reply, even a rejection, this launch's answer would not be filed.
    return studio.council.get(launch.unit)?.reply !== undefined;
  }
  const item = studio.board.get(launch.unit);
  return item?.status === 'withdrawn' || (launch.phase === 'ordered' && item !== undefined && !isOpen(item));
}

/** What the agent's CLI said, for each launch that had ended when the tick began. */
type CliReports = Map<string, CliReport>;

function actionFor(studio: Studio, launch: ActiveLaunch, reports: CliReports, isToStop: boolean): WorkStatus['act'] {
  const { launches, board } = studio;
  const { exit, id } = launch;
  const item = launch.kind === 'board' ? board.get(launch.unit) : undefined;
  if (exit) {
    const isSettled = board.folder.isSettled(item?.doc.path ?? launch.brief);
    const report = reports.get(id);
    return report && isSettled ? () => finishLaunch(studio, launch, exit, report) : undefined;
  }
  if (!launches.isStopping(launch) && (isToStop || isCancelled(studio, launch))) return () => launches.stop(launch);
  if (!launches.needsRunner(launch)) return undefined;
  return () => {
    // The process that wrote the order may have died before marking the item.
    if (item && isOpen(item)) markStarted(studio, item, launch);
    launches.startRunner(launch);
  };
}

export interface TickResult {
  statuses: WorkStatus[];
  /** The launches that this process should wait for. */
  awaited: ActiveLaunch[];
  /** More actions are due at once. */
  hasMore: boolean;
}

/** Runs every action that is due. One that fails is reported and does not block the others. */
export async function runTick(studio: Studio, { only, isStopping = false }: TickOptions): Promise<TickResult> {
  const { launches } = studio;
  const isMine = (unit: string): boolean => only?.includes(unit) ?? true;
  // Session files can be long, so they are read before the lock is taken.
  const reports: CliReports = new Map();
  launches.refresh();
  for (const launch of launches.all)
    if (launch.exit) reports.set(launch.id, await cliReportOf(studio, launch, launch.exit));

  return studio.locked(() => {
    dropNeedlessRetries(studio);
    const faults = new Map<string, WorkStatus>();
    let statuses: WorkStatus[] = [];
    // Launches outside `only` are handled too: one left by a dead studio would keep its role busy.
    const nextAction = (): Pick<WorkStatus, 'id' | 'path' | 'act'> | undefined => {
      for (const launch of launches.all.filter(({ unit }) => !faults.has(unit))) {
        const act = actionFor(studio, launch, reports, isStopping && isMine(launch.unit));
        if (act) return { id: launch.unit, path: launch.brief, act };
      }
      statuses = allStatuses(studio).filter(({ id }) => isMine(id) && !faults.has(id));
      return isStopping ? undefined : statuses.find(({ act }) => act);
    };
    let next = nextAction();
    for (let actions = 0; next && actions < MAX_ACTIONS; actions++) {
      const { id, path, act } = next;
      try {
        act?.();
      } catch (error) {
        if (!(error instanceof WriteConflict)) faults.set(id, { id, path, ...skipped(messageOf(error)) });
      }
      studio.refresh();
      next = nextAction();
    }
    const awaited = launches.all.filter(({ unit }) => isMine(unit) && !faults.has(unit));
    return {
      statuses: [...statuses, ...[...faults.values()].filter(({ id }) => isMine(id))],
      awaited,
      hasMore: next !== undefined || awaited.some(({ id, exit }) => exit && !reports.has(id)),
    };
  });
}
