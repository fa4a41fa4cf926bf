import type { DiffFaults } from './code-changes.js';
import type { StatementReport, WorkReport } from './report.js';
import type { Quoted } from './statements.js';

/** What git shows of the work behind one claim. */
export interface GitEvidence {
  /** Left out when nothing is tied to the unit. */
  tied?: WorkReport;
  statements: StatementReport[];
  /** Where the claim says that the tests pass, which git cannot show. */
  testsPass?: Quoted & { path: string };
  /** When the work began, if the dispatch is known. */
  periodFrom?: number;
  /** History reaches back to where the work began, so that what it lacks is really absent. */
  isHistoryComplete: boolean;
  /** Why work could exist that is not tied, if it could. Completes "It is not failed, because …". */
  doubt?: string;
  /** The repository's files that the brief or the claim names, if the tied work touches none of them. */
  untouched: string[];
  /** The changed files are not named, and hold hardly any of the words of the brief and the claim. */
  isUnrelated: boolean;
  /** The work is surely its own, or the claim names a changed file that the brief does not. The brief may then have guessed wrong. */
  mayBeElsewhere: boolean;
  /** All of the tied work is from an earlier attempt. */
  isAllEarlier: boolean;
  /** A deliverable was written where git does not look. */
  hasUntrackedDeliverable: boolean;
  /** The unit has a branch of its own, and this work is not committed on it. */
  uncommitted?: { files: string[]; worktree: string; isOwn: boolean };
  /** Its own branch, while that holds work which is not merged. */
  unmergedBranch?: string;
  /** Read only from work that is surely this unit's. */
  diff?: DiffEvidence;
  /** Files that the brief has deleted, and that are still there. */
  undeleted: Quoted[];
}

export interface DiffEvidence extends DiffFaults {
  /** Each changed path that the brief rules out, its first changed line, and the words that rule it out. */
  forbidden: { path: string; line: number; by: Quoted }[];
  /** The brief or the claim says that tests were removed or skipped. */
  tellsOfTests: boolean;
  asksForStub: boolean;
}

export interface WorkEvidence {
  /** The unit should have changed something. */
  isExpected: boolean;
  /** Its brief orders no change, so a reply can be all that was asked. */
  asksForAnswer: boolean;
  /** Left out where there is no git to ask, and for a recorded pass that needs no second look. */
  git?: GitEvidence;
}
