import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { messageOf } from '../util/errors.js';
import { HOUR, SECOND } from '../util/time.js';
import { fold } from '../util/words.js';
import { Wakeup } from '../monitor/wakeup.js';
import { askAuditor } from './board/audit.js';
import type { Desk } from './desk.js';
import { stampAt } from '../util/file-stamp.js';
import { loadSettings, SETTINGS } from './settings.js';
import { wantsAttention, type Standing } from './standing.js';
import { sweep } from './sweep.js';
import { takeTurn, type Turn } from './turn.js';

/** File events only bring a look forward, so a lost one loses nothing. */
const LOOK_EVERY = SECOND;
/** On a large board it looks less often, so that an idle studio rests this many times as long as it works. */
const REST = 30;
const STOP_EVERY = 50;
/** Within the five seconds after which Overmind kills. Whatever is left is dealt with at the next start. */
const STOP_WITHIN = 4 * SECOND;
const WATCHED = ['board', 'agent-council', SETTINGS];

export interface Shift {
  signal: AbortSignal;
  /** The units to work on. Default: everything, the sweep included. */
  only?: readonly string[];
  /** Ends once nothing is left that would move without a person. */
  untilIdle?: boolean;
}

/** Takes turns until the signal comes, then stops the launches. Returns how things last stood. */
export async function work(desk: Desk, { signal, only, untilIdle }: Shift): Promise<Standing[]> {
  const { root, say, launches } = desk;
  const bell = new Wakeup();
  launches.onEnd = bell.ring;
  signal.addEventListener('abort', bell.ring);
  const watcher = watch(root, {
    ...{ ignoreInitial: true, followSymlinks: false, atomic: false, ignorePermissionErrors: true },
    ignored: (path) => path !== root && !WATCHED.includes(fold(relative(root, path).split('/')[0] ?? '')),
  });
  watcher
    .on('all', bell.ring)
    .on('ready', bell.ring)
    .on('error', () => undefined);

  let turn: Turn = { standings: [], awaited: [], isCut: false };
  let [told, settingsStamp] = [new Set<string>(), stampAt(join(root, SETTINGS))];
  let [sweptAt, stopBy] = [-Infinity, Infinity];
  let settingsFault: string | undefined;
  let auditing: Promise<void> | undefined;

  function reloadSettings(): void {
    const stamp = stampAt(join(root, SETTINGS));
    if (stamp === settingsStamp) return;
    settingsStamp = stamp;
    try {
      [desk.settings, settingsFault] = [loadSettings(root), undefined];
      say.info(`Read ${join(root, SETTINGS)} again.`);
    } catch (error) {
      settingsFault = `${messageOf(error)} The last good settings stay in force.`;
    }
  }

  try {
    for (;;) {
      if (signal.aborted) stopBy = Math.min(stopBy, Date.now() + STOP_WITHIN);
      const isStopping = signal.aborted;
      const selfAlerts: string[] = [];
      const cpuBefore = process.cpuUsage();
      try {
        reloadSettings();
        turn = await takeTurn(desk, { only, isStopping });
        if (!only && !isStopping && Date.now() - sweptAt >= Math.min(HOUR, desk.settings.scratch.sweepAfter)) {
          sweptAt = Date.now();
          desk.locked(() => sweep(desk, Date.now()));
        }
      } catch (error) {
        if (untilIdle) throw error;
        selfAlerts.push(messageOf(error));
        // The last look's times have passed, and would have it try again without a pause.
        await sleep(LOOK_EVERY / 2);
      }
      const { standings, awaited, isCut } = turn;
      // Each trouble is told once, for as long as it lasts.
      selfAlerts.push(...(only ? [] : standings.filter(wantsAttention).map(({ id, why }) => `${id}: ${why}`)));
      if (settingsFault !== undefined) selfAlerts.push(settingsFault);
      for (const trouble of selfAlerts) if (!told.has(trouble)) say.warn(trouble);
      told = new Set(selfAlerts);

      if (isStopping && (awaited.every(({ phase }) => phase === 'orphaned') || Date.now() > stopBy)) return standings;
      if (!only && !isStopping) {
        auditing ??= askAuditor(desk, signal)
          .then((hasAsked) => (hasAsked ? bell.ring() : undefined))
          .catch((error: unknown) => say.warn(messageOf(error)))
          .finally(() => (auditing = undefined));
      }
      const dueAt = standings.reduce((first, one) => Math.min(first, one.dueAt ?? Infinity), desk.settlesAt());
      const isBusy = only
        ? standings.some(({ state }) => state === 'running' || state === 'waiting')
        : awaited.length > 0 || dueAt < Infinity;
      if (untilIdle && !isBusy && !isCut && !isStopping) return standings;
      const { user, system } = process.cpuUsage(cpuBefore);
      const rest = awaited.length > 0 ? LOOK_EVERY : Math.max(LOOK_EVERY, (REST * (user + system)) / 1000);
      await bell.wait(isCut ? 0 : Math.min(isStopping ? STOP_EVERY : rest, dueAt - Date.now()));
    }
  } finally {
    await watcher.close();
  }
}
