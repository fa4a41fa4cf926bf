import type { Unit } from './unit.js';

export const CLIS = ['claude-code', 'codex'] as const;
/** `studio` stands for any program whose launch is known only from the studio's log. */
export type Cli = (typeof CLIS)[number] | 'studio';

/** `input` leaves out what was read from or written to the cache. `cacheWrite1h` is the part of `cacheWrite` kept for an hour. */
export const TOKEN_KINDS = ['input', 'cacheWrite', 'cacheWrite1h', 'cacheRead', 'output'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];
export type Tokens = Record<TokenKind, number>;
export type Usage = Tokens & { model: string };

export const tokensOf = (amount: (kind: TokenKind) => number): Tokens => ({
  input: amount('input'),
  cacheWrite: amount('cacheWrite'),
  cacheWrite1h: amount('cacheWrite1h'),
  cacheRead: amount('cacheRead'),
  output: amount('output'),
});

/** What a call does to one file. */
export interface ToolChange {
  path: string;
  /**
   * - `written`: written whole, and it may or may not have been there.
   * - `fields`: only its status or other front matter changed.
   * - `edited`: changed, and the transcript does not show in which part.
   */
  kind: 'created' | 'written' | 'fields' | 'body' | 'edited' | 'moved' | 'removed';
  /** Whom the file was addressed to before, where the transcript shows that. */
  addressees?: string[];
  readdressed?: boolean;
}

/** A change that succeeded, by its path from the root. */
export type FileWrite = ToolChange & { at: number; line: number };

export interface ApiError {
  code: string;
  count: number;
  /** When and where it last came. */
  at: number;
  line: number;
}

/** One prompt and the work that followed. It holds nothing that was said or typed. */
export interface Turn {
  /** The same in every copy of this turn: a forked session repeats its parent's. */
  key?: string;
  line: number;
  startedAt: number;
  endedAt: number;
  /** When the model last answered. */
  workedAt?: number;
  ended: boolean;
  endsWaiting: boolean;
  /** The model's last answer was a message, and not a call. */
  endsOnText?: boolean;
  usage: Usage[];
  calls: number;
  failedCalls: number;
  /** Calls, and unreadable lines, that may have changed anything. */
  unknown: number;
  delegated: number;
  waits: number;
  writes: FileWrite[];
  /** Writes outside the root, or past the number that is kept. */
  unlisted: number;
  /** Digests of the names that the prompt mentions, and of those of the files that it opened. */
  named: string[];
  opened: string[];
  errors: ApiError[];
  /** The role and unit, if the studio launched it. */
  ordered?: { role: string; unit: string; brief: string };
}

export const LAUNCH_OUTCOMES = ['changed', 'passed-along', 'nothing', 'waited', 'error', 'unknown', 'running'] as const;
export type LaunchOutcome = (typeof LAUNCH_OUTCOMES)[number];

/** One run of an agent, and its outcome. */
export interface Launch extends Omit<Turn, 'key'> {
  cli: Cli;
  /** The transcript: from the root if it is inside, else absolute. */
  file: string;
  session: string;
  role?: string;
  /** The agent responsible. For a subagent that is not one of the team's agents, that is its parent. */
  agent?: string;
  isSubagent: boolean;
  isHeadless: boolean;
  unit?: Unit;
  outcome: LaunchOutcome;
  /** The API error that ended it. */
  endedOn?: ApiError;
}

export const isRetryable = (code: string): boolean => /overloaded/.test(code);
