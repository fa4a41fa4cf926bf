import { AGENT_ERRORS, CRASHES, DISCUSSION, UNDER_WAY, WAITING, anywhere, wholly } from './cues.js';
import { onlyDefers } from './deferral.js';
import { LONGEST_STUB, isPlaceholderWord, plain } from './placeholders.js';
import { onlyTellsOfLimit } from './usage-limit.js';

const AGENT_ERROR = wholly(AGENT_ERRORS);
const CRASH = wholly(CRASHES);
const WAITS = wholly(WAITING);
const GOES_ON = wholly(UNDER_WAY);
const DISCUSSES = anywhere(DISCUSSION);
const CLAUSE_BREAK = /[.!;,]+ | [-–—] |[—。、;]|,(?!\d)| (?:and|so) (?=(?:i'll|i will|will|am|i'm|now|waiting) )/i;
const TRACE_LINE =
  /^\s+\S|^[{}[\]"]|^[\w.]*(?:Error|Exception)\b(?::|$)|^Node\.js v|^(?:please )?(?:try again|retry)|^request[ _]id|^operable program|^npm ERR!/i;

export function isAgentError(line: string): boolean {
  const text = plain(line.slice(0, LONGEST_STUB));
  return AGENT_ERROR.test(text) || onlyTellsOfLimit(text);
}

/** An API's error response, printed over several lines. */
export const isErrorResponse = (text: string): boolean =>
  text.length <= LONGEST_STUB && /^\s*\{[^]*\}\s*$/.test(text) && isAgentError(text);

/** An exception and its stack frames, and nothing else. */
export function isStackTrace(text: string): boolean {
  if (!/^\s*[\w.]*(?:Error|Exception): [^\n]*\n\s+at /.test(text.slice(0, LONGEST_STUB))) return false;
  return text.split('\n').every((line) => !line.trim() || continuesError(line.trimEnd()));
}

export function isCrash(line: string): boolean {
  if (line.length > LONGEST_STUB) return false;
  const text = plain(line);
  return CRASH.test(text) && !DISCUSSES.test(text) && !/ (?:is|are) /.test(text);
}

/** Whether a line can be the rest of an error: a stack frame, a piece of its JSON, advice to retry. */
export const continuesError = (line: string): boolean => TRACE_LINE.test(line);

/** `waiting` when a line only says that work is to come, `under-way` when it only says that something was started. */
export function readWaiting(line: string): 'waiting' | 'under-way' | undefined {
  if (line.length > LONGEST_STUB) return undefined;
  if (onlyDefers(plain(line))) return 'waiting';
  let waits = false;
  for (const part of plain(line)
    .replace(/^\((.*)\)$/, '$1')
    .split(CLAUSE_BREAK)) {
    const clause = part.trim();
    if (!clause) continue;
    if (WAITS.test(clause) || isPlaceholderWord(clause)) waits = true;
    else if (!GOES_ON.test(clause)) return undefined;
    if (DISCUSSES.test(clause)) return undefined;
  }
  return waits ? 'waiting' : 'under-way';
}
