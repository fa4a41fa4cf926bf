// Which commits are near enough to a unit's claim to be its work, when nothing names it.
import type { Claim } from '../../model/attempt.js';
import type { Unit } from '../../model/unit.js';
import { DAY, MTIME_SLACK } from '../../util/time.js';
import type { Commit } from '../git/commits.js';
import type { RepositoryState } from '../git/repository.js';
import { isCatchUpMerge, type CommitIndex } from './commit-index.js';

export interface Period {
  /** The claim's own commits, or the merges that brought them. Empty while the claim is not committed. */
  carriers: Commit[];
  /** Of those, the ones that carry no other claim. */
  soleCarriers: Commit[];
  /** Since the claim before, and up to the claim after. */
  earlier: Commit[];
  later: Commit[];
  /** Where the brief was first committed with its claim, the commits since the claim before: the work may have begun in them. */
  beforeBrief: Commit[];
  /** No claim has been committed since, so what is not committed may be this unit's. */
  isOpenEnded: boolean;
  /** Whether a commit, on any branch, comes after the work began and before the claim after. */
  holds: (commit: Commit) => boolean;
  /** Whether the next claim after a commit is of unrelated units, with which the commit then arrived. */
  leadsElsewhere: (commit: Commit) => boolean;
  holdsTime: (time: number) => boolean;
  /** When the work began, and when the next claim came, as near as is known. */
  from: number;
  to: number;
  /** History reaches back to where the work began, so that what it lacks is really absent. */
  isComplete: boolean;
}

interface Input {
  unit: Unit;
  claim: Claim;
  dispatchedAt?: number;
  graceEndsAt: number;
  /** When another unit was next claimed, going by the files. */
  nextClaimAt?: number;
}

const latestTime = ({ authoredAt, committedAt, firstSeenAt = 0 }: Commit): number =>
  Math.max(authoredAt, committedAt, firstSeenAt);

export function periodOf({ head, location }: RepositoryState, index: CommitIndex, input: Input): Period {
  const { unit, claim, dispatchedAt, graceEndsAt, nextClaimAt } = input;
  const { claimsByStep, uninformative } = index.claims;
  const { added, claims: all } = index.historyOf(unit.key);
  const claims = all.filter((commit) => latestTime(commit) + MTIME_SLACK >= (dispatchedAt ?? -Infinity));
  const stepOf = (commit?: Commit): number | undefined => commit && head.stepOf(commit.hash);
  const end = head.steps.length;
  const [first = end, last = end] = [stepOf(claims[0]), stepOf(claims.at(-1))];
  const claimSteps = [...claimsByStep.keys()];
  const [before = -1, after = end] = [
    claimSteps.findLast((step) => step < first),
    claimSteps.find((step) => step > last),
  ];

  // A brief that holds the status was changed by the claim, so its time says nothing of when the work began.
  const undated = unit.status === undefined ? Math.min(unit.brief.time, claim.at) : claim.at - DAY;
  const from = (dispatchedAt ?? added?.authoredAt ?? undated) - MTIME_SLACK;
  const to = Math.max(
    claims.length > 0 ? (head.headOf(after)?.committedAt ?? Infinity) : (nextClaimAt ?? Infinity),
    graceEndsAt,
  );
  const holdsTime = (time: number): boolean => time >= from && time <= to;
  const holds = (commit: Commit): boolean => {
    if (uninformative.has(commit)) return false;
    const step = stepOf(commit);
    const isPlaced = step !== undefined && dispatchedAt === undefined;
    const hasBegun = isPlaced && added ? step >= (stepOf(added) ?? 0) && commit !== added : latestTime(commit) >= from;
    return (
      hasBegun && (isPlaced && claims.length > 0 ? step < after : Math.min(commit.authoredAt, commit.committedAt) <= to)
    );
  };
  const between = (low: number, high: number): Commit[] =>
    head.steps
      .slice(low + 1, high)
      .flat()
      .filter(holds);

  const carried = (commit: Commit): Commit[] => {
    const step = stepOf(commit) ?? end;
    const merge = head.headOf(step);
    return uninformative.has(commit) ? [] : merge && !isCatchUpMerge(merge) ? (head.steps[step] ?? []) : [commit];
  };
  const isImported = claims.length > 0 && claims.every((commit) => uninformative.has(commit));
  const start = head.steps[0]?.[0];
  const beginsInHistory =
    dispatchedAt === undefined
      ? added !== undefined && added.parents.length > 0
      : from > (start?.committedAt ?? Infinity);
  return {
    carriers: claims.flatMap(carried),
    soleCarriers: claims.filter((commit) => claimsByStep.get(stepOf(commit) ?? end)?.length === 1).flatMap(carried),
    earlier: isImported ? [] : between(before, last),
    later: isImported ? [] : between(last, after),
    beforeBrief: added && added === claims[0] && !isImported ? head.steps.slice(before + 1, first).flat() : [],
    isOpenEnded: !isImported && after === end,
    holds: isImported ? () => false : holds,
    leadsElsewhere: (commit) => {
      const next = claimSteps.find((step) => step >= (stepOf(commit) ?? end)) ?? end;
      const group = unit.key.slice(0, unit.key.lastIndexOf('/') + 1);
      return next < first && (group === '' || !claimsByStep.get(next)?.some((name) => name.startsWith(group)));
    },
    holdsTime,
    from,
    to,
    isComplete: !isImported && start !== undefined && (!location.isShallow || beginsInHistory),
  };
}
