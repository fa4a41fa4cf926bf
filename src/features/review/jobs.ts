import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TeamContext } from '../../evidence/team/source.js';
import { runChecks, type TeamTask } from '../../engine/team-checks.js';
import { Channels } from '../../deliver/channels.js';
import { DAY, MINUTE } from '../../util/time.js';
import type { PendingPage } from '../../store/pending.js';
import { consult } from '../advice/consult.js';
import { gatherReview, publishReview } from './gather.js';
import type { Config } from '../../config/schema.js';

interface ReviewTask extends TeamTask {
  /** How often the monitor runs it, or nothing while it is switched off. */
  every: (config: Config) => number | undefined;
}

const PAGES_DUE_WITHIN = 2 * MINUTE;

/** A review links only to pages that exist, and just after a start the monitor is still writing them. */
async function pagesWritten({ workspace, store, signal }: TeamContext): Promise<void> {
  const index = new Channels(workspace.place, workspace.config.channels).path('history', 'index.md');
  const isAwaited = ({ kind }: PendingPage): boolean => (kind === 'index' ? !fs.existsSync(index) : kind !== 'status');
  const deadline = performance.now() + PAGES_DUE_WITHIN;
  while (store.pending.pages().some(isAwaited) && performance.now() < deadline) await sleep(250, undefined, { signal });
}

async function writeReview(context: TeamContext): Promise<[]> {
  const { workspace, store, now, recording } = context;
  if (!recording) return [];
  // The checks are run afresh, since theirs is another schedule and they may not have run yet.
  const found = await runChecks({ ...context, recording: false });
  const findings = [...found.map(({ finding }) => finding), ...store.alerts.ofTeam().flatMap((one) => one.findings)];
  await pagesWritten(context);
  // A day has one page, so a page covers at least a day.
  publishReview(workspace, store, gatherReview(context, findings, now - Math.max(workspace.config.reviewEvery, DAY)));
  return [];
}

export const REVIEW_TASKS: ReviewTask[] = [
  { name: 'review', every: ({ reviewEvery }) => reviewEvery || undefined, run: writeReview },
  { name: 'second-context', every: ({ secondContext }) => secondContext.command && MINUTE, run: consult },
];
