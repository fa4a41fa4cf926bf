import type { Cli, Tokens, Turn } from '../../model/launch.js';
import type { CallEffect } from './effect.js';
import type { StepLog } from './steps.js';

/** The stored summary of one transcript, with the state needed to resume reading it. */
export interface ParsedSession {
  cli?: Cli;
  id?: string;
  /** The folder that it was started in, from the root. */
  folder?: string;
  /** It was started outside the root, and is read no further. */
  isForeign?: boolean;
  isHeadless?: boolean;
  isSubagent?: boolean;
  /** A subagent's parent session, and the type of agent that the CLI was running. */
  parent?: string;
  type?: string;
  /** The type of each subagent that it started, by id. */
  children: [string, string][];
  turns: Turn[];
  /** Only if its reader asks for it. */
  log?: StepLog;
  unknownLines: number;
  malformedLines: number;

  /** The working folder, the time and the model, as of the last line. */
  cwd?: string;
  at?: number;
  model?: string;
  /** Calls whose results have not come yet, by id. A file that one prints is given by its path's digest. */
  pending: [string, CallEffect][];
  /** Whom each item that this turn read was addressed to, by that digest. */
  addressed: [string, string[]][];
  /** Claude Code: the usage already counted for the latest messages, by id. */
  counted: [string, Tokens][];
  /** Codex: the running token total, and the time up to which lines are copies of the parent session's. */
  total?: Tokens;
  inheritsUntil?: number;
  /** Codex: the ordinal of its first own line, where it says, and the ids of the model's latest calls. */
  ownFrom?: number;
  called?: string[];
}

export const newSession = (): ParsedSession => ({
  children: [],
  turns: [],
  unknownLines: 0,
  malformedLines: 0,
  pending: [],
  addressed: [],
  counted: [],
});

export const newTurn = (at: number, line: number): Turn => ({
  line,
  startedAt: at,
  endedAt: at,
  ended: false,
  endsWaiting: false,
  usage: [],
  calls: 0,
  failedCalls: 0,
  unknown: 0,
  delegated: 0,
  waits: 0,
  writes: [],
  unlisted: 0,
  named: [],
  opened: [],
  errors: [],
});

export const mayChange = ({ unknown = false, changes = [], delegates, unreported = 0 }: CallEffect): boolean =>
  unknown || unreported > 0 || changes.length > 0 || delegates !== undefined;
