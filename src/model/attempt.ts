import type { Assessment } from './report.js';
import type { ClaimKind, FileVersion } from './unit.js';

export interface Claim {
  source: ClaimKind | 'stop';
  path: string;
  at: number;
  /** Grace runs from here. */
  from: number;
  noOpReason?: string;
}

/** What is stored of an attempt, because the files will not show it later. */
export interface AttemptState {
  requirementsHash: string;
  round?: string;
  statedDispatch?: number;
  dispatchedAt?: number;
  bodyHash: string;
  briefHash?: string;
  claim?: Claim;
  /** The replies and done records that were there at the last pass. */
  answers: FileVersion[];
  /** Those that earlier attempts left. */
  earlierAnswers: FileVersion[];
  /** Hook receipts up to this time belong to earlier attempts. */
  earlierUntil?: number;
  /** The hash of each deliverable at the first pass, or '' if it was absent. A folder's further files go by their own paths. */
  firstHashes?: Record<string, string>;
  /** A brief `after` it has reached its `next` agent. */
  followed?: boolean;
  /** When its brief was first found to be gone. */
  goneSince?: number;
}

export interface Judgment {
  assessment: Assessment;
  attemptState: AttemptState;
}
