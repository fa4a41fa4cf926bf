import type { Chore, Context } from '../checks/check.js';
import { runChecks } from '../checks/run.js';
import { DAY, MINUTE } from '../model/time.js';
import { consult } from './second-context/consult.js';
import { gatherReview, publishReview } from './team/review.js';

async function writeReview(context: Context): Promise<[]> {
  const { team, store, now, recording } = context;
  if (!recording) return [];
  // The checks are run afresh, since theirs is another schedule and they may not have run yet.
  const found = await runChecks({ ...context, recording: false });
  const findings = [...found.map(({ finding }) => finding), ...store.alerts.ofTeam().flatMap((one) => one.findings)];
  // A day has one page, so a page covers at least a day.
  publishReview(team, store, gatherReview(context, findings, now - Math.max(team.config.reviewEvery, DAY)));
  return [];
}

export const REVIEW_CHORES: Chore[] = [
  { name: 'review', every: ({ reviewEvery }) => reviewEvery || undefined, run: writeReview },
  { name: 'second-context', every: ({ secondContext }) => secondContext.command && MINUTE, run: consult },
];
