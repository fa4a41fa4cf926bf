import type { Attempt } from '../judge/attempt.js';
import type { Unit } from '../model/unit.js';
import type { Store } from '../store/store.js';
import type { Dependency } from '../workspace/dependency-index.js';
import type { RefreshOptions } from '../workspace/workspace.js';

export interface EvidenceRequest {
  unit: Unit;
  attempt: Attempt;
  now: number;
  /** To be read only. */
  store: Store;
}

export interface Collected<Value> {
  value: Value;
  /** While the unit's state can still change, a change to any of these has its evidence collected again. */
  dependsOn: Dependency[];
}

/** One kind of evidence on units. It reads the world, caches what units share, and judges nothing. */
export interface EvidenceSource<Value> {
  /** Called at the start of each pass, to drop what is out of date. Returns the named dependencies that have changed. */
  refresh?: (options: RefreshOptions, now?: number) => Promise<string[]>;
  collect: (request: EvidenceRequest) => Promise<Collected<Value>>;
}
