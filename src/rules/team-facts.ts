// What the rules on the whole team are given.
import type { FileWrite, Launch } from '../model/launch.js';
import type { Assessment } from '../model/report.js';
import type { Unit, Unreadable } from '../model/unit.js';
import type { TrendTest } from './trends.js';

export interface DatedFile {
  path: string;
  mtime: number;
}

export interface Link {
  /** A relative path, or the inside of a `[[link]]`. */
  kind: 'path' | 'name';
  target: string;
  line: number;
}

export interface JudgedUnit {
  unit: Assessment;
  at: number;
  /** The codes of its deviations and FAILs, now or at a first claim, less those that a person has overruled. */
  faults: Set<string>;
  /** Those that it still has. */
  open: Set<string>;
  /** It is a FAIL, or a first claim on it did not hold. */
  hasFailed: boolean;
}

/** A unit with its launches and, if it is an item on a board, the writes to its file. Both are oldest first. */
export interface LaunchedUnit {
  unit: Unit;
  /** When it was dispatched, and when it was claimed, judged or withdrawn. */
  dispatchedAt?: number;
  endedAt?: number;
  launches: readonly Launch[];
  item?: { addressees: readonly string[]; writes: readonly { launch: Launch; write: FileWrite }[] };
}

/** A SKILL.md. `problem` says why it has no fields. */
export interface SkillFile extends DatedFile {
  folderName: string;
  header: { fields: { name?: unknown; description?: unknown } } | { problem: string };
  brokenLinks: Link[];
}

/** A copy of a skill beside the team's. The times are those of the last change in what differs. */
export interface SkillCopy {
  copy: string;
  original: string;
  differences: { name: string; isInCopy: boolean; isInOriginal: boolean }[];
  copyAt: number;
  originalAt: number;
  /** The time between the two, in words. */
  lag: string;
}

/** What each source of evidence on the whole team gives, under the source's name. */
export interface SourceFacts {
  /** The layouts in use that have no unit. `files` are where they look for briefs. */
  'empty-layouts': {
    layouts: { name: string; lookedFor: string; files: string[]; hasPlaceForBriefs: boolean }[];
    teamHasUnits: boolean;
    now: number;
  };
  /** For each of the other layouts, the files that should hold many units and give none. */
  'skipped-files': { layouts: { name: string; files: string[] }[]; now: number };
  /** Each layout in which a status is a claim. `unclaimed` are its readable units of which no file says how they ended. */
  statuses: { layout: string; isOnlyClaim: boolean; total: number; unclaimed: Unit[] }[];
  /** The built-in layouts that the configuration leaves out, each with a file or folder of its that is there. */
  'other-trackers': { trackers: { name: string; path: string }[]; now: number };
  /** Items that were finished, and are open again with the same body. */
  reopened: { unit: Unit; reopenedAt: number }[];
  /** Each agent's and each wave's units, newest first. Those whose order is unknown share a moment. */
  streaks: { scope: 'agent' | 'wave'; name: string; moments: JudgedUnit[][] }[];
  transcripts: { units: LaunchedUnit[]; unreadable: readonly Unreadable[]; now: number };
  scaffolds: { folders: { agent: string; path: string; hasInstructions: boolean }[]; now: number };
  'skill-contracts': SkillFile[];
  'skill-copies': SkillCopy[];
  wiki: (DatedFile & { brokenLinks: Link[] })[];
  /** `owner` is the agent's folder or a subagent's file, and `before` the earliest length seen in the window. */
  instructions: { files: { owner: string; path: string; words: number; before: number }[]; now: number };
  /** `dueAt` is `stallAfter` later than the last change, allowing for jumps of the clock. */
  locks: { files: (DatedFile & { size: number; dueAt: number })[]; stallAfter: number; now: number };
  /** The scratch files that no brief names. */
  scratch: { files: DatedFile[]; now: number };
  trends: { tests: readonly TrendTest[]; now: number };
}

export interface TeamFacts extends SourceFacts {
  /** A replayed commit, and the items whose bodies it changed. `agents` are the team's. */
  commit: {
    commit: string;
    author: { name: string; email: string };
    at: number;
    isMerge: boolean;
    agents: readonly string[];
    edits: { before: Unit; after: Unit }[];
  };
  /** Something that the auditor itself failed to do. */
  auditorFault: { subject: string; message: string; recommendation: string; path: string };
}
