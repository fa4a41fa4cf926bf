/** How one of the team's checks ended on one tree. */
export type CheckRun =
  | { result: 'passed' }
  /** It failed twice. `exit` is the status, or the name of a signal. */
  | { result: 'failed'; exit: number | string; output: string }
  /** `cause` completes "The check could not be run: …". */
  | { result: 'not-run'; cause: string; output: string };

type Failure = Omit<Extract<CheckRun, { result: 'failed' }>, 'result'>;

/** What a check says of one unit's work. */
export type CheckOutcome =
  | Exclude<CheckRun, { result: 'failed' }>
  /** It passes on `passesAt`, the commit before the work. */
  | ({ result: 'broken'; passesAt: string } & Failure)
  | ({ result: 'already-failing'; failsAt: string } & Failure)
  /** It fails, on changes of which some may be another agent's. */
  | ({ result: 'unattributed' } & Failure)
  /** It fails, and the brief asks for a test that fails. */
  | { result: 'failing-as-asked' }
  | { result: 'running' }
  /** There is no result, and this command runs no check. */
  | { result: 'unknown' };

export type UnitCheck = CheckOutcome & { name: string; command: string };

export interface CheckEvidence {
  checks: UnitCheck[];
  /** The checks were not looked at again, and have passed on another unit's later work. */
  havePassedSince?: boolean;
  /** Where the claim says that the tests pass, and the names of the checks that run them. */
  saidToPass?: { path: string; line?: number; names: string[] };
}

export const isUndecided = ({ result }: CheckOutcome): boolean => result === 'running' || result === 'unknown';
