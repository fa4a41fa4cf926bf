import type { Receipt } from './receipt.js';
import type { Assessment } from './report.js';
import type { ClockJump } from '../util/time.js';
import type { ClaimKind, Deliverable, FileVersion, Unit } from './unit.js';

export interface JudgeSettings {
  agents?: string[];
  signalFloor: number;
  belowFloor?: 'refuse' | 'degrade';
  grace: number;
  stopGrace: number;
  stallAfter: number;
  chainWithin: number;
}

export interface Present extends FileVersion {
  kind: 'present';
  /** Absent for a file that is binary or over the limit, and where nothing is asked of the text. */
  text?: string;
  hollow?: string;
  /** The auditor has seen this very content, unchanged, since then. */
  unchangedSince?: number;
}

export type Observation =
  | Present
  /** Gone now, but git holds it. */
  | { kind: 'committed'; path: string; time: number; empty: boolean }
  /** `path` is where it should be. With an `excuse`, its absence counts against nobody. */
  | { kind: 'absent'; path: string; excuse?: string; stray?: string }
  | { kind: 'unreadable'; path: string; cause: string };

/** Every file that could be the deliverable; the soundest counts. */
export interface DeliverableEvidence {
  deliverable: Deliverable;
  candidates: [Observation, ...Observation[]];
}

/** What the other units say about this one. */
export interface Peers {
  /** A brief `after` it has reached its `next` agent. */
  followed: boolean;
  rivals: { path: string; id: string; agent: string }[];
  /** The units that it `reviews` and that its own agent did. */
  ownWork: string[];
  plannedFor?: { agent: string; brief: string };
}

export interface Claim {
  source: ClaimKind | 'stop';
  path: string;
  at: number;
  /** Grace runs from here. */
  from: number;
  noOpReason?: string;
}

/** What the judge must remember of an attempt, because the files will not show it later. */
export interface AttemptState {
  /** A digest of what the brief requires. */
  basis: string;
  round?: string;
  statedDispatch?: number;
  dispatchedAt?: number;
  bodyHash: string;
  briefHash?: string;
  claim?: Claim;
  /** The replies and records that were there at the last look, and those left by earlier attempts. */
  said: FileVersion[];
  spent: FileVersion[];
  /** Hook receipts up to this time belong to earlier attempts. */
  spentUntil?: number;
  /** The hash of each deliverable at the first look, or '' if it was absent. */
  atFirst?: Record<string, string>;
  followed?: boolean;
  goneSince?: number;
}

export interface Judgment {
  assessment: Assessment;
  attemptState: AttemptState;
}

/** How the auditor has been looking. */
export interface ScanContext {
  /** A monitor sees things as they happen, and can look again. */
  live: boolean;
  /** The last look at this unit's layout before the present one. */
  lastLookAt?: number;
  jumps: readonly ClockJump[];
}

/** Everything that a verdict depends on, but the settings and the time. */
export interface Snapshot {
  unit: Unit;
  /** Deliverables that a recorded verdict has settled are left out. */
  sightings: DeliverableEvidence[];
  /** The reply's text, when a length or sections are asked of a reply that is no deliverable. */
  replyText?: string;
  peers: Peers;
  /** The last hook receipt that speaks of this unit. */
  receipt?: Receipt;
  prior?: Judgment;
  scanContext: ScanContext;
}

/** The part of a snapshot that is known before any deliverable is looked for. */
export type Situation = Pick<Snapshot, 'unit' | 'receipt' | 'prior' | 'scanContext'>;
