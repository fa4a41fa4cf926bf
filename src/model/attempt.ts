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

/**
 * How a unit's files in the checkout stand to those on record, which are on another branch or in a stash: they came
 * before them, or were changed apart from them.
 */
export type CheckoutRelation = 'older' | 'diverged';

/** What is stored of an attempt, because the files will not show it later. */
export interface AttemptState {
  requirementsHash: string;
  round?: string;
  statedDispatch?: number;
  dispatchedAt?: number;
  /** When the auditor saw its brief come, if the brief does not date this attempt itself. */
  arrivedAt?: number;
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
  /** No copy of its brief was in an inbox. */
  hasLeftInbox?: boolean;
  /** How often its brief has been put back in the inbox, since the number that it states last changed. */
  returns?: number;
  /** While this attempt is only a copy in the inbox, beside the archived brief: the attempt before, and that brief. */
  before?: Judgment & { archived: FileVersion };

  /** In git, the unit's files in the root. */
  files?: FileVersion[];
  /** In git and until the claim, the latest versions of its deliverables. */
  drafts?: FileVersion[];
  /** Up to this time, git may have written `files` and `drafts` again. */
  restoredAt?: number;
  /** While the checkout is behind the record, a digest of the files that it has instead. */
  behind?: string;
}

export interface Judgment {
  assessment: Assessment;
  attemptState: AttemptState;
}
