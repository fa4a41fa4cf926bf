/** Where receipts are kept, from the home. */
export const RECEIPTS = 'agent-A7sus4/state/receipts';

export const RECEIPT_KINDS = ['stop', 'question', 'pending', 'unfinished', 'error', 'activity', 'end'] as const;

/** What is kept of one hook payload. */
export interface Receipt {
  at: number;
  /**
   * - `stop`: a turn ended with nothing pending. No other kind is a claim.
   * - `question`: it ended on a question that the work waits on, or waits for permission.
   * - `pending`: it ended with background work still running.
   * - `unfinished`: it ended with the agent saying that the work is not finished.
   * - `error`: it ended in an API error.
   * - `activity`: a prompt or a tool call.
   * - `end`: the session closed, the model gave no answer, or TaskCompleted fired, which proves nothing since another hook can veto it.
   */
  kind: (typeof RECEIPT_KINDS)[number];
  /** The CLI's own name for the event. */
  event: string;
  unit?: string;
  agent?: string;
  /** Set when the event is a subagent's or a teammate's rather than the session's own. */
  subagent?: string;
  session?: string;
  error?: string;
  /** The top of the linked git worktree that the hook ran in. */
  worktree?: string;
  /** The path of the session's transcript, or of the subagent's. */
  transcript?: string;
  /** Set when it was read from a transcript rather than sent by a hook. */
  source?: { path: string; line: number };
}
