import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { messageOf } from '../util/errors.js';
import { HOUR, SECOND } from '../util/time.js';
import { fold } from '../util/words.js';
import { DueQueue } from '../monitor/due-queue.js';
import { askAuditor } from './board/audit.js';
import { removeWorktrees } from './board/branches.js';
import type { Studio } from './studio.js';
import { stampAt } from '../util/file-stamp.js';
import { loadSettings, SETTINGS } from './settings.js';
import { needsAttention, type WorkStatus } from './work-status.js';
import { cleanScratch } from './clean-scratch.js';
import { runTick, type TickResult } from './tick.js';

/** File events only make the next poll come sooner, so a lost event does no harm. */
const POLL = SECOND;
/** An idle studio pauses this many times as long as a tick took, so a large board is polled less often. */
const IDLE_RATIO = 30;
const STOP_POLL = 50;
/** Overmind kills after five seconds. Launches that are left are handled at the next start. */
const STOP_WITHIN = 4 * SECOND;
const WATCHED = ['board', 'agent-council', SETTINGS];

interface LoopOptions {
  signal: AbortSignal;
  /** The units to work on. Default: all of them, and the scratch clean-up too. */
  only?: readonly string[];
  /** Return once all remaining work needs a person. */
  untilIdle?: boolean;
}

/** Runs ticks until the signal aborts, then stops the launches. Returns the last statuses. */
export async function runLoop(studio: Studio, { signal, only, untilIdle }: LoopOptions): Promise<WorkStatus[]> {
  const { root, log, launches } = studio;
  const queue = new DueQueue();
  launches.onEnd = queue.wake;
  signal.addEventListener('abort', queue.wake);
  const watcher = watch(root, {
    ...{ ignoreInitial: true, followSymlinks: false, atomic: false, ignorePermissionErrors: true },
    ignored: (path) => path !== root && !WATCHED.includes(fold(relative(root, path).split('/')[0] ?? '')),
  });
  watcher
    .on('all', queue.wake)
    .on('ready', queue.wake)
    .on('error', () => undefined);

  let tick: TickResult = { statuses: [], awaited: [], hasMore: false };
  let [warned, settingsStamp] = [new Set<string>(), stampAt(join(root, SETTINGS))];
  let [cleanedAt, stopBy] = [-Infinity, Infinity];
  let settingsError: string | undefined;
  const keptWorktrees = new Set<string>();
  let auditing: Promise<void> | undefined;

  function reloadSettings(): void {
    const stamp = stampAt(join(root, SETTINGS));
    if (stamp === settingsStamp) return;
    settingsStamp = stamp;
    try {
      [studio.settings, settingsError] = [loadSettings(root), undefined];
      log.info(`Read ${join(root, SETTINGS)} again.`);
    } catch (error) {
      settingsError = `${messageOf(error)} The last good settings stay in force.`;
    }
  }

  try {
    for (;;) {
      if (signal.aborted) stopBy = Math.min(stopBy, Date.now() + STOP_WITHIN);
      const isStopping = signal.aborted;
      const warnings: string[] = [];
      const cpuBefore = process.cpuUsage();
      try {
        reloadSettings();
        tick = await runTick(studio, { only, isStopping });
        if (!only && !isStopping) await removeWorktrees(studio, tick.statuses, keptWorktrees);
        if (!only && !isStopping && Date.now() - cleanedAt >= Math.min(HOUR, studio.settings.scratch.sweepAfter)) {
          cleanedAt = Date.now();
          studio.locked(() => cleanScratch(studio, Date.now()));
        }
      } catch (error) {
        if (untilIdle) throw error;
        warnings.push(messageOf(error));
        // The last tick's due times have passed, so without a pause this would spin.
        await sleep(POLL / 2);
      }
      const { statuses, awaited, hasMore } = tick;
      // Each warning is logged once while it lasts.
      warnings.push(...(only ? [] : statuses.filter(needsAttention).map(({ id, why }) => `${id}: ${why}`)));
      if (settingsError !== undefined) warnings.push(settingsError);
      for (const problem of warnings) if (!warned.has(problem)) log.warn(problem);
      warned = new Set(warnings);

      if (isStopping && (awaited.every(({ phase }) => phase === 'orphaned') || Date.now() > stopBy)) return statuses;
      if (!only && !isStopping) {
        auditing ??= askAuditor(studio, signal)
          .then((hasAsked) => (hasAsked ? queue.wake() : undefined))
          .catch((error: unknown) => log.warn(messageOf(error)))
          .finally(() => (auditing = undefined));
      }
      const dueAt = statuses.reduce((first, one) => Math.min(first, one.dueAt ?? Infinity), studio.settlesAt());
      const isBusy = only
        ? statuses.some(({ state }) => state === 'running' || state === 'waiting')
        : awaited.length > 0 || dueAt < Infinity;
      if (untilIdle && !isBusy && !hasMore && !isStopping) return statuses;
      const { user, system } = process.cpuUsage(cpuBefore);
      const pause = awaited.length > 0 ? POLL : Math.max(POLL, (IDLE_RATIO * (user + system)) / 1000);
      await queue.wait(hasMore ? 0 : Math.min(isStopping ? STOP_POLL : pause, dueAt - Date.now()));
    }
  } finally {
    await watcher.close();
  }
}
