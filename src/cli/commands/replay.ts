import { dirname, resolve } from 'node:path';
import { withStore } from '../../app/with-store.js';
import { findConfig, readSettings } from '../../config/load.js';
import { configSchema, type Config } from '../../config/schema.js';
import { replayHistory, replayRecord, type ReplayPlan } from '../../features/replay/replay.js';
import { replayReport, type Replay } from '../../features/replay/report.js';
import { Refusal } from '../../util/errors.js';
import { countOption, placeFrom, sinceOption, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

interface Options extends CommonOptions {
  since?: string;
  split?: string;
  config?: string;
  states: string;
}

/** Layout files are named from the configuration's folder, which a replay does not run in. */
function configIn(file: string | undefined): Config {
  if (file === undefined) return configSchema.parse({});
  const config = readSettings(file, configSchema);
  const layouts = config.layouts?.map((entry) =>
    typeof entry === 'string' && /\.ya?ml$/i.test(entry) ? resolve(dirname(file), entry) : entry,
  );
  return { ...config, layouts };
}

function showLine(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** An interrupt ends the replay between two states, so that its temporary copy is removed. */
async function interruptibly(root: string, plan: ReplayPlan): Promise<Replay | undefined> {
  const stop = new AbortController();
  const abort = (): void => stop.abort(new Refusal('The replay was interrupted. Lower --states for a shorter one.'));
  process.once('SIGINT', abort).once('SIGTERM', abort);
  try {
    return await replayHistory(root, {
      ...plan,
      signal: stop.signal,
      onState: (done, total) => showLine(`Replaying states: ${done} of ${total}`),
    });
  } finally {
    showLine('');
    process.off('SIGINT', abort).off('SIGTERM', abort);
    stop.signal.throwIfAborted();
  }
}

export async function run(options: Options, dir?: string): Promise<number> {
  const place = placeFrom(options, dir);
  const now = Date.now();
  const config = configIn(findConfig(place));
  const trial = options.config === undefined ? undefined : configIn(options.config);
  const since = options.since === undefined ? undefined : sinceOption(options.since, now);
  const most = countOption('--states', options.states);

  let replay = await interruptibly(place.root, { config, trial, since, split: options.split, most, now });
  if (!replay && trial && (options.split ?? since) === undefined)
    replay = await withStore(place, 'read', (store) => replayRecord(place, store, config, trial, now));
  if (!replay) {
    throw new Refusal(
      `Git holds no past state of a team in ${place.root}. Commit its files as the work goes on. Without history, --config FILE alone still tries a configuration.`,
    );
  }
  if (options.json) printJson({ schemaVersion: 1, ...replay });
  else print(replayReport(replay));
  return 0;
}
