import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { createLog } from '../../monitor/log.js';
import { Studio, type StudioLog } from '../studio.js';
import { runLoop } from '../loop.js';
import { needsAttention } from '../work-status.js';
import { rootOf, stopSignal, type StudioOptions } from './common.js';

export const RUN_LOCK = 'run.lock';

const TRY_EVERY = SECOND / 2;

interface RunOptions extends StudioOptions {
  stayUp?: boolean;
  untilIdle?: boolean;
  log: 'text' | 'json';
}

async function runOnce(root: string, log: StudioLog, signal: AbortSignal, untilIdle = false): Promise<number> {
  const studio = new Studio(root, log);
  const release = studio.takeLock(RUN_LOCK, SECOND / 2);
  if (!release) throw new Refusal(`A studio is already running in ${root}. Stop it first.`);
  try {
    log.info(`The studio is running in ${root}.`);
    const statuses = await runLoop(studio, { signal, untilIdle });
    log.info(signal.aborted ? 'Stopped.' : 'Nothing is left to do.');
    return Number(!signal.aborted && statuses.some(needsAttention));
  } finally {
    release();
  }
}

export async function run(options: RunOptions, dir?: string): Promise<number> {
  const signal = stopSignal();
  const logger = await createLog(options.log);
  const log: StudioLog = {
    info: (message) => logger.info('%s', message),
    warn: (message) => logger.warn('%s', message),
  };
  let warned = '';
  while (!signal.aborted) {
    try {
      return await runOnce(rootOf(options, dir), log, signal, options.untilIdle);
    } catch (error) {
      if (!options.stayUp) throw error;
      if (warned !== messageOf(error)) log.warn(`The studio is waiting. ${(warned = messageOf(error))}`);
      await sleep(TRY_EVERY);
    }
  }
  return 0;
}
