// What other code may ask of a finding. It never compares a code with a name.
import type { Effect } from '../model/finding.js';
import type { Assessment, Finding } from '../model/report.js';
import { FAIL, VERDICTS, type Verdict } from '../model/verdict.js';
import type { ClaimEvidence, FactsName } from './facts.js';
import { RULES } from './registry.js';
import type { Rule } from './rule.js';

type Coded = Pick<Finding, 'code'>;

const byCode = new Map<string, Rule>(RULES.map((rule) => [rule.code, rule]));

export function ruleOf(code: string): Rule {
  const rule = byCode.get(code);
  if (!rule) throw new Error(`there is no rule "${code}"`);
  return rule;
}

/** Sorts codes as the registry lists them. */
export const compareCodes = (a: string, b: string): number =>
  RULES.findIndex(({ code }) => code === a) - RULES.findIndex(({ code }) => code === b);

/** A test for the findings whose rule checks any of these kinds of facts. */
export const raisedOn =
  (...names: FactsName[]) =>
  ({ code }: Coded): boolean =>
    names.some((name) => name in ruleOf(code).check);

export const isUnreadable = raisedOn('unreadableFile');

export const isSelfAlert = raisedOn('auditorFault');

export const isGoodNews = ({ code }: Coded): boolean => ruleOf(code).isGoodNews === true;

/** Its subject is the path of the deliverable that it faults. */
export const isAboutDeliverable = raisedOn('absentFile', 'replacedFile', 'hollowFile', 'staleFile', 'soundFile');

const isAboutSignal = raisedOn('missingSignal', 'untickedCriteria');

/** A fault of the agent's that the evidence on its claim shows. */
export const isFaultInClaim = (finding: Coded): boolean =>
  raisedOn('diff')(finding) || (raisedOn('claim')(finding) && ruleOf(finding.code).cause === 'execution');

export const isAboutWork = ({ code }: Coded): boolean => ruleOf(code).isAboutWork === true;

export const sourceOf = (finding: Finding): keyof ClaimEvidence | undefined => ruleOf(finding.code).sourceOf?.(finding);

export const isAboutCheck = (finding: Finding): boolean => sourceOf(finding) === 'checks';

export const isMissingWork = (finding: Coded): boolean =>
  isAboutWork(finding) && ruleOf(finding.code).effect === 'fail' && raisedOn('claim')(finding);

/** It gives the unit a state in place of a verdict. */
export const explainsState = ({ code }: Coded): boolean => ruleOf(code).effect === 'state';

/** The agent can still clear it, with a late file or a tick. */
export const isFixable = (finding: Coded): boolean =>
  isAboutDeliverable(finding) || isAboutSignal(finding) || isFaultInClaim(finding);

/** While it is open, anybody's units may be going unaudited. */
export const mayHideUnits = ({ code }: Coded): boolean => ruleOf(code).mayHideUnits === true;

/** A whole layout tends to share it, so it is counted rather than listed. */
export const isShared = ({ code }: Coded): boolean => ruleOf(code).sharedLine !== undefined;

/** It makes the verdict a FAIL or a deviation. */
export const isFault = ({ code }: Coded): boolean => ['fail', 'deviation'].includes(ruleOf(code).effect);

/** The codes of the faults that the verdict reflects: a person may have overruled some. */
export const faultCodes = ({ findings, verdict }: Pick<Assessment, 'findings' | 'verdict'>): string[] =>
  findings
    .filter((one) => isFault(one) && (ruleOf(one.code).effect === 'fail' ? verdict === FAIL : verdict !== 'PASS'))
    .map(({ code }) => code);

const STRENGTH: Record<Effect, number> = { none: 0, state: 0, deviation: 1, anomaly: 2, fail: 3 };

/** The index in `VERDICTS` of the strongest finding. */
export const strength = (findings: readonly Coded[]): number =>
  findings.reduce((most, { code }) => Math.max(most, STRENGTH[ruleOf(code).effect]), 0);

export const verdictOf = (findings: readonly Coded[]): Verdict => VERDICTS[strength(findings)] ?? FAIL;
