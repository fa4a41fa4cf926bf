import type { Config } from '../config/schema.js';
import { checksOf, type TeamTask } from '../engine/team-checks.js';
import { REVIEW_TASKS } from '../features/review/jobs.js';
import { CAPABILITIES, type Capability } from '../model/finding.js';
import { digest } from '../util/digest.js';
import { HOUR, MINUTE, SECOND } from '../util/time.js';

/** Checks that the monitor runs together, and when. */
export interface Job {
  name: string;
  parts: readonly TeamTask[];
  /** Absent if the monitor does not run it. */
  every?: number;
  /** What else makes it due: any change to the units, or only a new unit or attempt. */
  follows?: 'changes' | 'dispatches';
  /** Switched off, so that what it had found is closed. */
  isOff: boolean;
  /** It reports on what the checks found, so it waits for them. */
  runsAfterChecks: boolean;
  /** It is due at once if it last ran with another configuration. */
  configHash: string;
}

function usualInterval(capability: Capability, { stallAfter, logs }: Config): number {
  // A lock goes stale after `stallAfter`, and should not then wait many times as long to be noticed.
  if (capability === 'health') return Math.max(Math.min(10 * MINUTE, stallAfter), SECOND);
  return capability === 'logs' && logs.paths.length > 0 ? 5 * MINUTE : HOUR;
}

export function planJobs(config: Config): Job[] {
  const configHash = digest(JSON.stringify(config));
  const capabilities = CAPABILITIES.map((capability): Job => {
    const { lifecycle, every = usualInterval(capability, config) } = config.checks[capability];
    return {
      name: capability,
      parts: checksOf([capability]),
      every: lifecycle === 'off' || lifecycle === 'manual' ? undefined : every,
      follows: lifecycle === 'daemon' ? 'changes' : lifecycle === 'dispatch' ? 'dispatches' : undefined,
      isOff: lifecycle === 'off',
      runsAfterChecks: false,
      configHash,
    };
  });
  const reviews = REVIEW_TASKS.map((part): Job => {
    const every = part.every(config);
    // The name is the job's key in the `schedule` table.
    const name = `chore ${part.name}`;
    return { name, parts: [part], every, isOff: every === undefined, runsAfterChecks: true, configHash: '' };
  });
  return [...capabilities, ...reviews];
}
