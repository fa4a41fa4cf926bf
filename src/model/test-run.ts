import type { TestsPass } from './statements.js';

/** A run of the whole suite that failed, and where a transcript shows it. */
export interface FailedRun {
  runner: string;
  /** How many tests passed, if the output says. */
  passed?: number;
  at: number;
  path: string;
  line: number;
}

/** What a unit's transcript shows of a statement that tests pass. It is empty if there is nothing to hold against one. */
export interface TestRunEvidence {
  statement?: TestsPass & { path: string };
  failed?: FailedRun;
}
