import * as z from 'zod';
import { parseDuration } from '../text/time.js';

export const text = z.string('expected text').min(1, 'expected text');

export const duration = z.string('expected a duration such as 30s').transform((written, context) => {
  const ms = written.trim() === '0' ? 0 : parseDuration(written);
  if (ms === undefined) context.addIssue(`"${written}" is no duration; write one such as 500ms, 30s, 5m, 2h or 3d`);
  return ms ?? z.NEVER;
});

// The value is left out of the message: a webhook's address is its password.
export const url = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

export const timeLimit = duration.refine(
  (ms) => ms > 0 && ms < 2 ** 31,
  'expected a duration above 0 and under 24 days',
);

const A_COMMAND = 'expected a list: the program, then its arguments';
export const command = z.array(text, A_COMMAND).min(1, A_COMMAND);
