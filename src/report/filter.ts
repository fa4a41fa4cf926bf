import { agentsOf, isAddressedTo } from '../model/agents.js';
import { isClaimBy } from '../model/claim-record.js';
import type { Assessment, Report } from '../model/report.js';
import { mayHideUnits } from '../rules/traits.js';
import { Refusal } from '../util/errors.js';
import { formatTime } from '../util/time.js';
import { fold, listSome } from '../util/words.js';

export interface Scope {
  /** The layout, where only one was read. */
  layout?: string;
  since?: number;
  agents?: readonly string[];
}

/** Completes "the units …", unless nothing is filtered. */
export function scopeText({ layout, since, agents = [] }: Scope): string | undefined {
  const parts = [
    ...(agents.length > 0 ? [`of ${agents.join(' or ')}`] : []),
    ...(layout === undefined ? [] : [`in the ${layout} layout`]),
    ...(since === undefined ? [] : [`that reached their state since ${formatTime(since)}`]),
  ];
  return parts.length > 0 ? parts.join(' ') : undefined;
}

/** The unit less the claims that others made before it was reassigned. With no agents, all of it. */
export const withClaimsOf = <One extends Assessment>(unit: One, agents: readonly string[] = []): One =>
  agents.length > 0 && unit.firstClaims
    ? { ...unit, firstClaims: unit.firstClaims.filter((claim) => agents.some((name) => isClaimBy(claim, name))) }
    : unit;

/** The part of a report that is in scope. Findings on the team describe the present, so `since` keeps them. */
export function filterReport(
  report: Report,
  { since, agents = [] }: Scope,
  configured: readonly string[] = [],
): Report {
  const known = [...new Set([...configured, ...report.units.flatMap(agentsOf)])].sort();
  // A misspelt name would otherwise select nothing, and pass for ever.
  const unknown = agents.find((name) => !known.some((one) => fold(one) === fold(name)));
  if (unknown !== undefined) {
    const fix = known.length > 0 ? `Choose from ${listSome(known, 12)}, or` : 'Leave it out, or';
    throw new Refusal(`No unit is addressed to "${unknown}". ${fix} list the name under \`agents\` in a7sus4.yaml.`);
  }
  const wanted = new Set(agents.map(fold));
  const theirs = report.units.filter((unit) => wanted.size === 0 || agents.some((name) => isAddressedTo(unit, name)));
  const subjects = new Set([...wanted, ...theirs.map(({ id }) => fold(id))]);
  return {
    ...report,
    units: theirs.filter((unit) => since === undefined || Date.parse(unit.since) >= since),
    findings: report.findings.filter(
      (finding) => wanted.size === 0 || mayHideUnits(finding) || subjects.has(fold(finding.subject ?? '')),
    ),
  };
}
