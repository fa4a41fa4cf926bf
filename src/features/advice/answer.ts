import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { withLf } from '../../util/words.js';
import { tryParseJson } from '../../util/schema.js';
import { formatDuration } from '../../util/time.js';
import { hollowness } from '../../text/hollow.js';
import { REASONS } from '../../text/hollow/reasons.js';
import type { SubprocessResult } from '../../util/subprocess.js';

const MOST_ADVICE = 4000;
const STDERR_TAIL = 4096;
/** `EX_TEMPFAIL` in sysexits.h. */
const TRY_LATER = 75;
const LIMITED =
  /rate.?limit|usage limit|hit your (?:\w+ )?limit|limit reached|too many requests|overloaded|\b[45]29\b/i;
/** Replies that only say to wait. As a deliverable one might be a short answer, but it is never advice. */
const IDLING =
  /^(?:(?:let me|let's|i(?:['’]ll| will)) )?(?:just |do nothing and |sit (?:tight|back) and )?wait[.!…]*$/i;

/** A `problem` completes "The second context …". */
export type Answer = { advice: string } | { problem: string } | { limited: true };

const resultSchema = z.object({
  type: z.literal('result'),
  is_error: z.boolean().optional(),
  subtype: z.string().optional(),
  api_error_status: z.unknown().optional(),
  result: z.string().nullish(),
  structured_output: z.unknown().optional(),
});

/** Claude Code's result: alone, last in a list of messages, or on the last line of a stream. */
function resultIn(output: string): z.infer<typeof resultSchema> | undefined {
  const value = tryParseJson(output) ?? tryParseJson(output.slice(output.lastIndexOf('\n') + 1));
  return resultSchema.safeParse(Array.isArray(value) ? value.at(-1) : value).data;
}

function bounded(text: string): string {
  const chars = Array.from(text.slice(0, 2 * MOST_ADVICE + 1));
  return chars.length > MOST_ADVICE ? `${chars.slice(0, MOST_ADVICE - 1).join('')}…` : text;
}

/** Interprets the command's result. Its standard error is never shown, since it may hold an API key. */
export function answerOf(ending: SubprocessResult, timeout: number): Answer {
  if (ending.ended === 'not-started') return { problem: `could not be started (${ending.cause})` };
  if (ending.ended === 'too-much-output') return { problem: 'printed over 1 MiB, and was stopped' };
  if (ending.ended !== 'exited') return { problem: `gave no answer within ${formatDuration(timeout)}` };

  const output = withLf(stripVTControlCharacters(ending.stdout.toString())).trim();
  const result = resultIn(output);
  const structured = result?.structured_output ? JSON.stringify(result.structured_output) : '';
  const text = result ? (result.result ?? '').trim() || structured : output;
  const hollow = IDLING.test(text) ? REASONS.waiting : hollowness(text, 'advice.md');
  const isError = result?.is_error === true || result?.subtype?.startsWith('error') === true;

  // Real advice may mention rate limits, so only a failure is searched for them.
  const hasFailed = ending.code !== 0 || isError || hollow === REASONS.error || hollow === REASONS.empty;
  const complaint = `${JSON.stringify(result?.api_error_status ?? '')} ${text} ${ending.stderr.toString().slice(-STDERR_TAIL)}`;
  if (ending.code === TRY_LATER || (hasFailed && LIMITED.test(complaint))) return { limited: true };
  if (ending.code !== 0) return { problem: `exited with ${ending.code} and no answer` };
  if (isError) return { problem: 'reported an error instead of an answer' };
  if (hollow === REASONS.empty) return { problem: 'exited with no answer' };
  return hollow === undefined ? { advice: bounded(text) } : { problem: `gave a reply that ${hollow}` };
}
