import { agentInstructions } from '../features/setup/agent-instructions.js';
import { applyChange } from '../features/setup/changes.js';
import { setUpHooks, type HookOptions } from '../features/setup/hook-setup.js';
import { invocationFrom } from '../workspace/invocation.js';
import { shortPath } from '../workspace/paths.js';
import { planSetup, survey } from '../features/setup/plan.js';
import { setupSummary } from '../features/setup/summary.js';
import type { AppContext, Printable } from './context.js';

/** Sets the auditor up in the team's folder or, with `hooks`, in the settings of the agents' CLIs. */
export async function init(
  { place, progress }: AppContext,
  options: HookOptions & { hooks?: boolean },
): Promise<Printable> {
  const { dryRun = false } = options;
  if (options.hooks) return setUpHooks(place, options);
  const found = await survey(place, progress);
  const invocation = invocationFrom(place.root);
  const plan = planSetup(place, found, invocation);
  if (!dryRun) plan.changes.forEach(applyChange);
  const files = plan.changes.map(({ file, action }) => ({ path: shortPath(place.root, file), action }));
  const { source, layouts, inUse } = found;
  const instructions = agentInstructions(inUse, invocation, plan.flags);
  return {
    json: {
      schemaVersion: 1,
      dryRun,
      source,
      layouts,
      files,
      notes: plan.notes,
      instructions: instructions.join('\n'),
    },
    blocks: setupSummary(place, found, plan, invocation, instructions, dryRun),
  };
}
