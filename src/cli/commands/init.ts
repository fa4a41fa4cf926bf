import type { Place } from '../../config/places.js';
import { Refusal } from '../../util/errors.js';
import { applyChange } from '../../features/setup/changes.js';
import { setUpHooks, type HookOptions } from '../../features/setup/hook-setup.js';
import { invocationFrom } from '../../features/setup/invocation.js';
import { shortPath } from '../../features/setup/paths.js';
import { planSetup, survey } from '../../features/setup/plan.js';
import { setupSummary } from '../../features/setup/summary.js';
import { placeFrom, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

interface Options extends CommonOptions, HookOptions {
  hooks?: boolean;
}

export function initHooks(place: Place, options: Options): number {
  const { json, blocks } = setUpHooks(place, options);
  if (options.json) printJson(json);
  else print(blocks);
  return 0;
}

export async function run(options: Options, dir?: string): Promise<number> {
  const { dryRun = false, hooks = false, write = false, json = false } = options;
  const place = placeFrom(options, dir);
  if (hooks) return initHooks(place, options);
  if (write) throw new Refusal('--write goes with --hooks. Plain `a7sus4 init` writes unless given --dry-run.');

  const found = await withProgress((progress) => survey(place, progress));
  const invocation = invocationFrom(place.root);
  const plan = planSetup(place, found, invocation);
  if (!dryRun) plan.changes.forEach(applyChange);

  if (json) {
    const files = plan.changes.map(({ file, action }) => ({ path: shortPath(place.root, file), action }));
    printJson({ schemaVersion: 1, dryRun, ...found, files, notes: plan.notes });
  } else print(setupSummary(place, found, plan, invocation, dryRun));
  return 0;
}
