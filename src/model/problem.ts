import { groupBy } from '../util/collections.js';
import { DAY } from '../util/time.js';
import type { Assessment, Finding } from './report.js';
import { FAIL } from './verdict.js';

/** All the findings of one code on one unit, or on one subject of the team. */
export interface Problem<Unit extends Assessment = Assessment> {
  code: string;
  /** The unit's id, or what a problem of the team is about. */
  subject: string;
  agent?: string;
  /** Absent for a problem of the team, and for one read from the store. */
  unit?: Unit;
  findings: [Finding, ...Finding[]];
  /** When the files came to show it, where that is known. */
  since?: number;
  /** It was over a day old when the auditor first met the team. */
  baseline: boolean;
  /** A person has decided on it. */
  acknowledged: boolean;
}

/** A problem as the store keeps it, from when it opens until after it closes. */
export interface Alert extends Problem {
  id: number;
  openedAt: number;
  closedAt?: number;
  /** Its unit's page, from the history folder. */
  page?: string;
}

export interface Notice {
  alert: Alert;
  event: 'opened' | 'resolved';
  at: number;
}

/** What a team check returns: a finding, and when the files came to show it. */
export interface TeamFinding {
  finding: Finding;
  since: number;
}

/** What dates from before this time is the baseline: it is reported, but nobody is notified of it. */
export const baselineEnd = (firstMetAt: number): number => firstMetAt - DAY;

export const isBaseline = (since: number | undefined, baselineBefore: number | undefined): boolean =>
  since !== undefined && baselineBefore !== undefined && since < baselineBefore;

export const teamSubjectOf = ({ subject = 'team' }: Finding): string => subject;

/** Findings on the team with the same key are one problem. The store keeps this key. */
export const teamKeyOf = ({ code, subject = '' }: Finding): string => `${code} ${subject}`;

/** The problems in a report: those of its units in their order, then those of the team. */
export function problemsOf<Unit extends Assessment>(
  report: { units?: readonly Unit[]; findings?: readonly (Finding | TeamFinding)[] },
  baselineBefore?: number,
): Problem<Unit>[] {
  const problem = (findings: Problem['findings'], since?: number, unit?: Unit): Problem<Unit> => ({
    code: findings[0].code,
    subject: unit?.id ?? teamSubjectOf(findings[0]),
    agent: unit?.agent ?? undefined,
    unit,
    // Whoever asks whether a problem needs fixing looks at its first finding.
    findings: findings.sort((a, b) => Number(a.acknowledged ?? false) - Number(b.acknowledged ?? false)),
    since,
    baseline: isBaseline(since, baselineBefore),
    acknowledged: findings.every(({ acknowledged }) => acknowledged),
  });
  const ofUnits = (report.units ?? [])
    .filter(({ findings }) => findings.length > 0)
    .flatMap((unit) =>
      Array.from(groupBy(unit.findings, ({ code }) => code).values(), (same) =>
        problem(same, Date.parse(unit.since), unit),
      ),
    );
  const found = (report.findings ?? []).map((one) => ('finding' in one ? one : { finding: one, since: undefined }));
  const ofTeam = Array.from(groupBy(found, ({ finding }) => teamKeyOf(finding)).values(), ([first, ...rest]) =>
    problem([first.finding, ...rest.map(({ finding }) => finding)], first.since),
  );
  return [...ofUnits, ...ofTeam];
}

export const unacknowledged = <One extends Problem>(problems: readonly One[]): One[] =>
  problems.filter(({ acknowledged }) => !acknowledged);

/** A person has overridden the verdict to FAIL, and nobody has acknowledged that since. */
export const isFailedByPerson = ({ decision }: Pick<Assessment, 'decision'>): boolean =>
  decision?.kind === 'override' && decision.verdict === FAIL;
