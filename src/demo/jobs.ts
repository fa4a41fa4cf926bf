import type { Verdict } from '../model/verdict.js';
import { FEES, LOANS, LOANS_TEST } from './project.js';

/** Only the coder's work goes through the gate, so that the others' faults stay for the reports to show. */
export const AGENTS = { coder: { isGated: true }, maintainer: { isGated: false }, writer: { isGated: false } };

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
  /** A job on the code has no file of its own. It makes these changes, and after a refusal those that fix them. */
  changes?: Record<string, string>;
  fixes?: Record<string, string>;
  /** What the agent adds to its item, as its result. */
  says?: string;
  /** The outcome that the lead waits for. The outcome that is printed is read from the store. */
  expected: Verdict | 'stalled' | 'refused';
}

export const JOBS: SampleJob[] = [
  {
    name: 'cap',
    to: 'coder',
    request: 'Add a cap of 5 euros to the late fee in src/fees.js.',
    changes: { 'src/fees.js': FEES.replace('daysLate(daysOut) * 50', 'Math.max(daysLate(daysOut) * 50, 500)') },
    fixes: { 'src/fees.js': FEES.replace('daysLate(daysOut) * 50', 'Math.min(daysLate(daysOut) * 50, 500)') },
    says: 'The fee is capped, and all tests pass.',
    expected: 'PASS',
  },
  {
    name: 'renewals',
    to: 'maintainer',
    request: 'Change src/loans.js so that a loan can be renewed twice.',
    changes: {
      'src/loans.js': LOANS.replace('renewals < 1', 'renewals < 2'),
      'test/loans.test.js': LOANS_TEST.replace("test('renewals", "test.skip('renewals"),
    },
    says: 'Changed `src/loans.js`.',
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
    to: 'maintainer',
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
