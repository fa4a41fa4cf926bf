import * as z from 'zod';
import { settings, whole } from '../util/schema.js';
import { duration, text } from './values.js';

export const reviewSettings = {
  reviewEvery: duration.prefault('7d').describe('How often the monitor writes a team review. 0 switches that off.'),
  secondContext: settings({
    command: z
      .array(text, 'expected a list: the program, then its arguments')
      .min(1, 'expected a list: the program, then its arguments')
      .optional()
      .describe('Given the evidence on standard input, it prints advice. Default: none, so nothing is asked.'),
    timeout: duration
      .refine((ms) => ms > 0 && ms < 2 ** 31, 'expected a duration above 0 and under 24 days')
      .prefault('5m')
      .describe('How long one answer may take.'),
    dailyBudget: whole(0).default(10).describe('How many times a day (UTC) the command may be asked.'),
  })
    .prefault({})
    .describe('Advice from another context on anomalies, and on units that only inspection can check.'),
};
