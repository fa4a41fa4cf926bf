import { dirname, resolve } from 'node:path';
import { findConfig, readSettings } from '../config/load.js';
import { configSchema, type Config } from '../config/schema.js';
import { replayHistory, replayRecord, type ReplayPlan } from '../features/replay/replay.js';
import { replayReport } from '../features/replay/report.js';
import { Refusal } from '../util/errors.js';
import type { AppContext, Printable } from './context.js';
import { withStore } from './engine-and-store.js';

/** Layout files are named from the configuration's folder, which a replay does not run in. */
function configIn(file: string | undefined): Config {
  if (file === undefined) return configSchema.parse({});
  const config = readSettings(file, configSchema);
  const layouts = config.layouts?.map((entry) =>
    typeof entry === 'string' && /\.ya?ml$/i.test(entry) ? resolve(dirname(file), entry) : entry,
  );
  return { ...config, layouts };
}

/** Audits the team's past states. `trialFile` is another configuration, to try beside the present one. */
export async function replay(
  { place }: AppContext,
  plan: Omit<ReplayPlan, 'config' | 'trial'>,
  trialFile?: string,
): Promise<Printable> {
  const config = configIn(findConfig(place));
  const trial = trialFile === undefined ? undefined : configIn(trialFile);
  let result = await replayHistory(place.root, { ...plan, config, trial });
  if (!result && trial && (plan.split ?? plan.since) === undefined)
    result = await withStore(place, 'read', (store) => replayRecord(place, store, config, trial, plan.now));
  if (!result) {
    throw new Refusal(
      `Git holds no past state of a team in ${place.root}. Commit its files as the work goes on. Without history, --config FILE alone still tries a configuration.`,
    );
  }
  return { json: { schemaVersion: 1, ...result }, blocks: replayReport(result) };
}
