// What rules are given. Each key is a kind of facts, and a rule has a check under each key that it needs.
import type { Claim } from '../model/attempt.js';
import type { CheckEvidence } from '../model/checks.js';
import type { Receipt } from '../model/receipt.js';
import type { Preflight } from '../model/report.js';
import type { LengthRule } from '../model/requirements.js';
import type { JudgeSettings } from '../model/settings.js';
import type { TestRunEvidence } from '../model/test-run.js';
import type { Deliverable, FileVersion, Peers, Signal, StatusReport, Unit, Unreadable } from '../model/unit.js';
import type { DiffEvidence, WorkEvidence } from '../model/work.js';
import type { TeamFacts } from './team-facts.js';

/** What each evidence source other than the files gives for a claimed unit, under the source's name. */
export interface ClaimEvidence {
  work: WorkEvidence | undefined;
  checks: CheckEvidence | undefined;
  testRun: TestRunEvidence | undefined;
}

interface FileFacts {
  agent: string;
  deliverable: Deliverable;
  /** Where the file was found, or should have been. */
  path: string;
}

export interface UnitFacts {
  /** Every readable brief that is not withdrawn, and each that `preflight` is given. A draft has not been started. */
  brief: { unit: Unit; settings: JudgeSettings; isDraft: boolean };
  /** The same units among the others, and how they can be watched. */
  context: { unit: Unit; settings: JudgeSettings; peers: Peers; preflight: Preflight };

  absentFile: FileFacts & { stray?: string };
  replacedFile: FileFacts & { standIn: string };
  hollowFile: FileFacts & { why: string };
  staleFile: FileFacts & { changedAt: number; dispatchedAt?: number };
  /** A deliverable that is there, fresh and not hollow, measured as far as the brief asks. */
  soundFile: Omit<FileFacts, 'agent'> & {
    lengths: (LengthRule & { length: number })[];
    missingSections: { name: string; problem: string }[];
    missingText: string[];
    sectionsFound?: number;
  };
  unreadableFile: Unreadable & { subject?: string };

  /** Every claimed unit. `isFailing` says that a deliverable has already failed it. */
  claim: { unit: Unit; claim: Claim; isFailing: boolean; evidence: Partial<ClaimEvidence> };
  /** The diff of work that is surely this unit's. */
  diff: DiffEvidence & { unit: Unit };
  missingSignal: { unit: Unit; signal: Signal };
  untickedCriteria: { unit: Unit };
  /** The deliverables are sound, and there is no claim by the time that the unit would stall. */
  unclaimedWork: { unit: Unit; dueAt: number };

  stall: { unit: Unit; deadline?: number; changedAt: number; pickedUp: boolean; receipt?: Receipt };
  failure: { unit: Unit; report: StatusReport };
  apiError: { unit: Unit; receipt: Receipt };
}

/** Facts whose findings say since when they hold. One that holds only later is raised then. */
export interface TimedFacts extends TeamFacts {
  /** Every unit that has passed. */
  pass: {
    unit: Unit;
    settings: JudgeSettings;
    isFollowed: boolean;
    unmergedBranch?: string;
    timeAfterPass: (wait: number) => number;
  };
  /** A reply or done record that belongs to no brief. */
  orphan: FileVersion;
  /** The items of one board. */
  board: { units: readonly Unit[]; stallsAt: (changedAt: number) => number };
}

export type FactsName = keyof UnitFacts | keyof TimedFacts;
