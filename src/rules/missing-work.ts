// When a claim has no work behind it, and whether that is certain.
import type { Evidence } from '../model/report.js';
import { formatTime } from '../util/time.js';
import { listSome } from '../util/words.js';
import type { UnitFacts } from './facts.js';

export interface MissingWork {
  /** A sentence. */
  message: string;
  evidence: Evidence[];
  /** Why it is not certain. Left out if it is. */
  doubt?: string;
}

/** Nothing, if there is work, if none was expected, or if git cannot tell. */
export function missingWork({ claim, isFailing, evidence: { work } }: UnitFacts['claim']): MissingWork | undefined {
  const git = work?.isExpected && !isFailing ? work.git : undefined;
  if (!git?.isHistoryComplete || git.hasUntrackedDeliverable) return undefined;
  const { tied, statements, periodFrom, untouched } = git;
  const doubt = git.doubt ?? (periodFrom === undefined ? 'the time of its dispatch is not known' : undefined);
  const since = periodFrom === undefined ? '' : ` since the dispatch at ${formatTime(periodFrom)}`;

  const listed = statements.filter((statement) => statement.listed);
  const isAnyFileFound = statements.some(
    ({ kind, result }) => kind !== 'name' && kind !== 'commit' && result === 'found',
  );
  const unchanged = listed.filter(({ result }) => result === 'not-found');
  if (unchanged.length >= 2 && !isAnyFileFound)
    return {
      message: `The claim lists ${listSome(unchanged.map(({ text }) => text))} as changed, and git shows no change to any of them${since}.`,
      evidence: unchanged
        .slice(0, 10)
        .map(({ path, line, text, observed }) => ({ path, line, expected: `a change to ${text}`, observed })),
      doubt,
    };
  if (!tied)
    return {
      message: `It is claimed as finished, and git shows no change for it${since}, on any branch or in any worktree.`,
      evidence: [{ path: claim.path, expected: 'a change outside the paperwork', observed: 'none' }],
      doubt,
    };
  const changed = listSome(tied.files);
  if (untouched.length > 0)
    return {
      message: `Its brief or claim names ${listSome(untouched)}, and the work changes only ${changed}.`,
      evidence: untouched.slice(0, 10).map((path) => ({ path, expected: 'a change', observed: 'none' })),
      doubt: 'the work may rightly be in other files',
    };
  if (git.isUnrelated)
    return {
      message: `The work changes only ${changed}, where hardly any of the words of its brief or claim occur.`,
      evidence: tied.files
        .slice(0, 10)
        .map((path) => ({ path, expected: 'work on the task', observed: 'no sign of it' })),
      doubt: 'the code may use other words',
    };
  if (!git.isAllEarlier) return undefined;
  return {
    message: `Its work on ${changed} is all from an earlier attempt, and nothing has changed${since}.`,
    evidence: [{ path: claim.path, expected: 'a change in this attempt', observed: 'none' }],
    doubt: 'the earlier work may have been enough',
  };
}
