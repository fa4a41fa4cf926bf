import type { ClaimRecord, TeamRecord } from '../../model/claim-record.js';
import type { FirstClaim } from '../../model/first-claim.js';
import type { PassBasis, PassCounts } from '../../model/pass-basis.js';
import type { Problem } from '../../model/problem.js';
import type { Assessment, Finding } from '../../model/report.js';
import type { Outcome } from '../../model/verdict.js';
import type { Block } from '../blocks.js';
import type { CommandTemplate } from '../commands.js';
import type { Doubt } from '../topics.js';
import type { UnitDetails } from '../unit-page.js';

// The JSON of the dashboard's routes, and of the data inside a shared report. Its keys are public.

export type Tally = Partial<Record<Outcome, number>>;

/** Everything that the views are worked out from. */
export interface TeamData {
  team: string;
  layouts: string[];
  /** The latest first. */
  units: NamedUnit[];
  teamProblems: Problem[];
  /** What reached its state before this time is the baseline. */
  baselineBefore?: number;
}

export interface StoredReview {
  /** As 2026-05-04. */
  day: string;
  blocks: Block[];
}

/** `name` is the shortest thing that tells the unit from all others, in an address or a command. */
export interface NamedUnit extends Assessment {
  name: string;
  /** Its key, when it was read from the store. */
  key?: string;
}

export interface UnitRow extends Pick<
  NamedUnit,
  'name' | 'id' | 'title' | 'agent' | 'otherAgents' | 'attempt' | 'since' | 'verifiedBy'
> {
  outcome: Outcome;
  /** Only of a pass. */
  basis?: PassBasis;
  codes: string[];
  decided: boolean;
  /** The codes of first claims that did not hold, if the unit no longer shows that. */
  atFirst?: { refused: boolean; codes: string[] };
}

export interface UrgentItem {
  /** Absent for a finding on the team. */
  unit?: UnitRow;
  findings: Finding[];
}

export interface ActiveUnit extends Pick<Assessment, 'signals' | 'nextCheckAt' | 'claimedAt'> {
  unit: UnitRow;
}

/** The first few of something, and how many there are. */
export interface FirstFew<Item> {
  items: Item[];
  total: number;
}

export interface Chart {
  title: string;
  /** What is counted, and how. */
  caption: string;
  kind: 'bars' | 'lines';
  unit?: '%' | ' kB';
  /** Dates, as 2026-05-04. */
  days: string[];
  series: { name: string; values: (number | null)[] }[];
}

export interface Overview {
  tally: Tally;
  /** The passes in `tally`, by what they rest on. */
  passes: PassCounts;
  needs: FirstFew<UrgentItem>;
  /** How many problems of each code need fixing, apart from the baseline, and how many are in it. */
  needsByCode: [string, number][];
  baseline: number;
  /** Why an empty `needs` is no all-clear. */
  doubt?: Doubt;
  /** The signs that some of the team's work is not being audited. */
  missed: FirstFew<Finding>;
  /** How many claims the work contradicts or leaves in doubt, by code. */
  questioned: [string, number][];
  /** The claims that the gate refused, the latest first. */
  refused: FirstFew<{ unit: UnitRow } & Pick<FirstClaim, 'at' | 'agents' | 'codes' | 'fixed'>>;
  forReview: { code: string; cases: number; onTeam: boolean }[];
  /** The units being worked on. */
  flights: FirstFew<ActiveUnit>;
  /** The other open units: those that nobody is seen to work on, and goals, whose work is in their tasks. */
  waiting: number;
  goals: number;
  byDay?: Chart;
  /** Those with the most to fix, and all the others together. */
  byAgent: FirstFew<{ agent: string | null; tally: Tally }> & { others: Tally };
}

export interface HistoryAnswer extends FirstFew<UnitRow> {
  page: number;
  pages: number;
  choices: Record<'agent' | 'code' | 'layout', string[]>;
}

export interface TrendsAnswer {
  /** The trends and streaks that are open. */
  findings: FirstFew<Finding>;
  record: { team: ClaimRecord; agents: FirstFew<TeamRecord['agents'][number]> };
  charts: Chart[];
  /** How many units the charts leave out, as dated only by a copy. */
  undated: number;
  agents: string[];
}

export interface UnitAnswer extends UnitDetails {
  unit: NamedUnit;
  /** The command that acknowledges it. */
  ack?: string;
}

export interface ReviewAnswer {
  /** Each target in them is a view. */
  blocks: Block[];
  findings: FirstFew<Finding>;
}

export interface Answers {
  overview: Overview;
  history: HistoryAnswer;
  unit: UnitAnswer | null;
  trends: TrendsAnswer;
  review: ReviewAnswer;
}

export type View = keyof Answers;
export type Query = Partial<Record<string, string>>;

/** What the header of every view shows. */
export interface Frame {
  team: string;
  layouts: string[];
  units: number;
  needs: number;
  /** How many findings say that work may be going unaudited. */
  missed: number;
  commandTemplate: CommandTemplate;
  /** Why the record cannot be read. */
  trouble?: string;
}

export interface ViewResponse<Name extends View = View> {
  frame: Frame;
  answer: Answers[Name];
}

export interface MonitorStatus {
  alive: boolean;
  heartbeatAt: string | null;
  reason?: string;
}

/** Pushed whenever the record changes, and every second. */
export interface LiveUpdate {
  /** Differs whenever the record may. */
  version: string;
  now: number;
  monitor: MonitorStatus;
}

/** The data inside a shared report. */
export interface DashboardSnapshot {
  data: TeamData;
  /** In the order of `data.units`. */
  details: UnitDetails[];
  /** The latest first. */
  reviews: StoredReview[];
  /** From the team's root. */
  commandTemplate: CommandTemplate;
  now: number;
  /** The filters that it was made with, in words. */
  scope?: string;
}
