import { needsFixNow } from '../model/finding.js';
import type { Assessment, Finding, Report } from '../model/report.js';
import { ruleOf } from '../rules/traits.js';

// What fails a pipeline is decided here once, so that the exit code, JUnit and annotations always agree.

/** Whether the finding weakens its unit's verdict. */
export const isFlaw = ({ code }: Finding): boolean => ['fail', 'anomaly', 'deviation'].includes(ruleOf(code).effect);

const blocks = (finding: Finding, strict: boolean): boolean =>
  needsFixNow(finding) || (strict && !finding.acknowledged && isFlaw(finding));

/** The findings that make a unit fail. `strict` is about verdicts, so it leaves a unit without one alone. */
export const blockers = (unit: Assessment, strict: boolean): Finding[] =>
  unit.findings.filter((finding) => blocks(finding, strict && unit.verdict !== null));

/** True when `audit` would exit 0. */
export const passes = ({ units, findings }: Report, { strict = false } = {}): boolean =>
  !findings.some(needsFixNow) && units.every((unit) => blockers(unit, strict).length === 0);
