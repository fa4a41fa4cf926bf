import { auditOnce, history, judgeOnce } from '../engine/audit.js';
import { baselineEnd, problemsOf, unacknowledged, type Problem } from '../model/problem.js';
import type { Assessment, Report } from '../model/report.js';
import { filterReport } from '../report/filter.js';
import { formatTime, MINUTE } from '../util/time.js';
import type { AppContext } from './context.js';
import { engineOf, withStore } from './engine-and-store.js';

export interface AuditRequest {
  now?: number;
  /** Only units that reached their state since this time. */
  since?: number;
  /** Only these agents' units. */
  agents?: readonly string[];
  /** Also record and route the results, as the monitor does. */
  record?: boolean;
}

/** Judges every unit and runs the team checks. */
export async function audit(
  context: AppContext,
  { now = Date.now(), record, ...scope }: AuditRequest = {},
): Promise<Report> {
  const { place, progress, warn } = context;
  const engine = engineOf(context);
  const whole = await withStore(place, 'read', (store) => auditOnce(engine, store, now, progress));
  const report = filterReport(whole, scope, engine.workspace.config.agents);
  if (record) {
    const { recordOnce } = await import('../engine/record-once.js');
    const rejected = await withStore(place, 'open', (store) => {
      // The record only moves forward, and never past the present: alerts and freshness are timed from it.
      const at = Math.min(Math.max(now, store.units.lastRevisedAt() ?? now), Date.now());
      if (Math.abs(at - now) > MINUTE)
        warn?.(`The report is as of ${formatTime(now)}, but what is recorded is as of ${formatTime(at)}.`);
      return recordOnce(engine, store, at, progress);
    });
    for (const message of rejected ?? ['A monitor is running on this home, so it does the recording.']) warn?.(message);
  }
  return report;
}

/** Judges every unit, and runs no team check. */
export const units = (context: AppContext, now = Date.now()): Promise<Assessment[]> =>
  withStore(
    context.place,
    'read',
    async (store) => (await judgeOnce(engineOf(context), store, now, context.progress)).units,
  );

/** The problems that are open now, and that nobody has decided on. */
export const problems = (context: AppContext, now = Date.now()): Promise<Problem[]> =>
  withStore(context.place, 'read', async (store) => {
    const report = await auditOnce(engineOf(context), store, now, context.progress);
    return unacknowledged(problemsOf(report, baselineEnd(store.meta.get('firstMetAt') ?? now)));
  });

/** What is on record, with each unit's revisions. */
export const recorded = ({ place }: AppContext): Promise<Report> => withStore(place, 'read', history);
