import { auditOnce, history, judgeOnce } from '../engine/audit.js';
import { baselineEnd, problemsOf, unacknowledged, type Problem } from '../model/problem.js';
import type { Assessment, Report } from '../model/report.js';
import type { DashboardSnapshot } from '../report/dashboard/types.js';
import { filterReport, withClaimsOf } from '../report/filter.js';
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
  /** Run the team's checks that have no result yet. */
  verify?: boolean;
}

async function auditInScope(
  context: AppContext,
  { now = Date.now(), record, verify, ...scope }: AuditRequest,
): Promise<{ whole: Report; report: Report }> {
  const { place, progress, warn } = context;
  const engine = engineOf(context);
  if (verify) engine.checks.mode = 'wait';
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
  return { whole, report };
}

const withOwnClaims = (report: Report, { agents }: AuditRequest): Report => ({
  ...report,
  units: report.units.map((unit) => withClaimsOf(unit, agents)),
});

/** Judges every unit and runs the team checks. */
export const audit = async (context: AppContext, request: AuditRequest = {}): Promise<Report> =>
  withOwnClaims((await auditInScope(context, request)).report, request);

/** An audit, with the data for an HTML file of it. */
export async function auditToShare(
  context: AppContext,
  { now = Date.now(), ...request }: AuditRequest,
): Promise<{ report: Report; snapshot: DashboardSnapshot }> {
  const { place } = context;
  const { whole, report } = await auditInScope(context, { now, ...request });
  const scope = { ...request, layout: context.layout && report.layouts[0] };
  const { snapshotOf } = await import('./dashboard/snapshot.js');
  const snapshot = await withStore(place, 'read', (store) =>
    store.db.view(() => snapshotOf(place, store, { whole, report, scope }, now)),
  );
  return { report: withOwnClaims(report, request), snapshot };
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
