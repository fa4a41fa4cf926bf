import { describeShape, type Intent, type Remark, type Shape } from './requirements.js';
import type { StatusKind } from './status.js';

export const SIGNALS = ['archive', 'outbox', 'done', 'artifact', 'checklist'] as const;
export type Signal = (typeof SIGNALS)[number];

/** One version of a file. */
export interface FileVersion {
  path: string;
  /** When it last changed: its mtime, or the commit that holds this very content if that is earlier. */
  time: number;
  size: number;
  /** Its git blob id. A file too large to read has none. */
  hash?: string;
}

export interface Unreadable {
  path: string;
  /** Completes "FILE cannot be read: …". */
  cause: string;
  /** Set when a writer that has not finished could explain it. */
  writtenAt?: number;
}

export interface Deliverable {
  path: string;
  source: 'declared' | 'prose' | 'reply' | 'record';
  intent: Intent;
  line?: number;
  shape: Shape;
  /** A plan expects it to be created, but does not bind the agent to that name. */
  isForecast?: boolean;
}

export type ClaimKind = 'record' | 'reply' | 'status' | 'move';

/** What one file says of how the work ended. */
export interface StatusReport extends FileVersion {
  source: ClaimKind;
  kind: Exclude<StatusKind, 'started' | 'notStarted'>;
  /** The time that it states, else the file's. */
  at: number;
  /** The latest that it can have been made. */
  latest: number;
  attempt?: number;
  reason?: string;
  /** The status as written. */
  word?: string;
  artifacts?: string[];
  /** It is one row of a file that gives many units' statuses. */
  isRow?: boolean;
  branch?: string;
}

export interface Reply extends FileVersion {
  hollow?: string;
}

export interface Criterion {
  text: string;
  done: boolean;
  line: number;
}

/** A piece of work as its layout's files describe it. Nothing here needs a look at its artifacts, or the clock. */
export interface Unit {
  /** Unique in the team, and the same from one run to the next. */
  key: string;
  id: string;
  layout: string;
  /** `line`, `text` and the keys with the claim's `statements` are given where the brief is only part of its file. */
  brief: FileVersion & { line?: number; text?: string; statements?: Record<string, unknown>; bodyHash: string };
  /** Every file of the layout that belongs to it. */
  files: string[];
  /** Other briefs with its id, which are therefore no units. */
  duplicates?: string[];
  /** The folder that is this unit's alone, in layouts that give it one. */
  folder?: string;
  title?: string;
  agent?: string;
  /** Those after the first, where the brief names several. */
  otherAgents?: string[];
  wave?: string;
  /** The branch that its brief or record names. */
  branch?: string;
  /** The text of each of `files` that was read from its own branch or worktree, and not from the root. */
  branchCopies?: Map<string, string>;

  attempt: number;
  attemptIsStated: boolean;
  /** Differs for each dispatch, in layouts that show one without saying so. */
  round?: string;
  /** Whatever was said before this time was said of an earlier attempt. */
  roundAt?: number;
  /** As stated, even where the clock that stated it was wrong. */
  statedDispatch?: number;
  dispatchedAt?: number;
  /** How much earlier the dispatch was, if the brief gives its time in the wrong zone. */
  dispatchSlack?: number;
  /** When the brief was moved to the archive, where the file system tells. */
  movedAt?: number;
  /** The latest that it can have been: a date alone leaves a whole day open. */
  dispatchedBy?: number;
  deadline?: { at: number } | { after: number };

  signals: Signal[];
  /** The signal that a claim leaves in this layout. */
  claimSignal: Signal;
  belowFloor: 'refuse' | 'degrade';
  deliverables: Deliverable[];
  /** Where a reply would go and what is asked of it, whether or not it is a deliverable. */
  replySpec?: Deliverable;
  /** The reply is judged because it is there, though the brief asked only for other files. */
  replyIsUnasked: boolean;
  criteria: Criterion[];
  removes: string[];
  /** Globs for the paths that it must not change. */
  forbid: string[];
  /** The names of the checks that its brief picks. */
  verify?: string[];
  /** The agent's last message, where the gate takes that as part of the claim, and its session's transcript. */
  stopMessage?: string;
  stopTranscript?: string;

  status?: StatusKind;
  /** Its status as written, if the layout does not know the word. */
  unknownStatus?: string;
  started: boolean;
  statusReports: StatusReport[];
  /** Its reply or record says that work is unfinished, or that tests still fail. The brief decides whose they are. */
  admissions?: StatusReport[];
  reply?: Reply;
  archive?: FileVersion;
  /** A copy of the brief that waits to be done, and one in an archive, whichever attempt each is of. */
  inboxCopy?: FileVersion;
  archivedCopy?: FileVersion;
  /** The latest change to any of `files`, and to any but the brief. */
  changedAt: number;
  activeAt?: number;

  next?: string;
  after: string[];
  reviews: string[];
  corrects: string[];
  goal?: string;
  step?: number;
  plan?: { to?: string; title?: string }[];
  /** It lives through its children, so no work is expected of it itself. */
  isParent?: boolean;

  unreadable: Unreadable[];
  /** Values in the brief that mean nothing. */
  invalidValues: Remark[];
  /** Its template's leftovers, or that it is empty. */
  placeholders: Remark[];
  notes: Remark[];
}

/** What the other units say about this one. */
export interface Peers {
  /** A brief `after` it has reached its `next` agent. */
  followed: boolean;
  /** Other agents' units that held one of its artifacts at the same time. */
  rivals: { path: string; id: string; agent: string }[];
  /** The units that it `reviews` and that its own agent did. */
  ownWork: string[];
  plannedFor?: { agent: string; brief: string };
}

/** What the brief asks of a file, in words. */
export function describeDeliverable({ source, intent, shape, isForecast }: Deliverable): string[] {
  if (isForecast) return ['written, as the plan expects'];
  const what = { write: 'written', update: 'updated', label: 'present' }[intent];
  const bySource = { declared: what, prose: what, reply: 'the reply', record: 'present, as the done record lists it' };
  return [bySource[source]].concat(describeShape(shape));
}

/** What was noted of a file that might have been the claim. Notes on the brief have a line, and these have none. */
export const whyNoClaim = ({ notes }: Unit): string =>
  notes.flatMap(({ message, line }) => (line === undefined ? ` ${message}` : [])).join('');

/** Whether its claim is there, and its reply and archive too where those are expected. */
export const hasEverySignal = ({ statusReports, reply, archive, signals }: Unit): boolean =>
  statusReports.length > 0 &&
  Boolean(reply ?? !signals.includes('outbox')) &&
  Boolean(archive ?? !signals.includes('archive'));

export function waysToAddSignals({ signals, claimSignal, replySpec }: Unit): string[] {
  const lacks = (signal: Signal): boolean => !signals.includes(signal);
  return [
    ...(lacks('artifact') ? ['name a file to be written, or acceptance criteria where the layout reads them'] : []),
    ...(lacks(claimSignal) ? [`add "${claimSignal}" to the brief's signals`] : []),
    ...(replySpec && lacks('outbox') && claimSignal !== 'outbox' ? [`ask for a reply at ${replySpec.path}`] : []),
  ];
}

/** What is known of a unit without reading its files. */
export type UnitSummary = Pick<
  Unit,
  'key' | 'id' | 'layout' | 'agent' | 'attempt' | 'round' | 'branch' | 'files' | 'changedAt'
> & {
  brief: { path: string };
};
