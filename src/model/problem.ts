import type { Finding } from './report.js';

/** One problem as people meet it: all the findings of one code on one unit, or on one subject of the team. */
export interface Problem {
  /** The unit's id, or the subject. */
  label: string;
  agent?: string;
  findings: [Finding, ...Finding[]];
}

export interface Alert extends Problem {
  id: number;
  code: string;
  openedAt: number;
  closedAt?: number;
  /** It was over a day old when the auditor first met the team. */
  baseline: boolean;
  acknowledged: boolean;
  /** Its unit's page, from the history folder. */
  page?: string;
}

export interface Notice {
  alert: Alert;
  event: 'opened' | 'resolved';
  at: number;
}

/** A finding on the team, and when the files came to show it. */
export interface TeamFinding {
  finding: Finding;
  since: number;
}
