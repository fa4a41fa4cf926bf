import type { Problem } from '../../model/problem.js';
import type { Assessment, Finding, Revision } from '../../model/report.js';
import type { State, Verdict } from '../../model/verdict.js';
import type { Block } from '../blocks.js';
import type { Advice } from '../unit-page.js';

// What the page is told, whether by the server or by the data inside a shared report.

export type Outcome = Verdict | State;
export type Tally = Partial<Record<Outcome, number>>;

/** Everything that the views are worked out from. */
export interface Ledger {
  team: string;
  layouts: string[];
  /** The latest first. */
  units: Named[];
  teamProblems: Problem[];
  /** What reached its state before this time is the baseline. */
  baselineBefore?: number;
  review?: Block[];
}

/** `name` is the shortest thing that tells the unit from all others, in an address or a command. */
export interface Named extends Assessment {
  name: string;
}

export interface Row extends Pick<Named, 'name' | 'id' | 'title' | 'agent' | 'attempt' | 'since'> {
  outcome: Outcome;
  codes: string[];
  decided: boolean;
}

export interface Need {
  /** Absent for a finding on the team. */
  unit?: Row;
  findings: Finding[];
}

export interface Flight extends Pick<Assessment, 'signals' | 'nextCheckAt' | 'claimedAt'> {
  unit: Row;
}

/** The first few of something, and how many there are. */
export interface Some<Item> {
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
  needs: Some<Need>;
  /** How many problems of each code need fixing, apart from the baseline, and how many are in it. */
  needsByCode: [string, number][];
  baseline: number;
  forReview: { code: string; cases: number; onTeam: boolean }[];
  flights: Some<Flight>;
  byDay?: Chart;
  /** Those with the most to fix, and all the others together. */
  byAgent: Some<{ agent: string | null; tally: Tally }> & { others: Tally };
}

export interface History extends Some<Row> {
  page: number;
  pages: number;
  choices: Record<'agent' | 'code' | 'layout', string[]>;
}

export interface Trends {
  charts: Chart[];
  agents: string[];
}

/** What is looked up only for the unit being shown. */
export interface Details {
  revisions: Revision[];
  advice?: Advice;
}

export interface UnitStory extends Details {
  unit: Named;
  /** The command that acknowledges it. */
  ack?: string;
}

export interface Review {
  blocks: Block[];
  /** The texts of its links that name a unit. */
  units: string[];
  findings: Some<Finding>;
}

export interface Answers {
  overview: Overview;
  history: History;
  unit: UnitStory | null;
  trends: Trends;
  review: Review;
}

export type View = keyof Answers;
export type Query = Partial<Record<string, string>>;

/** What every view is shown within. */
export interface Frame {
  team: string;
  layouts: string[];
  units: number;
  needs: number;
  /** Why the record cannot be read. */
  trouble?: string;
}

export interface Reply<Name extends View = View> {
  frame: Frame;
  answer: Answers[Name];
}

/** Pushed whenever the record changes, and every second. */
export interface Pulse {
  /** Differs whenever the record may. */
  version: string;
  now: number;
  monitor: { alive: boolean; heartbeatAt: string | null; reason?: string };
}

/** The data inside a shared report. */
export interface Frozen {
  ledger: Ledger;
  /** In the order of the ledger's units. */
  details: Details[];
  now: number;
  /** The filters that it was made with, in words. */
  scope?: string;
}
