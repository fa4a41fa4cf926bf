import * as z from 'zod';
import { open } from './app/open.js';
import type { PreflightReport as Preflighted } from './report/preflight.js';
import { assessmentSchema, findingSchema, reportSchema, revisionSchema } from './report/schema.js';
import { sinceTime } from './text/time/since.js';
import { Refusal } from './util/errors.js';
import { explain, settings } from './util/schema.js';

export type { Cause, Channel } from './model/finding.js';
export type { Decision, DeliverableReport, Evidence, Preflight, SignalReport } from './model/report.js';
export type { Code } from './rules/registry.js';
export type { State, Verdict } from './model/verdict.js';
export { passes } from './report/exit-code.js';
export { Refusal };

export type Assessment = z.infer<typeof assessmentSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type PreflightReport = Preflighted<Finding>;
export type Report = z.infer<typeof reportSchema>;
export type Revision = z.infer<typeof revisionSchema>;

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

export interface GateOptions extends Pick<AuditOptions, 'home' | 'layout'> {
  /** The units to judge. */
  ids?: string[];
  /** Instead, those claimed since this commit. */
  base?: string;
  /** Also refuse any deviation or anomaly, and a unit that nothing verifies. */
  strict?: boolean;
  /** Record the refusal of a unit that is claimed. */
  record?: boolean;
}

const text = z.string().optional();
const common = { root: text, home: text, layout: text };
const auditSchema = settings({
  ...common,
  now: z.date().optional(),
  since: z.union([z.date().transform((date) => date.toISOString()), z.string()]).optional(),
  agents: z.array(z.string()).optional(),
});
const flag = z.boolean().optional();
const gateSchema = settings({ ...common, ids: z.array(z.string()).optional(), base: text, strict: flag, record: flag });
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
  const now = given.now?.getTime() ?? Date.now();
  const since = given.since === undefined ? undefined : sinceTime('since', given.since, now);
  return reportSchema.parse(await open(given.root, given).audit({ now, since, agents: given.agents }));
}

/** How a brief is read, as `a7sus4 preflight --json` says. `brief` is a unit's id, or a file that need not be dispatched yet. */
export async function preflight(brief: string, options: PreflightOptions = {}): Promise<PreflightReport> {
  const given = checked('preflight', preflightSchema, { brief, ...options });
  const { report } = await open(given.root, given).preflight(given.brief);
  return { ...report, findings: z.array(findingSchema).parse(report.findings) };
}

/** Judges units now, as `a7sus4 gate --json` does. It runs the team's checks, and keeps their results. */
export async function gate(root = '.', options: GateOptions = {}): Promise<Report> {
  const given = checked('gate', gateSchema, { root, ...options });
  return reportSchema.parse(await open(given.root, given).gate(given));
}
