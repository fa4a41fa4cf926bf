import type { Verdict } from '../model/verdict.js';

export const AGENTS = ['writer', 'coder'];

/** One piece of the sample team's work: what the lead asks for, and what the scripted agent then does. */
export interface Job {
  name: string;
  to: string;
  request: string;
  /** What the brief asks of the job's one file, and its other keys. */
  shape?: Record<string, unknown>;
  keys?: Record<string, unknown>;
  /** What the agent writes to that file, if anything. */
  writes?: string;
  /** Its reply, which a done record follows. Without one it claims nothing. */
  replies?: string;
  /** What the job is there to show. It tells the lead when to stop waiting; what is shown comes from the record. */
  shows: Verdict | 'stalled' | 'refused';
}

export const JOBS: Job[] = [
  {
    name: 'overview',
    to: 'writer',
    request: 'Describe the lending service for a new colleague.',
    shape: { words: '20-60', sections: ['Purpose', 'Limits'] },
    writes:
      '# Lending service\n\n## Purpose\n\nMembers borrow tools for a week and renew them online.\n\n## Limits\n\nEach member may hold three tools, and a reserved tool cannot be renewed.\n',
    replies: 'The overview covers the purpose of the service and its limits.',
    shows: 'PASS',
  },
  {
    name: 'guide',
    to: 'writer',
    request: 'Explain to members how to borrow and return a tool.',
    shape: { words: '150-300' },
    writes: '# Borrowing\n\nChoose a tool, show your card at the desk, and bring it back clean within a week.\n',
    replies: 'The guide covers borrowing and returning.',
    shows: 'PASS-with-deviation',
  },
  {
    name: 'release',
    to: 'writer',
    request: 'Announce the new release.',
    shape: { sectionCount: 2, sections: ['Added', 'Changed', 'Fixed'] },
    writes:
      '# Release notes\n\n## Added\n\nReminders by mail.\n\n## Changed\n\nLoans now end at noon.\n\n## Fixed\n\nA renewal no longer counts twice.\n',
    replies: 'The brief says two sections and lists three. All three are there.',
    shows: 'PASS-with-anomaly',
  },
  {
    name: 'hours',
    to: 'writer',
    request: 'Put the opening hours on one line. No reply is needed.',
    keys: { signals: ['artifact'] },
    writes: 'The desk is open on Saturdays from ten until four.\n',
    shows: 'refused',
  },
  {
    name: 'migration',
    to: 'coder',
    request: 'Plan the move of the loans table to the new database.',
    replies: 'The migration plan is finished and saved.',
    shows: 'FAIL-silent-completion',
  },
  {
    name: 'benchmark',
    to: 'coder',
    request: 'Measure how long a search of the catalogue takes.',
    keys: { deadline: '5s' },
    shows: 'stalled',
  },
];

/** Each run is a further round with units of its own, so that nothing ever has to be deleted. */
export const unitId = (round: number, { name }: Job): string => `R${round}-${name}`;

export const jobOf = (id: string): Job | undefined => JOBS.find(({ name }) => id.replace(/^R\d+-/, '') === name);

export const artifactOf = (id: string): string => `docs/${id}.md`;
