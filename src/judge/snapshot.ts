import type { FileEvidence } from '../model/observation.js';
import type { Peers } from '../model/unit.js';
import type { ClaimEvidence } from '../rules/facts.js';
import type { Attempt } from './attempt.js';
import type { Situation } from './dispatch.js';

/** What each source gave, under its name. */
export type CollectedEvidence = { files: FileEvidence } & Partial<ClaimEvidence>;

/** Everything that a verdict depends on, but the settings and the time. */
export interface Snapshot extends Omit<Situation, 'receipt'> {
  attempt: Attempt;
  evidence: CollectedEvidence;
  peers: Peers;
}
