import { Refusal } from '../../util/errors.js';
import { countOption, sinceOption, withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

interface Options extends CommonOptions {
  since?: string;
  split?: string;
  config?: string;
  states: string;
}

function showLine(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export async function run(options: Options, dir?: string): Promise<number> {
  const now = Date.now();
  const since = options.since === undefined ? undefined : sinceOption(options.since, now);
  const most = countOption('--states', options.states);
  // An interrupt ends the replay between two states, so that its temporary copy is removed.
  const stop = new AbortController();
  const abort = (): void => stop.abort(new Refusal('The replay was interrupted. Lower --states for a shorter one.'));
  process.once('SIGINT', abort).once('SIGTERM', abort);
  const onState = (done: number, total: number): void => showLine(`Replaying states: ${done} of ${total}`);
  const plan = { since, split: options.split, most, now, signal: stop.signal, onState };
  const result = await withApp(options, dir, (app) => app.replay(plan, options.config)).finally(() => {
    showLine('');
    stop.signal.throwIfAborted();
  });
  printResult(result, options);
  return 0;
}
