import { pino, type Logger } from 'pino';
import type { Assessment } from '../model/report.js';
import { outcomeOf } from '../model/verdict.js';
import { count } from '../util/words.js';
import { sanitize } from '../report/blocks.js';

export type { Logger };

/** Readable on a terminal, or where a Procfile runner is the terminal; one JSON object a line otherwise. */
export async function createLog(format: 'text' | 'json' = process.stdout.isTTY ? 'text' : 'json'): Promise<Logger> {
  // A log that cannot be written, on a full disk or a closed pipe, must not end the monitor.
  process.stdout.on('error', () => undefined);
  if (format === 'json') return pino({ base: { pid: process.pid } }, process.stdout);
  const { prettyFactory } = await import('pino-pretty');
  const pretty = prettyFactory({
    colorize: process.stdout.isTTY && !process.env.NO_COLOR,
    hideObject: true,
    ignore: 'pid,hostname',
    translateTime: 'SYS:HH:MM:ss',
    messageFormat: (entry, key) => sanitize(String(entry[key])),
  });
  return pino({}, { write: (line) => void process.stdout.write(pretty(line)) });
}

const REVISIONS_LOGGED_AT_ONCE = 20;

export function logRevisions(log: Logger, revisions: readonly Assessment[]): void {
  if (revisions.length > REVISIONS_LOGGED_AT_ONCE) {
    log.info({ revisions: revisions.length }, `Recorded ${count(revisions.length, 'revision')}.`);
    return;
  }
  for (const { id, agent, attempt, state, verdict, reason, findings } of revisions) {
    const level = findings.some(({ action }) => action === 'fix-now') ? 'warn' : 'info';
    log[level](
      { unit: id, agent, attempt, state, verdict },
      `${id}${agent === null ? '' : ` (${agent})`}: ${outcomeOf({ state, verdict })}. ${reason}`,
    );
  }
}
