import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { createLog } from '../../monitor/log.js';
import { Desk, type Voice } from '../desk.js';
import { work } from '../loop.js';
import { wantsAttention } from '../standing.js';
import { rootOf, stopSignal, type Options } from './common.js';

export const RUN_LOCK = 'run.lock';

const TRY_EVERY = SECOND / 2;

interface RunOptions extends Options {
  stayUp?: boolean;
  untilIdle?: boolean;
  log: 'text' | 'json';
}

async function runOnce(root: string, say: Voice, signal: AbortSignal, untilIdle = false): Promise<number> {
  const desk = new Desk(root, say);
  const release = desk.take(RUN_LOCK, SECOND / 2);
  if (!release) throw new Refusal(`A studio is already running in ${root}. Stop it first.`);
  try {
    say.info(`The studio is running in ${root}.`);
    const standings = await work(desk, { signal, untilIdle });
    say.info(signal.aborted ? 'Stopped.' : 'Nothing is left to do.');
    return Number(!signal.aborted && standings.some(wantsAttention));
  } finally {
    release();
  }
}

export async function run(options: RunOptions, dir?: string): Promise<number> {
  const signal = stopSignal();
  const log = await createLog(options.log);
  const say: Voice = { info: (message) => log.info('%s', message), warn: (message) => log.warn('%s', message) };
  let told = '';
  while (!signal.aborted) {
    try {
      return await runOnce(rootOf(options, dir), say, signal, options.untilIdle);
    } catch (error) {
      if (!options.stayUp) throw error;
      if (told !== messageOf(error)) say.warn(`The studio waits. ${(told = messageOf(error))}`);
      await sleep(TRY_EVERY);
    }
  }
  return 0;
}
