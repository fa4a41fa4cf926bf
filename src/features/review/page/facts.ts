import type { TeamRecord } from '../../../model/claim-record.js';
import type { Cause } from '../../../model/finding.js';
import type { FirstClaim } from '../../../model/first-claim.js';
import type { PassBasis, PassCounts } from '../../../model/pass-basis.js';
import type { Finding } from '../../../model/report.js';
import type { State, Verdict } from '../../../model/verdict.js';

export type Outcomes = Partial<Record<Verdict | State, number>>;

/** How a review leads to a unit: by its page, and on the dashboard by its key. A case on the team has neither. */
export interface UnitLink {
  link?: string;
  key?: string;
}

export interface CountedUnit {
  key: string;
  agent: string | null;
  outcome: Verdict | State;
  basis?: PassBasis;
  retried: boolean;
}

/** A `Problem` as `review --json` gives it. Each `link` here leads from the review to a page that exists. */
export interface ReviewCase extends UnitLink {
  code: string;
  cause: Cause;
  action: Finding['action'];
  subject: string;
  agent?: string;
  message: string;
  recommendation: string;
  at: string;
  /** `decided`: a person acknowledged it. */
  status: 'open' | 'decided' | 'resolved';
}

export interface Lesson {
  code: string;
  cases: ReviewCase[];
  /** Its wiki page. */
  link?: string;
  /** What to change in the briefs or the method. */
  proposal?: string;
}

export interface AgentRow {
  agent: string;
  units: number;
  outcomes: Outcomes;
  retries: number;
  /** How many of its passes rest on the agent's word. */
  onWord: number;
}

export interface OwnRecord {
  overruled: ({ id: string; from: Verdict | State; to: Verdict; reason: string } & UnitLink)[];
  acknowledged: number;
  /** Of the units that ended in the period. */
  unverifiable: number;
  unverifiableReason?: string;
  belowFloor: number;
  /** Absent where no monitor has ever run. */
  watching?: { since: string; missedMs: number; gaps: { from: string; to: string; cause: string }[] };
}

/** One attempt that the gate refused, once or more. */
export interface RefusedClaim extends UnitLink {
  id: string;
  agent: string | null;
  at: string;
  codes: string[];
  refusals: number;
  /** The unit has since passed, without those findings. */
  isFixed: boolean;
}

/** All that a team review says, before it is put into words. */
export interface Review {
  from: string;
  to: string;
  /** The units that ended in the period, and in one as long before it. */
  ended: Outcomes;
  endedBefore: Outcomes;
  /** The passes among `ended`, by what they rest on. */
  passes: PassCounts;
  /** The first claims made in the period, whatever has become of their units. */
  firstClaims: TeamRecord;
  inProgress: number;
  /** Of the ended units, those dated only by when their files were copied. */
  undated: number;
  /** When a unit last ended, in the period or before it. */
  lastEndedAt?: string;
  decisions: ReviewCase[];
  /** Still to be fixed, from before the period. */
  older: Partial<Record<string, number>>;
  /** Claimed in the period, with nothing that the claim could be held against. */
  unchecked: Pick<ReviewCase, 'subject' | 'link' | 'key'>[];
  refused: RefusedClaim[];
  trends: ReviewCase[];
  /** The units that the trends rest on. Absent where that check is switched off. */
  trendUnits?: { last7Days: number; before: number };
  charts: { title: string; lines: string[] }[];
  agents: AgentRow[];
  streaksBroken: ReviewCase[];
  lessons: Lesson[];
  auditor: OwnRecord;
  links: { index?: string; previous?: string };
  /** What lies behind the counts, for the dashboard to link to. It is no part of the JSON. */
  counted: { ended: CountedUnit[]; open: UnitLink[]; older: ReviewCase[]; claims: (FirstClaim & UnitLink)[] };
}
