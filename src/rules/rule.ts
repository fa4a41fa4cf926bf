import type { Capability, Cause, Channel, Effect } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import type { ClaimEvidence, TimedFacts, UnitFacts } from './facts.js';

/** The part of a finding that a rule writes for each case. */
export type FindingText = Omit<Finding, 'code' | 'cause' | 'channel' | 'action' | 'acknowledged'>;

/** A finding that holds from a given time, which may still be to come. */
export type TimedFindingText = FindingText & { since: number };

export type UnitChecks = { [Name in keyof UnitFacts]?: (facts: UnitFacts[Name]) => FindingText[] };
export type TimedChecks = { [Name in keyof TimedFacts]?: (facts: TimedFacts[Name]) => TimedFindingText[] };

/** Everything about one finding code: when it is raised, what it says, and how reports treat it. */
export interface Rule<Code extends string = string> {
  code: Code;
  effect: Effect;
  cause: Cause;
  channel: Channel;
  /** One sentence, shown in the reference and at the head of a wiki page. */
  summary: string;
  /** More for the reference, in Markdown. */
  notes?: string;
  /** What the team review suggests when it keeps recurring. */
  proposal?: string;
  /** A pure function for each kind of facts that the rule needs. */
  check: UnitChecks & TimedChecks;

  /** `a7sus4 check` lists it under this capability too. */
  capability?: Capability;
  /** A whole layout tends to share it, so people are shown this one line in place of its cases. */
  sharedLine?: (cases: number, names: string) => string;
  /** It tells of too little to check, so a summary leaves it out where the layout's claims are held against git. */
  isMootWithGit?: boolean;
  /** Cases that observed the same thing are listed as one. */
  groupsByCause?: boolean;
  /** While it is open, anybody's units may be going unaudited, so no filter leaves it out. */
  mayHideUnits?: boolean;
  /** A file whose event was missed could disprove it, so the monitor lists the folders before recording it, as it does for every fix-now finding. Raised on a claim, it waits for the grace. */
  restsOnAbsence?: boolean;
  /** It rests on git. It stays as recorded while git shows nothing of the work, and is not notified for claims made before git was read. */
  isAboutWork?: boolean;
  /** For a finding that rests on another source than git: that source. It stays as recorded while the source gives nothing. */
  sourceOf?: (finding: Finding) => keyof ClaimEvidence | undefined;
  /** It reports an improvement, so the team review asks for no decision on it. */
  isGoodNews?: boolean;
  /** It is a trend, which the team review shows with this chart. */
  chart?: 'notHeldRate' | 'retryRate' | 'correctionRate' | 'typicalBytes';
}

export const defineRule = <Code extends string>(rule: Rule<Code>): Rule<Code> => rule;
