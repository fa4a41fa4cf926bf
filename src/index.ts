import * as z from 'zod';
import { auditOnce } from './engine/audit.js';
import { preflightBrief } from './app/preflight.js';
import { placeOf } from './cli/options.js';
import { withStore } from './cli/with-store.js';
import { Refusal } from './util/errors.js';
import { reportSchema, type Report } from './model/report.js';
import { explain, settings } from './util/schema.js';
import { loadConfig } from './config/load.js';
import { Workspace } from './workspace/workspace.js';
import { narrow } from './report/narrow.js';
import { sinceTime } from './text/time/since.js';
import type { PreflightReport } from './report/preflight.js';

export type { Cause, Channel, Code } from './model/codes.js';
export type {
  Assessment,
  Decision,
  DeliverableReport,
  Evidence,
  Finding,
  Preflight,
  Report,
  Revision,
  SignalReport,
} from './model/report.js';
export type { State, Verdict } from './model/verdict.js';
export { passes } from './report/gate.js';
export { Refusal, type PreflightReport };

export interface AuditOptions {
  /** Where the auditor keeps its record. Default: the root. */
  home?: string;
  /** Use only this layout, by its name or its file. */
  layout?: string;
  /** Judge as of this time. */
  now?: Date;
  /** Only units that reached their state since this time, or this long ago (`'7d'`). */
  since?: Date | string;
  /** Only these agents' units. */
  agents?: string[];
}

export interface PreflightOptions extends Pick<AuditOptions, 'home' | 'layout'> {
  /** The team's root. Default: the working folder. */
  root?: string;
}

const text = z.string().optional();
const common = { root: text, home: text, layout: text };
const auditSchema = settings({
  ...common,
  now: z.date().optional(),
  since: z.union([z.date().transform((date) => date.toISOString()), z.string()]).optional(),
  agents: z.array(z.string()).optional(),
});
const preflightSchema = settings({ ...common, brief: z.string() });

/** A caller in JavaScript has no compiler to catch a misspelt option. */
function checked<Value>(name: string, schema: z.ZodType<Value>, given: unknown): Value {
  const { success, data, error } = schema.safeParse(given);
  if (!success) throw new Refusal(`${name}(): ${explain(error)}`);
  return data;
}

/** Judges a team's folder once, as `a7sus4 audit --json` does. It writes nothing. */
export async function audit(root = '.', options: AuditOptions = {}): Promise<Report> {
  const given = checked('audit', auditSchema, { root, ...options });
  const place = placeOf(given);
  const workspace = new Workspace(place, loadConfig(place), given.layout);
  const now = given.now?.getTime() ?? Date.now();
  const since = given.since === undefined ? undefined : sinceTime('since', given.since, now);
  const report = await withStore(place, 'read', (store) => auditOnce(workspace, store, now));
  return reportSchema.parse(narrow(report, { since, agents: given.agents }, workspace.config.agents));
}

/** How a brief is read, as `a7sus4 preflight --json` says. `brief` is a unit's id, or a file that need not be dispatched yet. */
export async function preflight(brief: string, options: PreflightOptions = {}): Promise<PreflightReport> {
  const given = checked('preflight', preflightSchema, { brief, ...options });
  const place = placeOf(given);
  return preflightBrief(new Workspace(place, loadConfig(place), given.layout), given.brief);
}
