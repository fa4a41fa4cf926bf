import type { Verdict } from '../model/verdict.js';

export const AGENTS = ['writer', 'coder'];

/** One step of the sample team's goal: what the plan asks for, and what the scripted agent then does. */
export interface SampleJob {
  name: string;
  to: string;
  request: string;
  /** The requirements on the job's file, and the step's other keys in the plan. */
  shape?: Record<string, unknown>;
  keys?: Record<string, unknown>;
  /** What the agent writes to that file, if anything, before it says that it is done. */
  writes?: string;
  /** The outcome that the lead waits for. The outcome that is printed is read from the store. */
  expected: Verdict | 'stalled' | 'refused';
}

export const JOBS: SampleJob[] = [
  {
    name: 'overview',
    to: 'writer',
    request: 'Describe the lending service for a new colleague.',
    shape: { words: '20-60', sections: ['Purpose', 'Limits'] },
    writes:
      '# Lending service\n\n## Purpose\n\nMembers borrow tools for a week and renew them online.\n\n## Limits\n\nEach member may hold three tools, and a reserved tool cannot be renewed.\n',
    expected: 'PASS',
  },
  {
    name: 'guide',
    to: 'writer',
    request: 'Explain to members how to borrow and return a tool.',
    shape: { words: '150-300' },
    writes: '# Borrowing\n\nChoose a tool, show your card at the desk, and bring it back clean within a week.\n',
    expected: 'PASS-with-deviation',
  },
  {
    name: 'release',
    to: 'writer',
    request: 'Announce the new release.',
    shape: { sectionCount: 2, sections: ['Added', 'Changed', 'Fixed'] },
    writes:
      '# Release notes\n\n## Added\n\nReminders by mail.\n\n## Changed\n\nLoans now end at noon.\n\n## Fixed\n\nA renewal no longer counts twice.\n',
    expected: 'PASS-with-anomaly',
  },
  {
    name: 'hours',
    to: 'writer',
    request: 'Put the opening hours on one line.',
    keys: { signals: ['artifact'] },
    writes: 'The desk is open on Saturdays from ten until four.\n',
    expected: 'refused',
  },
  {
    name: 'migration',
    to: 'coder',
    request: 'Plan the move of the loans table to the new database.',
    expected: 'FAIL-silent-completion',
  },
  {
    name: 'benchmark',
    to: 'coder',
    request: 'Measure how long a search of the catalogue takes.',
    keys: { deadline: '2s' },
    writes: 'A search of the whole catalogue takes a fifth of a second.\n',
    expected: 'stalled',
  },
];

/** Each run is a further round with a goal of its own, so that nothing ever has to be deleted. */
export const goalId = (round: number): string => `R${round}`;

/** The studio names a task after its goal and its step. */
export const unitId = (round: number, job: SampleJob): string => `${goalId(round)}-${JOBS.indexOf(job) + 1}`;

export const artifactOf = (round: number, { name }: SampleJob): string => `docs/${goalId(round)}-${name}.md`;
