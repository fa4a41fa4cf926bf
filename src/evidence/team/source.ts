import type { TimedFacts } from '../../rules/facts.js';
import type { SourceFacts } from '../../rules/team-facts.js';
import type { Capability } from '../../model/finding.js';
import type { Assessment } from '../../model/report.js';
import type { Store } from '../../store/store.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface TeamContext {
  workspace: Workspace;
  store: Store;
  /** Every unit as it is now assessed. */
  units: readonly Assessment[];
  now: number;
  /** Whether the store may be written. */
  recording: boolean;
  signal?: AbortSignal;
}

/** Reads the disk and the store, and gives the facts that the team rules check under its name. */
export interface TeamSource<Name extends keyof SourceFacts = keyof SourceFacts> {
  name: Name;
  capability: Capability;
  /** Called in a transaction after every recorded pass, to keep what the next pass would hide. It must be quick. */
  note?: (workspace: Workspace, store: Store) => void;
  collect: (context: TeamContext) => TimedFacts[Name] | Promise<TimedFacts[Name]>;
}
