import { pino, type Logger } from 'pino';
import { inert } from '../report/blocks.js';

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
    messageFormat: (entry, key) => inert(String(entry[key])),
  });
  return pino({}, { write: (line) => void process.stdout.write(pretty(line)) });
}
