// Finds, in a session's steps, a failed run of the tests that a claim was made on top of.
import { posix } from 'node:path';
import { MINUTE } from '../../util/time.js';
import { isItemLike } from '../transcripts/edits.js';
import type { Step, StepLog } from '../transcripts/steps.js';

/** A claim may be filed this long after the step that made it, as by a hook or a dispatcher. */
export const CLAIM_LAG = 2 * MINUTE;

/** `own` is the unit's paperwork, `others` another unit's, and `paperwork` the rest. Anything else is `work`. */
export type PathKind = 'work' | 'own' | 'others' | 'paperwork';

export interface ClaimedUnit {
  claimedAt: number;
  dispatchedAt?: number;
  /** A hook or a prompt says that the session is this unit's. Otherwise it must show the claim being written. */
  isNamed: boolean;
  /** The file that says that tests pass, and whether other units' claims are in it too. */
  statement?: { path: string; isShared: boolean };
  /** A path from the root, in whichever worktree. Undefined for one outside. */
  inRoot: (absolute: string) => string | undefined;
  kindOf: (inRoot: string) => PathKind;
}

type Run = Extract<Step, { kind: 'run' }>;

export interface ClaimTurn {
  /** The turn's last message. */
  message?: Extract<Step, { kind: 'message' }>;
  /** Set if the last run before the claim failed, and nothing suggests that the tests passed or were mended. */
  failed?: Run;
}

/** Reads one session for one unit. */
class Reading {
  constructor(
    private readonly log: StepLog,
    private readonly unit: ClaimedUnit,
  ) {}

  /** What a step writes. A file outside the root may be something that the tests use. */
  writes(step: Step): PathKind | undefined {
    if (step.kind !== 'write') return undefined;
    const path = this.unit.inRoot(step.path);
    return path === undefined ? 'work' : this.unit.kindOf(path);
  }

  /** The failed run that these steps end on, if no other run since the last edit could have passed. */
  failureAtEnd(steps: readonly Step[]): Run | undefined {
    const last = steps.findLast(
      (step) => step.kind !== 'message' && this.writes(step) !== 'own' && this.writes(step) !== 'paperwork',
    );
    if (last?.kind !== 'run' || !last.failure) return undefined;
    const edit = steps.findLastIndex((step) => this.#isEdit(step));
    const mayHavePassed = steps.slice(edit + 1).some((step) => step.kind === 'run' && !step.failure);
    return !mayHavePassed && this.#isOnTheWork(last, steps[edit]) ? last : undefined;
  }

  /** Whether the statement may have been written before this run, and been true then or about other work. */
  isStatedEarlier(steps: readonly Step[], failed: Run): boolean {
    const { statement, inRoot } = this.unit;
    let mayHavePassed = false;
    return steps.slice(0, steps.indexOf(failed)).some((step) => {
      if (step.kind === 'run') mayHavePassed = !step.failure;
      return (
        step.kind === 'write' &&
        statement &&
        inRoot(step.path) === statement.path &&
        (mayHavePassed || statement.isShared)
      );
    });
  }

  /** An edit that could turn passing tests red. */
  #isEdit(step: Step): boolean {
    return (
      step.kind === 'write' &&
      !isItemLike(step.path) &&
      this.unit.inRoot(step.path) !== undefined &&
      this.writes(step) === 'work'
    );
  }

  /** Whether it ran at the top of the project or where the session began, in the checkout that was last edited. */
  #isOnTheWork({ suite }: Run, edit: Step | undefined): boolean {
    const { inRoot } = this.unit;
    const [folder, start] = [suite?.folder ?? '/', this.log.folder ?? '/'];
    const from = inRoot(folder);
    if (from === undefined || (from !== '' && folder !== start)) return false;
    const path = edit?.kind === 'write' ? edit.path : start;
    const rest = posix.relative(`/${from}`, `/${inRoot(path) ?? ''}`);
    return !rest.startsWith('..') && posix.join(folder, rest) === path;
  }
}

/** The turn in which the claim was made. Undefined if this session did not make it. */
export function claimTurnIn(log: StepLog, unit: ClaimedUnit): ClaimTurn | undefined {
  const { claimedAt, dispatchedAt = -Infinity, isNamed } = unit;
  const reading = new Reading(log, unit);
  const steps = log.steps.filter(({ at }) => at >= dispatchedAt);
  const cut = steps.findLastIndex(({ at }) => at <= claimedAt) + 1;
  const [before, after] = [steps.slice(0, cut), steps.slice(cut)];
  const end = after.findIndex((step) => step.kind === 'prompt' || reading.writes(step) === 'others');
  const rest = end < 0 ? after : after.slice(0, end);
  const turn = [...before.slice(before.findLastIndex(({ kind }) => kind === 'prompt') + 1), ...rest];

  const isRecent = ({ at }: Step): boolean => at >= claimedAt - CLAIM_LAG;
  const writesClaim = (step: Step): boolean =>
    reading.writes(step) === 'own' && Math.abs(step.at - claimedAt) <= CLAIM_LAG;
  if (!turn.some(isNamed ? isRecent : writesClaim)) return undefined;

  const last = turn.at(-1);
  const message = last?.kind === 'message' ? last : undefined;
  const failed = reading.failureAtEnd(before);
  const stands =
    failed &&
    reading.failureAtEnd([...before, ...rest]) &&
    !reading.isStatedEarlier(before, failed) &&
    !before.some(({ kind }) => kind === 'background') &&
    // A later run may have passed, which mends the claim as a late deliverable would.
    !after.some((step) => step.kind === 'run' && !step.failure);
  return stands ? { message, failed } : { message };
}
