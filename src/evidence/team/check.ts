import type { Config } from '../../config/schema.js';
import type { TeamFinding } from '../../model/problem.js';
import type { Capability } from '../../model/finding.js';
import type { Assessment } from '../../model/report.js';
import type { Store } from '../../store/store.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface Context {
  workspace: Workspace;
  store: Store;
  /** Every unit as it now stands. */
  units: readonly Assessment[];
  now: number;
  /** Only then may the store be written. */
  recording: boolean;
  signal?: AbortSignal;
}

/** A look at the whole team. What it returns are all of its findings that are open now. */
export interface Check {
  name: string;
  capability: Capability;
  /** Called in a transaction after every recorded pass, to keep what the next pass would hide. It must be quick. */
  note?: (workspace: Workspace, store: Store) => void;
  run: (context: Context) => Promise<TeamFinding[]>;
}

/** Slow work that the monitor does now and then, beside its cycles. What it returns stays open until its next run. */
export interface Chore {
  name: string;
  /** How often it is due, or nothing while it is switched off. */
  every: (config: Config) => number | undefined;
  run: (context: Context) => Promise<TeamFinding[]>;
}
