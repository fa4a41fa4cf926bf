import type { TeamFinding } from '../model/problem.js';
import { ACTION_OF } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import { groupBy } from '../util/collections.js';
import type { TimedFacts, UnitFacts } from './facts.js';
import { RULES } from './registry.js';
import type { FindingText, Rule, TimedChecks, UnitChecks } from './rule.js';

const byFacts = groupBy(
  RULES.flatMap((rule) => Object.keys(rule.check).map((name) => ({ name, rule }))),
  ({ name }) => name,
);

const toFinding = ({ code, cause, channel }: Rule, text: FindingText): Finding => ({
  code,
  cause,
  channel,
  action: ACTION_OF[channel],
  ...text,
});

/** The findings of every rule that checks facts of this kind. */
export function runRules<Name extends keyof UnitFacts>(name: Name, facts: UnitFacts[Name]): Finding[] {
  const findings: Finding[] = [];
  for (const { rule } of byFacts.get(name) ?? []) {
    const checks: UnitChecks = rule.check;
    for (const text of checks[name]?.(facts) ?? []) findings.push(toFinding(rule, text));
  }
  return findings;
}

/** The same, for findings that say since when they hold. */
export function runTimedRules<Name extends keyof TimedFacts>(name: Name, facts: TimedFacts[Name]): TeamFinding[] {
  return (byFacts.get(name) ?? []).flatMap(({ rule }) => {
    const checks: TimedChecks = rule.check;
    return (checks[name]?.(facts) ?? []).map(({ since, ...text }) => ({ since, finding: toFinding(rule, text) }));
  });
}

/** The finding that says what the auditor itself failed to do. */
export function selfAlert(subject: string, message: string, recommendation: string, path: string): Finding {
  const [raised] = runTimedRules('auditorFault', { subject, message, recommendation, path });
  if (!raised) throw new Error('no rule checks auditorFault');
  return raised.finding;
}
