import type { ToolChange } from '../../model/launch.js';

/** What a tool call does if it succeeds. Paths are as the call gives them. */
export interface CallEffect {
  changes?: ToolChange[];
  reads?: string[];
  /** Its output is the one file that it reads. */
  prints?: boolean;
  /** It may change things that the transcript does not show. */
  unknown?: boolean;
  /** A failure may leave it half done. */
  stepwise?: boolean;
  waits?: boolean;
  /** The type of the subagent that it starts, or '' if that is not given. */
  delegates?: string;
  /** For a script that calls tools: how many of its commands and patches have not been reported yet. */
  unreported?: number;
  /** The shell script that it runs, which is never stored, and when that began if it is reported only at its end. */
  script?: string;
  startedAt?: number;
}

export const HARMLESS: CallEffect = {};
export const WAITS: CallEffect = { waits: true };
export const UNKNOWN: CallEffect = { unknown: true, stepwise: true };
