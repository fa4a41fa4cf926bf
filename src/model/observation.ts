import type { Deliverable, FileVersion } from './unit.js';

export interface Present extends FileVersion {
  kind: 'present';
  /** Absent for a file that is binary or over the limit, and where nothing is asked of the text. */
  text?: string;
  hollow?: string;
  /** Set when it is not in the root, as in "on the branch T-1". */
  location?: string;
  /** The auditor has seen this very content, unchanged, since then. */
  unchangedSince?: number;
}

export type Observation =
  | Present
  /** Gone now, but git holds it. */
  | { kind: 'committed'; path: string; time: number; empty: boolean }
  /** `path` is where it should be. With an `excuse`, its absence counts against nobody. A `standIn` was written in its place. */
  | { kind: 'absent'; path: string; excuse?: string; standIn?: string; stray?: string }
  | { kind: 'unreadable'; path: string; cause: string };

/** Every file that could be the deliverable; the best one counts. */
export interface DeliverableEvidence {
  deliverable: Deliverable;
  candidates: [Observation, ...Observation[]];
}

export interface FileEvidence {
  /** Those that a frozen verdict found no fault in are left out. */
  deliverables: DeliverableEvidence[];
  /** The reply's text, when a length or sections are asked of a reply that is no deliverable. */
  replyText?: string;
}
