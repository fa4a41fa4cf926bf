import { needsFixNow } from '../model/finding.js';
import { isFailedByPerson } from '../model/problem.js';
import type { Assessment, Finding, Report } from '../model/report.js';
import { isAboutCheck, isAboutWork, isUnreadable, raisedOn, ruleOf } from '../rules/traits.js';

// What fails a pipeline is decided here once, so that the exit code, JUnit and annotations always agree.

/** Whether the finding weakens its unit's verdict. */
export const isFlaw = ({ code }: Finding): boolean => ['fail', 'anomaly', 'deviation'].includes(ruleOf(code).effect);

const isReportedFailure = raisedOn('failure');

function refuses(finding: Finding, strict: boolean): boolean {
  const { effect } = ruleOf(finding.code);
  if (finding.acknowledged || effect === 'none') return false;
  if (effect === 'fail' || isReportedFailure(finding) || isUnreadable(finding)) return true;
  return isAboutWork(finding) || isAboutCheck(finding) || (strict && isFlaw(finding));
}

/** The findings that the gate refuses a unit for. One that a person has decided on is not among them. */
export const refusingFindings = ({ findings }: Assessment, strict: boolean): Finding[] =>
  findings.filter((finding) => refuses(finding, strict));

const blocks = (finding: Finding, strict: boolean): boolean =>
  needsFixNow(finding) || (strict && !finding.acknowledged && isFlaw(finding));

/** The findings that make a unit fail. `strict` is about verdicts, so it leaves a unit without one alone. */
export const blockers = (unit: Assessment, strict: boolean): Finding[] =>
  unit.gate
    ? refusingFindings(unit, strict)
    : unit.findings.filter((finding) => blocks(finding, strict && unit.verdict !== null));

/** True when `audit`, or `gate` for a report of its own, would exit 0. */
export const passes = ({ units, findings }: Report, { strict = false } = {}): boolean =>
  !findings.some(needsFixNow) &&
  units.every((unit) =>
    unit.gate ? !unit.gate.refused : !isFailedByPerson(unit) && blockers(unit, strict).length === 0,
  );
